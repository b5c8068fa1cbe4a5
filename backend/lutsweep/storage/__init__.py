"""Where the artifact store keeps its files."""

from collections.abc import Iterator
from datetime import datetime
from typing import Protocol

from lutsweep.errors import LutsweepError


class StorageUnavailableError(LutsweepError):
    code = "storage_unavailable"
    http_status = 503


class Storage(Protocol):
    """Named files. Asking for one that is not there raises FileNotFoundError."""

    def read(self, name: str) -> bytes: ...

    def write(self, name: str, content: bytes) -> None:
        """All or nothing, and durable once it returns."""

    def renew(self, name: str) -> bool:
        """Count a file as written now. False if that takes writing it."""

    def written_at(self, name: str) -> datetime: ...

    def delete(self, name: str) -> None: ...

    def entries(self) -> Iterator[tuple[str, int, datetime]]:
        """Each file's name, size and time."""
