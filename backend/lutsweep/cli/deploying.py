"""The processes of a team deployment. Their imports wait, so that other commands stay quick."""

import socket
from typing import Annotated

import typer

from lutsweep.cli.output import notes
from lutsweep.errors import LutsweepError
from lutsweep.settings import DEFAULT_PORT, Settings

commands = typer.Typer()


@commands.command()
def install() -> None:
    """Download the tools now, and not at the first start."""
    from lutsweep.local.provision import provision

    provision(Settings(), notes)


@commands.command()
def migrate() -> None:
    """Create or upgrade the tables of the database in LUTSWEEP_DATABASE_URL."""
    from lutsweep import team
    from lutsweep.db.migrate import upgrade

    with team.transaction(Settings()) as connection:
        upgrade(connection)
    notes.print("The database is up to date.")


@commands.command()
def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 listens on every address.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = DEFAULT_PORT,
) -> None:
    """Serve the API and the UI of a team, on its own PostgreSQL and Redis."""
    from lutsweep import team
    from lutsweep.api.serving import serve_api

    settings = Settings()
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise LutsweepError(f"Cannot listen on port {port} of {host}: {error.strerror}.") from error
    with listener, team.joined(settings, notes, as_api=True):
        serve_api(settings, listener)


@commands.command()
def worker(
    jobs: Annotated[
        int | None, typer.Option(min=1, max=200, help="Jobs at once.  [default: one a CPU]")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="As the workers' page shows it.  [default: the host's]")
    ] = None,
) -> None:
    """Run a team's jobs on this host, until Ctrl-C."""
    from lutsweep import team
    from lutsweep_worker.serving import serve_jobs

    settings = Settings()
    with team.joined(settings, notes, as_api=False):
        serve_jobs(settings, jobs, name)
