"""Waits for sweeps with live progress, and reports their rows."""

import time
from collections.abc import Sequence

import typer
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from lutsweep.cli.columns import result_columns
from lutsweep.cli.output import Format, notes, show
from lutsweep.client import Client, Json

FIRST_POLL_S = 0.1
SLOWEST_POLL_S = 1.0


def wait_for(client: Client, sweep: Json) -> None:
    if sweep["state"] != "running":
        return
    text = TextColumn("{task.description}", markup=False)
    columns = (SpinnerColumn(), BarColumn(), TimeElapsedColumn(), text)
    hidden = not notes.is_terminal
    with Progress(*columns, console=notes, transient=True, disable=hidden) as progress:
        task, pause, said = progress.add_task(""), FIRST_POLL_S, ""
        while sweep["state"] == "running":
            jobs, summary = sweep["jobs"], _summary(sweep)
            progress.update(
                task, description=summary, completed=jobs["finished"], total=jobs["total"]
            )
            if hidden and summary != said:
                notes.print(said := summary)
            time.sleep(pause)
            pause = min(1.1 * pause, SLOWEST_POLL_S)
            sweep = client.get_patiently(f"/sweeps/{sweep['id']}")


def _summary(sweep: Json) -> str:
    rows, jobs = sweep["rows"], sweep["jobs"]
    failed = f" ({rows['failed']} failed)" if rows["failed"] else ""
    return (
        f"Sweep {sweep['id']}: {rows['ok'] + rows['failed']} of {rows['total']} rows{failed}, "
        f"{jobs['finished']} of {jobs['total']} jobs, {jobs['running']} running"
    )


def described(row: Json) -> str:
    fields = ("core", "variant", "algorithm", "operation", "target")
    return " ".join(filter(None, map(row.get, fields)))


def report(rows: Sequence[Json], form: Format) -> None:
    """Print the rows and what went wrong. The exit status is 0 only if every row is ok."""
    show(rows, result_columns(rows), form)
    for row in rows:
        for remark in filter(None, (row["error"], row["warning"])):
            notes.print(f"{described(row)}: {remark}", style="red" if row["error"] else "yellow")
    if any(row["status"] != "ok" for row in rows):
        raise typer.Exit(1)
