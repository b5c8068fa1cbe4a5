"""Reaches the database itself, for the commands that work below the API."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import sleep

import psycopg
from pydantic import SecretStr
from rich.console import Console
from sqlalchemy.exc import DBAPIError

from lutsweep.context import Context
from lutsweep.errors import LutsweepError
from lutsweep.local import postgres
from lutsweep.local.folders import locked
from lutsweep.local.home import Home
from lutsweep.local.on_demand import POLL_S
from lutsweep.local.postgres_upgrade import upgrade_data_folder
from lutsweep.local.provision import provision
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain


@contextmanager
def opened(settings: Settings, console: Console, *, alone: bool) -> Iterator[Context]:
    """A team's database, or else the local one. If `alone`, the local service may not be up."""
    with ExitStack() as stack:
        if not settings.database_url.get_secret_value():
            url = SecretStr(_local_url(settings, console, stack, alone=alone))
            settings = settings.model_copy(update={"database_url": url})
        context = Context.of(settings)
        stack.callback(context.engine.dispose)
        try:
            yield context
        except (DBAPIError, psycopg.Error) as error:
            raise LutsweepError(f"PostgreSQL failed: {getattr(error, 'orig', error)}") from None


def _local_url(settings: Settings, console: Console, stack: ExitStack, *, alone: bool) -> str:
    if settings.url:
        raise LutsweepError(
            f"This cannot be done through LUTSWEEP_URL. Run it where {settings.url} runs, with "
            "that service's settings."
        )
    home = Home(settings.home)
    stack.enter_context(locked(home.clients_lock, shared=True))  # a service on demand stays up
    while True:
        try:
            stack.enter_context(locked(home.service_lock, wait=False))
            break
        except BlockingIOError:
            if home.address() is None:  # it is starting or stopping
                sleep(POLL_S)
            elif alone:
                raise LutsweepError(
                    f"lutsweep is running on {home.folder}. Stop it first."
                ) from None
            else:
                return postgres.running_url(home.folder)

    # Only PostgreSQL starts: no job runs, and nothing is migrated.
    home.withdraw_address()
    provision(settings, console)
    upgrade_data_folder(settings, home, console)
    toolchain = Toolchain.of(settings)
    server, url = postgres.start_postgres(home.folder, home.logs, toolchain)
    stack.callback(server.stop)
    server.wait_until(lambda: postgres.answers(url, toolchain))
    return url
