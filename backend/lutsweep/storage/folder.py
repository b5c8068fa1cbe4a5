"""A folder, which hosts may share over a network file system."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path


@dataclass(frozen=True)
class Folder:
    root: Path

    def __str__(self) -> str:
        return str(self.root)

    def read(self, name: str) -> bytes:
        return (self.root / name).read_bytes()

    def write(self, name: str, content: bytes) -> None:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as staging:
            staged = Path(staging, path.name)
            with staged.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())  # the database is about to say that this exists
            staged.replace(path)

    def renew(self, name: str) -> bool:
        try:
            os.utime(self.root / name)
        except (FileNotFoundError, PermissionError):  # another user's file can only be replaced
            return False
        return True

    def written_at(self, name: str) -> datetime:
        return datetime.fromtimestamp((self.root / name).stat().st_mtime, UTC)

    def delete(self, name: str) -> None:
        (self.root / name).unlink()

    def entries(self) -> Iterator[tuple[str, int, datetime]]:
        for folder, _, files in os.walk(self.root):
            for path in (Path(folder, file) for file in files):
                name = str(path.relative_to(self.root))
                with suppress(FileNotFoundError):
                    yield name, path.stat().st_size, self.written_at(name)
