"""Commands for reports and published figures."""

import json
import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import parse_qs, quote, urlsplit

import typer

from lutsweep.cli import columns
from lutsweep.cli.following import wait_for
from lutsweep.cli.output import Format, FormatOption, notes, print_table, show
from lutsweep.client import Client
from lutsweep.domain.base import choose
from lutsweep.errors import InvalidRequestError
from lutsweep.local.on_demand import connected
from lutsweep.reporting.document import Comparison, Report

commands = typer.Typer()

Replace = Annotated[bool, typer.Option("--replace", help="Overwrite one of the same name.")]


class ReportFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MD = "md"
    LATEX = "latex"
    XLSX = "xlsx"
    SVG = "svg"
    PNG = "png"


_BY_SUFFIX = {f".{form}": form for form in list(ReportFormat)[1:]} | {".tex": ReportFormat.LATEX}


@commands.command()
def reports(form: FormatOption = Format.TABLE) -> None:
    """List the papers' reports and the saved ones."""
    with connected(notes) as client:
        show(client.every("/reports"), columns.REPORTS, form)


@commands.command()
def report(
    name: Annotated[str, typer.Argument(help="See 'lutsweep reports'; or a link to the explorer.")],
    run: Annotated[bool, typer.Option("--run", help="First measure what a paper lacks.")] = False,
    seeds: Annotated[int, typer.Option(help="With --run: routes of each point.")] = 3,
    detach: Annotated[bool, typer.Option("--detach", help="With --run: only queue.")] = False,
    table: Annotated[str | None, typer.Option(help="Only this one of a paper's tables.")] = None,
    form: Annotated[
        ReportFormat | None,
        typer.Option("--format", "-f", case_sensitive=False, help="[default: by --output]"),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", dir_okay=False)] = None,
) -> None:
    """Show or export a report's tables, or with svg and png its plot."""
    form = form or (
        choose("file type", output.suffix, _BY_SUFFIX) if output else ReportFormat.TABLE
    )
    if form in (ReportFormat.XLSX, ReportFormat.PNG) and not output and sys.stdout.isatty():
        raise InvalidRequestError(f"Name a file for {form}, with --output.")
    if form is ReportFormat.TABLE and output:
        raise InvalidRequestError(
            "The format 'table' is for the terminal. Pick another for a file."
        )
    path, query = _address(name)
    with connected(notes) as client:
        if run and not _run(client, path, seeds, detach=detach):
            return
        if form is ReportFormat.TABLE:
            _print(client, path, query, table)
        else:
            query |= {"format": form.value} | ({"table": table} if table else {})
            # A large workbook is finished before its first byte is sent.
            _write(client.stream("GET", f"{path}/export", params=query, timeout=3600), output)


@commands.command()
def literature(
    file: Annotated[
        Path | None, typer.Argument(exists=True, dir_okay=False, help="CSV. Without it, lists.")
    ] = None,
    title: Annotated[str | None, typer.Option(help="[default: the file's name]")] = None,
    replace: Replace = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Import published figures to compare with, or list their sources."""
    with connected(notes) as client:
        if file is None:
            show(client.every("/literature"), columns.LITERATURE, form)
            return
        query = {"title": title or file.stem, "replace": replace}
        answer = client.stream("POST", "/literature", params=query, content=file.read_bytes())
        source = json.loads(b"".join(answer))
    if unknown := source["unknown_columns"]:
        notes.print(f"Kept only as notes: {', '.join(unknown)}.", style="yellow")
    show([source], columns.LITERATURE, form)


def _address(name: str) -> tuple[str, dict[str, Any]]:
    link = urlsplit(name)
    if link.path.endswith("/results"):
        return "/comparison", {k: v for k, v in parse_qs(link.query).items() if k != "page"}
    return f"/reports/{quote(name.replace('/', '-').replace('.', '-'), safe='')}", {}


def _run(client: Client, path: str, seeds: int, *, detach: bool) -> bool:
    """False if the report is not to be waited for."""
    if path == "/comparison":
        raise InvalidRequestError("Only a paper's report can be run.")
    sweeps = json.loads(b"".join(client.stream("POST", f"{path}/run", json={"seeds": seeds})))
    for sweep in sweeps:
        notes.print(f"Sweep {sweep['id']}: {sweep['name']}, {sweep['rows']['total']} rows")
    if detach:
        return False
    # Points that were already running belong to earlier sweeps.
    for sweep in reversed(client.every("/sweeps", running=True)):
        if not client.get(path)["running"]:
            break
        wait_for(client, sweep)
    return True


def _print(client: Client, path: str, query: dict[str, Any], only: str | None) -> None:
    if path == "/comparison":
        page = Comparison.model_validate(client.get(path, **query))
        print_table(page.table)
        if page.total > page.limit:
            notes.print(f"These are the first {page.limit} lines. An export has them all.")
        return
    whole = Report.model_validate(client.get(path)).narrowed(only)
    print(whole.citation or whole.title)
    for table in whole.tables:
        print(f"\n{table.heading}\n" if table.id else "")
        print_table(table)
    for claim in whole.claims:
        print(f"\n{claim.sentence}")
    if whole.to_run:
        notes.print(f"\n{whole.to_run} points are missing or out of date: add --run.")


def _write(pieces: Iterator[bytes], output: Path | None) -> None:
    first = next(pieces, b"")  # a refusal leaves an existing file alone
    with output.open("wb") if output else open(sys.stdout.fileno(), "wb", closefd=False) as file:
        file.write(first)
        file.writelines(pieces)
