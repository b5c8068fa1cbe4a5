"""Sources, netlists, scripts and logs, stored once each under the hash of their content."""

import gzip
import os
import tempfile
import zlib
from pathlib import Path

from lutsweep.domain.digest import digest_bytes
from lutsweep.errors import NotFoundError


class ArtifactLostError(NotFoundError):
    code = "artifact_lost"


class ArtifactStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _path(self, digest: str) -> Path:
        return self._folder / digest[:2] / f"{digest}.gz"

    def put(self, content: bytes) -> str:
        digest = digest_bytes(content)
        if not self.holds(digest):
            path = self._path(digest)
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent) as staging:
                staged = Path(staging, path.name)
                with staged.open("wb") as file:
                    file.write(gzip.compress(content, compresslevel=1))
                    file.flush()
                    os.fsync(file.fileno())  # the database is about to say that this exists
                staged.replace(path)
        return digest

    def holds(self, digest: str) -> bool:
        try:
            self.get(digest)
        except ArtifactLostError:
            return False
        return True

    def get(self, digest: str) -> bytes:
        try:
            content = gzip.decompress(self._path(digest).read_bytes())
            if digest_bytes(content) == digest:
                return content
        except (FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error):
            pass
        raise ArtifactLostError(f"The stored file {digest[:12]} is missing or damaged.")
