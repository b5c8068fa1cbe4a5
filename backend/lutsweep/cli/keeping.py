"""Commands that back up, move and clean up what an installation holds."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.filesize import decimal

from lutsweep.cli import arguments
from lutsweep.cli.output import notes
from lutsweep.errors import InvalidRequestError, LutsweepError
from lutsweep.local.on_demand import connected
from lutsweep.settings import Settings

commands = typer.Typer()


@commands.command()
def backup(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="A zip file to write.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file.")] = False,
) -> None:
    """Save every table and artifact, also while jobs run."""
    # Only these two commands load the database's libraries.
    from lutsweep.local import database
    from lutsweep.services import backups

    if file.exists() and not (force and file.is_file()):
        raise InvalidRequestError(f"{file} exists already. --force replaces a regular file.")
    if not file.parent.is_dir():
        raise InvalidRequestError(f"There is no folder {file.parent}.")
    with database.opened(Settings(), notes, alone=False) as context:
        manifest = backups.back_up(context.engine, context.store, file)
    notes.print(f"Saved {manifest.summary} in {file} ({decimal(file.stat().st_size)}).")
    if lost := len(manifest.lost_artifacts):
        where = f"{backups.MANIFEST} in the backup lists them"
        notes.print(f"Artifacts missing or damaged: {lost:,}. {where}.", style="yellow")
    if lost and not manifest.artifacts:
        raise LutsweepError(f"{context.store.storage} has none. Are these the API's settings?")


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    force: Annotated[
        bool, typer.Option("--force", help="Replace all that the database holds.")
    ] = False,
    check: Annotated[bool, typer.Option("--check", help="Only check the backup.")] = False,
) -> None:
    """Fill an installation from a backup. Its service must be stopped."""
    from lutsweep.local import database
    from lutsweep.services import backups

    manifest = backups.verify(file)
    contents = f"{manifest.summary}, as of {manifest.made_at:%Y-%m-%d %H:%M} UTC"
    if check:
        notes.print(f"{file} is whole: {contents}.")
        return
    with database.opened(Settings(), notes, alone=True) as context:
        backups.restore(context.engine, context.store, file, manifest, replace=force)
    notes.print(f"Restored {contents}.")


@commands.command()
def export(
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", dir_okay=False, help="[default: standard output]"),
    ] = None,
    sweep: Annotated[int | None, typer.Option(help="Only this sweep's rows.")] = None,
    core: Annotated[list[str] | None, typer.Option(help="Only these cores.")] = None,
    target: Annotated[list[str] | None, typer.Option("--target", "-t", help="Only these.")] = None,
    history: Annotated[
        bool, typer.Option("--history", help="Also the rows that newer ones supersede.")
    ] = False,
    origin: Annotated[
        str | None, typer.Option(help="What to call this installation.  [default: its host]")
    ] = None,
) -> None:
    """Write results, with their provenance, for another installation to import."""
    query: dict[str, object] = {"sweep": sweep, "history": history, "origin": origin}
    query |= {"core": arguments.split(core or []), "target": arguments.split(target or [])}
    given = {name: value for name, value in query.items() if value is not None}
    with connected(notes) as client:
        content = b"".join(client.stream("GET", "/export", params=given))
    (output.write_bytes if output else sys.stdout.buffer.write)(content)


@commands.command("import")
def import_results(
    file: Annotated[Path | None, typer.Argument(exists=True, dir_okay=False)] = None,
    remove: Annotated[
        str | None, typer.Option(metavar="ORIGIN", help="Remove the rows imported from there.")
    ] = None,
) -> None:
    """Add the rows of an export. They are labelled, and never stand in for a measurement."""
    if (file is None) == (remove is None):
        raise InvalidRequestError("Name either a file to import, or an origin to --remove.")
    with connected(notes) as client:
        if file:
            done = client.send("POST", "/imports", content=file.read_bytes(), timeout=None)
            notes.print(f"Rows added: {done['added']:,}. Here already: {done['known']:,}.")
        else:
            done = client.send("DELETE", "/imports", params={"origin": remove}, timeout=None)
            notes.print(f"Rows removed: {done['removed']:,}.")


@commands.command()
def clean(
    older_than: Annotated[
        int, typer.Option(min=0, metavar="DAYS", help="Of jobs that ended this long ago.")
    ] = 30,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
) -> None:
    """Delete the bulky files of old jobs. Every figure and every source stays."""
    request = {"older_than_days": older_than, "dry_run": dry_run}
    with connected(notes) as client:
        done = client.send("POST", "/clean-up", json=request, timeout=None)
    verb = "Would delete" if dry_run else "Deleted"
    notes.print(f"{verb} {done['files']:,} files ({decimal(done['bytes'])}).")
