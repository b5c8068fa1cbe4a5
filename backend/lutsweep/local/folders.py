"""Locks, private files and free space in the data and cache folders."""

import fcntl
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lutsweep.errors import LutsweepError


@contextmanager
def locked(path: Path, *, shared: bool = False, wait: bool = True) -> Iterator[None]:
    """Raises BlockingIOError rather than wait. The kernel frees the lock if its holder dies."""
    with path.open("a") as file:
        fcntl.flock(
            file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB)
        )
        yield


def write_private(path: Path, text: str) -> None:
    """Readable only by its owner, and never seen half written."""
    staged = path.with_name(f"{path.name}.new")
    with open(staged, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    staged.replace(path)


def require_space(folder: Path, megabytes: int, purpose: str) -> None:
    free_mb = shutil.disk_usage(folder).free // 2**20
    if free_mb < megabytes:
        raise LutsweepError(
            f"The disk is too full. {purpose} needs {megabytes} MB free in {folder}, which has "
            f"{free_mb} MB. Free some space, or move the folder with LUTSWEEP_HOME (data) or "
            "LUTSWEEP_CACHE (tools)."
        )


def secret(path: Path) -> str:
    """The random secret kept in this file, which is made on first use."""
    if not path.exists():
        write_private(path, secrets.token_hex(24))
    return path.read_text().strip()
