"""Waits for sweeps with live progress, and reports their rows."""

import json
from collections.abc import Sequence

import typer
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from lutsweep.cli.columns import result_columns
from lutsweep.cli.output import Format, notes, show
from lutsweep.client import Client, Json
from lutsweep.services.views import SweepView

INTERRUPTED = 130


def leave(sweep: SweepView, form: Format) -> None:
    print(json.dumps({"sweep": sweep.id}) if form is Format.JSON else sweep.id)
    notes.print(f"Follow it with: lutsweep results --sweep {sweep.id} --wait")


def rows_when_done(client: Client, sweep: SweepView) -> list[Json]:
    try:
        wait_for(client, dict(sweep))
    except KeyboardInterrupt:
        client.post(f"/sweeps/{sweep.id}/cancel")
        notes.print(f"Cancelled sweep {sweep.id}. Its finished jobs will be reused.")
        raise typer.Exit(INTERRUPTED) from None
    return client.every("/results", sweep=sweep.id)


def wait_for(client: Client, sweep: Json) -> None:
    if sweep["state"] != "running":
        return
    text = TextColumn("{task.description}", markup=False)
    columns = (SpinnerColumn(), BarColumn(), TimeElapsedColumn(), text)
    hidden = not notes.is_terminal
    with Progress(*columns, console=notes, transient=True, disable=hidden) as progress:
        task, said = progress.add_task(""), ""
        for now in client.follow(sweep["id"]):
            jobs, summary = now.jobs, _summary(now)
            progress.update(task, description=summary, completed=jobs.finished, total=jobs.total)
            if hidden and summary != said and now.state == "running":
                notes.print(said := summary)


def _summary(sweep: SweepView) -> str:
    rows, jobs = sweep.rows, sweep.jobs
    failed = f" ({rows.failed} failed)" if rows.failed else ""
    return (
        f"Sweep {sweep.id}: {rows.ok + rows.failed} of {rows.total} rows{failed}, "
        f"{jobs.finished} of {jobs.total} jobs, {jobs.running} running"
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
