"""Finds the service for a command, and starts the local one if it is not up."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from rich.console import Console

from lutsweep.client import Client
from lutsweep.errors import LutsweepError
from lutsweep.local.folders import locked
from lutsweep.local.home import Address, Home
from lutsweep.settings import Settings

POLL_S = 0.02
NOTICE_S = 1
STOP_PATIENCE_S = 15


@contextmanager
def connected(console: Console) -> Iterator[Client]:
    settings = Settings()
    if settings.url:
        yield Client(Address(settings.url, settings.token.get_secret_value().strip()))
    else:
        with _local_service(settings, console) as client:
            yield client


@contextmanager
def _local_service(settings: Settings, console: Console) -> Iterator[Client]:
    """A service that is started here stays for as long as any command or job needs it."""
    home = Home(settings.home)
    started = None
    with ExitStack() as using:
        using.enter_context(locked(home.clients_lock, shared=True))
        with locked(home.folder / "start.lock"):
            while (address := home.address()) is None:
                if started and started.poll() is not None:
                    raise LutsweepError((home.logs / "service.log").read_text().strip())
                if not started and not home.is_served():
                    started = _start(settings, home, console)
                time.sleep(POLL_S)
        client = Client(address, local=True)
        try:
            yield client
        finally:
            if started and client.has_work():
                console.print("The service runs on in the background until its jobs are done.")
            elif started:
                using.close()
                _wait_for_end(home, started)


def _start(settings: Settings, home: Home, console: Console) -> "subprocess.Popen[bytes]":
    from lutsweep.local.provision import provision  # not worth loading when the service is up

    provision(settings, console)
    with (home.logs / "service.log").open("wb") as log:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "lutsweep", "up", "--port", "0", "--while-needed"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=log,
            start_new_session=True,
        )


def _wait_for_end(home: Home, service: "subprocess.Popen[bytes]") -> None:
    """So that nothing is left when the command returns, unless another command is using it."""
    with suppress(subprocess.TimeoutExpired):
        service.wait(NOTICE_S)
    if home.address() is None:  # it has begun to stop
        with suppress(subprocess.TimeoutExpired):
            service.wait(STOP_PATIENCE_S)
