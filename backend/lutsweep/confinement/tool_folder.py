"""A scratch folder, and running tools that can reach nothing else."""

import os
import resource
import shlex
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from threading import Event
from typing import Self

import psutil

from lutsweep.confinement import bubblewrap
from lutsweep.confinement.usage import Usage, holds_more_than, usage_of
from lutsweep.domain.jobs import Cause, Failure
from lutsweep.errors import LutsweepError
from lutsweep.process_group import ProcessGroup
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain

MB = 2**20
POLL_S = 0.5
MAX_PROCESSES = 64
MAX_READ_MB = 512
LOG = "log.txt"

Judge = Callable[[str], None]
"""Is shown what a tool has printed so far, again and again. It raises to stop the tool."""


class JobFailedError(Exception):
    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.failure = Failure(cause=cause, message=message)


class JobWithdrawnError(Exception):
    """The job was cancelled, or given to another worker."""


@dataclass(frozen=True)
class Finished:
    status: int
    output: str


class ToolFolder:
    """Lasts as long as its `with` block. `seconds` is for all of its tools together.

    Only if `trusted` may a native tool run unconfined, and only where bubblewrap cannot run.
    """

    def __init__(
        self,
        settings: Settings,
        toolchain: Toolchain,
        seconds: float,
        *,
        trusted: bool = False,
        withdrawn: Event | None = None,
    ) -> None:
        settings.scratch.mkdir(parents=True, exist_ok=True)
        self._root = Path(mkdtemp(dir=settings.scratch, prefix="")).resolve()
        self.folder = self._root / "job"
        self.log = self._root / LOG
        """Beside the folder, where no tool can put something else in its place."""
        self.tool_cpu_s = 0.0
        self._settings = settings
        self._toolchain = toolchain
        self._trusted = trusted
        self._withdrawn = withdrawn or Event()
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds

    def __enter__(self) -> Self:
        self.folder.mkdir()
        self.log.touch()
        return self

    def __exit__(self, *_: object) -> None:
        try:
            shutil.rmtree(self._root)
        except (OSError, RecursionError):  # a tool left folders that are locked, or very deep
            subprocess.run(["chmod", "-R", "u+rwx", self._root])
            subprocess.run(["rm", "-rf", self._root])

    def write(self, name: str, content: str | bytes) -> None:
        path = self._plain(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, name: str) -> bytes:
        path = self._plain(name)
        if path.stat().st_size > MAX_READ_MB * MB:
            raise JobFailedError(
                Cause.OUT_OF_MEMORY, f"{name} is larger than the limit of {MAX_READ_MB} MB."
            )
        return path.read_bytes()

    def has(self, name: str) -> bool:
        return self._plain(name).exists()

    def _plain(self, name: str) -> Path:
        """A tool may have left a link or a pipe there. None is running now, to swap it again."""
        path = Path(os.path.realpath(self.folder / name))
        # A loop of links is what still is one, once resolved.
        if self.folder not in path.parents or any(p.is_symlink() for p in (path, *path.parents)):
            raise JobFailedError(Cause.TOOL_ERROR, f"{name} leads out of the job's own files.")
        if path.exists() and not path.is_file():
            raise JobFailedError(Cause.TOOL_ERROR, f"{name} is not an ordinary file.")
        return path

    def attempt(
        self,
        tool: str,
        *arguments: str,
        environment: Mapping[str, str] | None = None,
        judge: Judge | None = None,
    ) -> Finished:
        """Run a tool to its own end. Raises if it is refused, is killed or passes a limit."""
        command = self._command(tool)
        with self.log.open("a+b", buffering=0) as log:
            log.write(f"$ {shlex.join([tool, *arguments])}\n".encode())
            start, cpu_before = log.tell(), _children_cpu_s()
            group = ProcessGroup(
                [*command, *arguments],
                cwd=self.folder,
                env=self._toolchain.environment
                # Relative, because a long path here can leave Yosys waiting on ABC for ever.
                | {"TMPDIR": ".", "HOME": str(self.folder)}
                | dict(environment or {}),
                stdout=log,
                stderr=subprocess.STDOUT,
            )

            def output() -> str:
                size = self.log.stat().st_size - start
                return os.pread(log.fileno(), max(size, 0), start).decode(errors="replace")

            try:
                status = self._watch(tool, group.process, lambda: judge and judge(output()))
            finally:
                self._stop(group)
                self.tool_cpu_s += _children_cpu_s() - cpu_before
                log.truncate(min(self.log.stat().st_size, self._settings.job_log_mb * MB))
            # A tool that cannot write its output does not always say so, or even fail.
            if shutil.disk_usage(self.folder).free < MB:
                raise JobFailedError(Cause.DISK_FULL, f"The disk filled up while {tool} ran.")
            if self._toolchain.confines and status - bubblewrap.SIGNALLED in signal.valid_signals():
                status = bubblewrap.SIGNALLED - status
            if status < 0:
                ending = f"{tool} was ended by a signal: {signal.strsignal(-status)}."
                raise JobFailedError(Cause.TOOL_ERROR, ending)
            return Finished(status, output())

    def _command(self, tool: str) -> list[str]:
        started = time.monotonic()
        try:
            return self._toolchain.confined_command(
                tool, self.folder, self._settings.job_disk_mb * MB, trusted=self._trusted
            )
        except LutsweepError as error:
            raise JobFailedError(Cause.TOOL_ERROR, str(error)) from error
        finally:
            self._deadline += time.monotonic() - started  # installing a tool is not the job's time

    def _watch(
        self, tool: str, process: "subprocess.Popen[bytes]", look: Callable[[], object]
    ) -> int:
        while True:
            with suppress(subprocess.TimeoutExpired):
                status = process.wait(POLL_S)
                self._check(tool, Usage())
                look()
                return status
            if self._withdrawn.is_set():
                raise JobWithdrawnError
            if time.monotonic() > self._deadline:
                raise _over(Cause.TIMEOUT, tool, f"{self._seconds:g} s")
            self._check(tool, usage_of(process.pid))
            look()

    def _check(self, tool: str, usage: Usage) -> None:
        limits = self._settings
        if usage.processes > MAX_PROCESSES:
            raise _over(Cause.TOOL_ERROR, tool, f"{MAX_PROCESSES} processes")
        # RLIMIT_AS will not do: WebAssembly tools reserve gigabytes that they never touch.
        if usage.memory_bytes > limits.job_memory_mb * MB:
            raise _over(Cause.OUT_OF_MEMORY, tool, f"{limits.job_memory_mb} MB of memory")
        if self.log.stat().st_size >= limits.job_log_mb * MB:
            raise _over(Cause.DISK_FULL, tool, f"{limits.job_log_mb} MB of log")
        if holds_more_than(self._root, limits.job_disk_mb * MB - usage.unlinked_bytes):
            raise _over(Cause.DISK_FULL, tool, f"{limits.job_disk_mb} MB of disk")

    def _stop(self, group: ProcessGroup) -> None:
        if self._toolchain.confines and group.process.poll() is None:
            # Ended from its init, bubblewrap returns only once the sandbox is empty.
            with suppress(psutil.NoSuchProcess, subprocess.TimeoutExpired):
                for init in psutil.Process(group.process.pid).children():
                    init.kill()
                    group.process.wait(60)
        group.stop()


def _over(cause: Cause, tool: str, limit: str) -> JobFailedError:
    return JobFailedError(cause, f"{tool} passed the limit of {limit}.")


def _children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
