"""What a running tool takes of the machine."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

MIN_FILE_BYTES = 64 * 2**10
"""What even an empty file counts as, so that the limit on disk bounds the number of files too."""


@dataclass
class Usage:
    processes: int = 0
    memory_bytes: int = 0
    unlinked_bytes: int = 0
    """In files that are open but have no name, which a walk of the folder would miss."""


def usage_of(pid: int) -> Usage:
    """Of a process and all that it started."""
    usage = Usage()
    with suppress(psutil.NoSuchProcess):
        leader = psutil.Process(pid)
        for process in [leader, *leader.children(recursive=True)]:
            usage.processes += 1
            with suppress(psutil.NoSuchProcess, OSError):
                usage.memory_bytes += process.memory_info().rss
                files = [file.stat() for file in Path(f"/proc/{process.pid}/fd").iterdir()]
                usage.unlinked_bytes += sum(f.st_size for f in files if f.st_nlink == 0)
    return usage


def holds_more_than(folder: Path, limit_bytes: int) -> bool:
    """A folder that cannot be measured counts as too large."""
    total = 0
    try:
        for size in _sizes(folder):
            total += max(size, MIN_FILE_BYTES)
            if total > limit_bytes:
                return True
    except OSError:
        return True
    return False


def _sizes(top: Path) -> Iterator[int]:
    folders = [str(top)]
    for folder in folders:
        with suppress(FileNotFoundError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                with suppress(FileNotFoundError):  # the tool is still at work
                    yield entry.stat(follow_symlinks=False).st_size
