"""Child processes that cannot outlive their parent, even if it is killed outright."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from typing import Any


class ProcessGroup:
    """A process and all that it starts.

    A parent-death signal would reach only the process itself, and leave Yosys's ABC running. So a
    shell leads the group, and signals all of it when its pipe from us closes.
    """

    def __init__(
        self,
        command: Sequence[str],
        *,
        stop_signal: signal.Signals = signal.SIGKILL,
        **popen_options: Any,
    ) -> None:
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", f"trap '' HUP; read line; kill -{stop_signal.value} 0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        try:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, process_group=self._guard.pid, **popen_options
            )
        except BaseException:
            self._guard.communicate()
            raise

    def stop(self, patience_s: float = 10) -> None:
        assert self._guard.stdin
        self._guard.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(patience_s)
        # The guard has not been reaped, so the group's number cannot have gone to a stranger.
        with suppress(ProcessLookupError):
            os.killpg(self._guard.pid, signal.SIGKILL)
        self.process.wait()
        self._guard.wait()
