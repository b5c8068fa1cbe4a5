"""Commands on a sweep or result that exists already."""

from pathlib import Path
from typing import Annotated

import typer

from lutsweep.cli.following import report, wait_for
from lutsweep.cli.output import Format, FormatOption, notes
from lutsweep.local.on_demand import connected

commands = typer.Typer()


@commands.command()
def retry(
    sweep: int,
    detach: Annotated[bool, typer.Option("--detach", help="Queue the jobs and return.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Run again what a sweep lost to a limit, a tool's error or being cancelled."""
    with connected(notes) as client:
        if not client.get(f"/sweeps/{sweep}/activity")["retryable_points"]:
            notes.print(f"Sweep {sweep} has nothing that running again could change.")
        retried = client.post(f"/sweeps/{sweep}/retry")
        if detach:
            notes.print(f"Follow it with: lutsweep results --sweep {sweep} --wait")
            return
        wait_for(client, retried)
        report(client.every("/results", sweep=sweep), form)


@commands.command()
def bundle(
    result: Annotated[int, typer.Argument(help="A row's id, as 'results --format json' gives it.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", dir_okay=False, help="[default: CORE-RESULT.zip]"),
    ] = None,
) -> None:
    """Save the sources and scripts that reproduce a result without lutsweep."""
    with connected(notes) as client:
        path = output or Path(f"{client.get(f'/results/{result}')['core']}-{result}.zip")
        path.write_bytes(b"".join(client.stream("GET", f"/results/{result}/bundle")))
    print(path)
