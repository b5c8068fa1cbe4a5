"""What the processes of a team deployment do before they start. In local mode, `up` does it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from sqlalchemy import Connection, text
from sqlalchemy.exc import OperationalError

from lutsweep.artifacts import ArtifactStore
from lutsweep.db import migrate
from lutsweep.db.connection import connect
from lutsweep.domain.digest import digest_data
from lutsweep.errors import InvalidRequestError, LutsweepError
from lutsweep.local.folders import locked
from lutsweep.local.home import Home
from lutsweep.local.provision import provision
from lutsweep.settings import Settings


@contextmanager
def transaction(settings: Settings) -> Iterator[Connection]:
    engine = connect(settings.database_url.get_secret_value())
    try:
        with engine.begin() as connection:
            yield connection
    except OperationalError as error:
        raise LutsweepError(f"PostgreSQL failed: {error.orig}") from error
    finally:
        engine.dispose()


@contextmanager
def joined(settings: Settings, console: Console, *, as_api: bool) -> Iterator[None]:
    """Refuses settings that cannot work, before any job is lost to them."""
    with transaction(settings) as connection:
        migrate.require_current(connection)
        mark = _mark_of(connection)
    if not settings.broker_url.get_secret_value().startswith(("redis://", "rediss://")):
        raise InvalidRequestError("Set LUTSWEEP_BROKER_URL to redis://:PASSWORD@HOST:PORT/0.")
    home, storage = Home(settings.home), ArtifactStore.of(settings).storage
    if as_api:
        storage.write(mark, b"")
    try:
        storage.read(mark)
    except FileNotFoundError:
        raise LutsweepError(
            f"{storage} is not where this database's API keeps its artifacts. Start the API "
            "first, and give the worker the same LUTSWEEP_ARTIFACT_FOLDER or LUTSWEEP_S3_*."
        ) from None
    provision(settings, console)
    in_use = home.folder / "scratch.lock"
    with suppress(BlockingIOError), locked(in_use, wait=False):
        if not home.is_served():
            shutil.rmtree(settings.scratch, ignore_errors=True)  # what a killed process left
    with locked(in_use, shared=True):
        yield


def _mark_of(connection: Connection) -> str:
    """The name of a file by which the workers know the API's store."""
    identity = text("SELECT system_identifier, current_database() FROM pg_control_system()")
    return f"served-{digest_data(list(connection.execute(identity).one()))[:16]}"
