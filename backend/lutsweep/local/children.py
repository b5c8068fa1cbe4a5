"""The long-running processes of the local service."""

import logging
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from lutsweep.errors import LutsweepError
from lutsweep.local.folders import require_space
from lutsweep.process_group import ProcessGroup

LOOPBACK = "127.0.0.1"
START_TIMEOUT_S = 120
RESTART_PAUSE_S = 1
MAX_LOG_BYTES = 10 * 2**20

logger = logging.getLogger(__name__)


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


class Child:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        logs: Path,
        stop_signal: signal.Signals = signal.SIGKILL,
        **popen_options: Any,
    ) -> None:
        self._name = name
        self._command = command
        self._log = logs / f"{name.lower()}.log"
        self._options = popen_options | {"stop_signal": stop_signal}
        self._start()

    def _start(self) -> None:
        if self._log.exists() and self._log.stat().st_size > MAX_LOG_BYTES:
            self._log.replace(self._log.with_suffix(".old"))
        with self._log.open("ab") as log:
            self._group = ProcessGroup(
                self._command, stdout=log, stderr=subprocess.STDOUT, **self._options
            )
        self._started = time.monotonic()

    def wait_until(self, ready: Callable[[], bool]) -> None:
        while not ready():
            overdue = time.monotonic() - self._started > START_TIMEOUT_S
            if overdue or self._group.process.poll() is not None:
                require_space(self._log.parent, 1, self._name)
                tail = "\n".join(self._log.read_text(errors="replace").splitlines()[-10:])
                raise LutsweepError(f"{self._name} did not start. {self._log} ends with:\n{tail}")
            time.sleep(0.02)

    def restart_if_dead(self) -> None:
        status = self._group.process.poll()
        if status is not None and time.monotonic() - self._started > RESTART_PAUSE_S:
            logger.warning(
                "%s ended (status %d) and is restarting: see %s", self._name, status, self._log
            )
            self.stop()
            self._start()

    def stop(self) -> None:
        self._group.stop()
