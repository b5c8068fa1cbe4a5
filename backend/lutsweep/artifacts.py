"""Sources, netlists, scripts and logs, stored once each under the hash of their content."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from lutsweep.domain.digest import digest_bytes
from lutsweep.errors import NotFoundError
from lutsweep.settings import Settings
from lutsweep.storage import Storage
from lutsweep.storage.folder import Folder

_NAME = re.compile(r"([0-9a-f]{2})/(?P<digest>\1[0-9a-f]{62})\.gz")


class ArtifactLostError(NotFoundError):
    code = "artifact_lost"


@dataclass(frozen=True)
class StoredFile:
    digest: str
    size: int
    """As stored, in bytes."""
    written_at: datetime
    """When it was last put."""


class ArtifactStore:
    def __init__(self, place: Path | Storage) -> None:
        self.storage = Folder(place) if isinstance(place, Path) else place

    @classmethod
    def of(cls, settings: Settings) -> "ArtifactStore":
        if settings.s3 is None:
            return cls(settings.artifacts)
        from lutsweep.storage.bucket import Bucket  # boto3 is slow to import, and large

        return cls(Bucket(settings.s3))

    def put(self, content: bytes) -> str:
        """Also renews the age of what is there already, so that no clean-up takes it now."""
        digest = digest_bytes(content)
        if not (self.storage.renew(_name(digest)) and self.holds(digest)):
            self.storage.write(_name(digest), gzip.compress(content, compresslevel=1))
        return digest

    def holds(self, digest: str) -> bool:
        try:
            self.get(digest)
        except ArtifactLostError:
            return False
        return True

    def get(self, digest: str) -> bytes:
        with suppress(FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error):
            content = gzip.decompress(self.storage.read(_name(digest)))
            if digest_bytes(content) == digest:
                return content
        raise ArtifactLostError(f"The stored file {digest[:12]} is missing or damaged.")

    def listing(self) -> Iterator[StoredFile]:
        for name, size, written_at in self.storage.entries():
            if ours := _NAME.fullmatch(name):
                yield StoredFile(ours["digest"], size, written_at)

    def delete(self, digest: str, *, unless_written_after: datetime) -> bool:
        """False if it was kept, or was gone already."""
        with suppress(FileNotFoundError):
            if self.storage.written_at(_name(digest)) <= unless_written_after:
                self.storage.delete(_name(digest))
                return True
        return False


def _name(digest: str) -> str:
    return f"{digest[:2]}/{digest}.gz"
