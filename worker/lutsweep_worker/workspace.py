"""A job's folder, and running tools in it under the job's limits."""

import resource
import shlex
import shutil
import signal
import subprocess
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import psutil

from lutsweep.artifacts import ArtifactStore
from lutsweep.domain.jobs import Cause, Failure, File
from lutsweep.process_group import ProcessGroup
from lutsweep.toolchain import Toolchain
from lutsweep_worker.diagnosis import diagnose

LOG = "log.txt"
POLL_S = 0.5
FULL_DISK_BYTES = 2**20


class JobFailedError(Exception):
    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.failure = Failure(cause=cause, message=message)


class JobWithdrawnError(Exception):
    """The job was cancelled, or given to another worker."""


@dataclass(frozen=True)
class Limits:
    seconds: float
    memory_mb: int


class Workspace:
    def __init__(
        self,
        folder: Path,
        toolchain: Toolchain,
        store: ArtifactStore,
        limits: Limits,
        withdrawn: Event,
    ) -> None:
        self.folder = folder
        self.store = store
        self.tool_cpu_s = 0.0
        self._toolchain = toolchain
        self._limits = limits
        self._withdrawn = withdrawn
        self._deadline = time.monotonic() + limits.seconds
        self._kept = [LOG]

    def write(self, name: str, content: str | bytes, *, keep: bool = False) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        if keep:
            self.keep(name)

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def fetch(self, files: Iterable[File]) -> None:
        for file in files:
            self.write(file.path, self.store.get(file.digest))

    def keep(self, name: str) -> None:
        self._kept.append(name)

    def store_kept(self) -> dict[str, str]:
        return {name: self.store.put(self.read(name)) for name in self._kept if self.has(name)}

    def run(self, tool: str, *arguments: str, environment: Mapping[str, str] | None = None) -> None:
        """Run a tool to a successful end, or raise what went wrong."""
        with (self.folder / LOG).open("a+b", buffering=0) as log:
            log.write(f"$ {shlex.join([tool, *arguments])}\n".encode())
            start, cpu_before = log.tell(), _children_cpu_s()
            group = ProcessGroup(
                [*self._toolchain.command(tool), *arguments],
                cwd=self.folder,
                env=self._toolchain.environment
                # Relative, because a long path here can leave Yosys waiting on ABC for ever.
                | {"TMPDIR": ".", "HOME": str(self.folder)}
                | {"YOWASP_MOUNT": f"/={self.folder}"}
                | dict(environment or {}),
                stdout=log,
                stderr=subprocess.STDOUT,
            )
            try:
                status = self._watch(tool, group.process)
            finally:
                group.stop()
                self.tool_cpu_s += _children_cpu_s() - cpu_before
            # A tool that cannot write its output does not always say so, or even fail.
            if shutil.disk_usage(self.folder).free < FULL_DISK_BYTES:
                raise JobFailedError(Cause.DISK_FULL, f"The disk filled up while {tool} ran.")
            if status < 0:
                ending = f"{tool} was ended by a signal: {signal.strsignal(-status)}."
                raise JobFailedError(Cause.TOOL_ERROR, ending)
            if status:
                log.seek(start)
                raise JobFailedError(*diagnose(tool, status, log.read().decode(errors="replace")))

    def _watch(self, tool: str, process: "subprocess.Popen[bytes]") -> int:
        seconds, memory_mb = self._limits.seconds, self._limits.memory_mb
        while True:
            with suppress(subprocess.TimeoutExpired):
                return process.wait(POLL_S)
            if self._withdrawn.is_set():
                raise JobWithdrawnError
            if time.monotonic() > self._deadline:
                raise JobFailedError(Cause.TIMEOUT, f"{tool} passed the limit of {seconds:g} s.")
            # RLIMIT_AS will not do: WebAssembly tools reserve gigabytes that they never touch.
            if _resident_mb(process.pid) > memory_mb:
                raise JobFailedError(
                    Cause.OUT_OF_MEMORY, f"{tool} passed the limit of {memory_mb} MB of memory."
                )


def _children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _resident_mb(pid: int) -> float:
    resident = 0
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        for member in [process, *process.children(recursive=True)]:
            resident += member.memory_info().rss
    return resident / 2**20
