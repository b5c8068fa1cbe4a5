"""Starts, watches and stops the local service."""

import errno
import logging
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from rich.console import Console

from lutsweep.client import Client
from lutsweep.errors import LutsweepError
from lutsweep.local import postgres
from lutsweep.local.children import LOOPBACK, Child, free_port
from lutsweep.local.folders import locked, require_space, secret, write_private
from lutsweep.local.home import Address, Home
from lutsweep.local.postgres_upgrade import upgrade_data_folder
from lutsweep.local.provision import provision
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain

DATA_MB = 200
UNCONFINED = (
    "bubblewrap cannot run here (%s). Uploads are synthesised by WebAssembly Yosys, "
    "and are not simulated."
)
WATCH_EVERY_S = 0.1
BACKGROUND_POLL_S = 0.5
# -P keeps Python from importing whatever lies in the user's working directory.
PYTHON = (sys.executable, "-P", "-m")
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Options:
    port: int
    workers: int | None = None
    """Jobs at once: by default, one for each CPU that this process may use."""
    while_needed: bool = False
    """Stop once no command is using the service and no job is left."""


def serve(
    settings: Settings, options: Options, console: Console, on_ready: Callable[[Address], None]
) -> None:
    """Run until a signal says to stop. However this ends, every process ends with it."""
    home = Home(settings.home)
    for number in STOP_SIGNALS:
        signal.signal(number, _interrupt)
    with suppress(KeyboardInterrupt), ExitStack() as barrier, ExitStack() as stack:
        _take_over(home, stack)
        listener = stack.enter_context(_listen(options.port))
        provision(settings, console)
        require_space(home.folder, DATA_MB, "The service")
        upgrade_data_folder(settings, home, console)
        address = Address(
            f"http://{LOOPBACK}:{listener.getsockname()[1]}",
            settings.token.get_secret_value() or secret(home.folder / "token"),
        )
        children = _start(settings, options, home, listener, address, stack)
        stack.enter_context(home.published(address))
        on_ready(address)
        client = Client(address, local=True)
        while not (options.while_needed and _unneeded(home, client, barrier)):
            time.sleep(WATCH_EVERY_S)
            for child in children:
                child.restart_if_dead()


def _interrupt(*_: object) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)  # a second Ctrl-C must not cut the clean-up short
    raise KeyboardInterrupt


def _take_over(home: Home, stack: ExitStack) -> None:
    # A command that asks whether the service is up holds the lock for an instant.
    for _ in range(10):
        with suppress(BlockingIOError):
            stack.enter_context(locked(home.service_lock, wait=False))
            home.withdraw_address()  # that of a service that was killed
            return
        time.sleep(0.02)
    running = home.address()
    state = f"already running at {running.login_link}" if running else "already starting"
    raise LutsweepError(
        f"lutsweep is {state}\nIts data folder is {home.folder}. "
        "For a second, separate service, set LUTSWEEP_HOME to another folder."
    )


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = (
            "is in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        )
        raise LutsweepError(f"Port {port} {reason}. Choose another with --port.") from error


def _start(
    settings: Settings,
    options: Options,
    home: Home,
    listener: socket.socket,
    address: Address,
    stack: ExitStack,
) -> list[Child]:
    children: list[Child] = []

    def watched(child: Child) -> Child:
        stack.callback(child.stop)
        children.append(child)
        return child

    toolchain = Toolchain.of(settings)
    shutil.rmtree(settings.scratch, ignore_errors=True)
    stack.callback(shutil.rmtree, settings.scratch, ignore_errors=True)
    database, database_url = postgres.start_postgres(home.folder, home.logs, toolchain)
    watched(database)
    broker, broker_url = _start_redis(home, toolchain)
    watched(broker)
    _ = toolchain.versions  # a tool that cannot run is reported now, not by every job
    if not toolchain.confines:
        logger.warning(UNCONFINED, toolchain.bubblewrap_failure)

    database.wait_until(lambda: postgres.answers(database_url, toolchain))
    environment = {"LUTSWEEP_LOG_LEVEL": "warning", **os.environ} | {
        "LUTSWEEP_HOME": str(settings.home),
        "LUTSWEEP_TOKEN": address.token,
        "LUTSWEEP_DATABASE_URL": database_url,
        "LUTSWEEP_BROKER_URL": broker_url,
    }
    _prepare_database(environment)
    api_command = [*PYTHON, "lutsweep.api", str(listener.fileno())]
    slots = [str(options.workers)] if options.workers else []
    worker_command = [*PYTHON, "lutsweep_worker", *slots]
    api = watched(
        Child("API", api_command, home.logs, env=environment, pass_fds=[listener.fileno()])
    )
    watched(Child("Worker", worker_command, home.logs, env=environment))
    api.wait_until(Client(address, local=True, timeout_s=1).answers)
    return children


def _prepare_database(environment: dict[str, str]) -> None:
    """In a process of its own, so that this one need not hold the database's libraries."""
    done = subprocess.run(
        [*PYTHON, "lutsweep.local.prepare"], env=environment, stderr=subprocess.PIPE, text=True
    )
    if done.returncode:
        raise LutsweepError(done.stderr.strip())


def _start_redis(home: Home, toolchain: Toolchain) -> tuple[Child, str]:
    port, password = free_port(), secrets.token_hex(24)
    config = home.folder / "redis.conf"
    write_private(config, f'bind {LOOPBACK}\nport {port}\nrequirepass {password}\nsave ""\n')
    command = [toolchain.server("redis-server"), str(config)]
    server = Child("Redis", command, home.logs, cwd=home.folder, env=toolchain.environment)
    return server, f"redis://:{password}@{LOOPBACK}:{port}/0"


def _unneeded(home: Home, client: Client, barrier: ExitStack) -> bool:
    if not home.bar_clients(barrier):
        return False
    with suppress(LutsweepError):
        if not client.has_work():
            return True
    barrier.close()
    time.sleep(BACKGROUND_POLL_S)
    return False
