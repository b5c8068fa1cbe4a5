"""A job's folder: its stored inputs, the files that it keeps, and tools that must succeed."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from threading import Event

from lutsweep.artifacts import ArtifactStore
from lutsweep.confinement.tool_folder import (
    LOG,
    JobFailedError,
    JobWithdrawnError,
    Judge,
    ToolFolder,
)
from lutsweep.domain.jobs import File
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain
from lutsweep_worker.diagnosis import diagnose

__all__ = ["LOG", "JobFailedError", "JobWithdrawnError", "Workspace"]


class Workspace(ToolFolder):
    def __init__(
        self,
        settings: Settings,
        toolchain: Toolchain,
        seconds: float,
        *,
        trusted: bool,
        withdrawn: Event,
    ) -> None:
        super().__init__(settings, toolchain, seconds, trusted=trusted, withdrawn=withdrawn)
        self.store = ArtifactStore.of(settings)
        self._to_keep = [LOG]
        self._stored: dict[str, str] = {}

    def write(self, name: str, content: str | bytes, *, keep: bool = False) -> None:
        super().write(name, content)
        if keep:
            self.keep(name)

    def read(self, name: str) -> bytes:
        return self.log.read_bytes() if name == LOG else super().read(name)

    def fetch(self, files: Iterable[File]) -> None:
        for file in files:
            self.write(file.path, self.store.get(file.digest))

    def keep(self, name: str) -> None:
        """Store this file when the job ends, if it exists by then."""
        self._to_keep.append(name)

    def publish(self, name: str, content: bytes) -> str:
        """Store a product that no tool of this job reads, and give its digest."""
        self._stored[name] = self.store.put(content)
        return self._stored[name]

    def store_kept(self) -> dict[str, str]:
        for name in self._to_keep:
            with suppress(FileNotFoundError, JobFailedError):
                self.publish(name, self.read(name))
        return self._stored

    def run(
        self,
        tool: str,
        *arguments: str,
        environment: Mapping[str, str] | None = None,
        judge: Judge | None = None,
    ) -> None:
        """Run a tool to a successful end, or raise what went wrong."""
        finished = self.attempt(tool, *arguments, environment=environment, judge=judge)
        if finished.status:
            raise JobFailedError(*diagnose(tool, finished.status, finished.output))
