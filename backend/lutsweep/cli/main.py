"""The lutsweep command."""

import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from lutsweep.cli import (
    accounts,
    arguments,
    columns,
    compiling,
    deploying,
    keeping,
    regressions,
    reports,
    searching,
    upkeep,
    uploading,
)
from lutsweep.cli.following import leave, report, rows_when_done, wait_for
from lutsweep.cli.options import Cores, Detach, Exclusions, Parameters, Preset, SweepName, Vectors
from lutsweep.cli.output import Format, FormatOption, notes, show
from lutsweep.cli.selecting import selections
from lutsweep.cli.sweep_file import SweepFile
from lutsweep.cli.uploading import CoreName, Defines, FusesocTarget, Hints, Includes, Top
from lutsweep.client import Client, Json
from lutsweep.errors import InvalidRequestError, LutsweepError
from lutsweep.local.home import Address
from lutsweep.local.on_demand import connected
from lutsweep.settings import DEFAULT_PORT, Settings

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


def _print_version(asked: bool) -> None:
    if asked:
        print(version("lutsweep"))
        raise typer.Exit


@app.callback()
def options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Verify, synthesise, route and compare variants of FPGA cores."""


@app.command()
def up(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    workers: Annotated[
        int | None, typer.Option(min=1, max=200, help="Jobs at once.  [default: one a CPU]")
    ] = None,
    while_needed: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Start the service on this machine, until Ctrl-C."""
    from lutsweep.local.stack import Options, serve  # only this command needs them

    settings = Settings()

    def announce(address: Address) -> None:
        print(f"lutsweep is running. This link logs you in:\n\n  {address.login_link}\n")
        print(f"API reference: {address.url}/docs\nData folder:   {settings.home}")
        print("Press Ctrl-C to stop.", flush=True)

    serve(settings, Options(port, workers, while_needed), notes, announce)


@app.command()
def cores(form: FormatOption = Format.TABLE) -> None:
    """List the cores and their parameters."""
    with connected(notes) as client:
        show(client.every("/cores"), columns.CORES, form)


@app.command()
def targets(form: FormatOption = Format.TABLE) -> None:
    """List the devices and families."""
    with connected(notes) as client:
        show(client.every("/targets"), columns.TARGETS, form)


@app.command()
def strategies(form: FormatOption = Format.TABLE) -> None:
    """List the named sets of tool options."""
    with connected(notes) as client:
        show(client.every("/strategies"), columns.STRATEGIES, form)


@app.command()
def verify(
    names: Cores,
    param: Parameters = None,
    preset: Preset = None,
    target: Annotated[
        list[str] | None,
        typer.Option("--target", "-t", help="Simulate the form that these targets would build."),
    ] = None,
    vectors: Vectors = None,
    exclude: Exclusions = None,
    top: Top = None,
    define: Defines = None,
    include: Includes = None,
    core_name: CoreName = None,
    fusesoc_target: FusesocTarget = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Simulate variants and count their cycles. A parameter left out takes all its values."""
    hints = Hints(top, define, include, core_name, fusesoc_target)
    written, choose = _chosen(names, hints, param, preset, exclude)
    request = written | _request(target, vectors, kind="verify")
    with connected(notes) as client:
        report(rows_when_done(client, client.submit(request | {"cores": choose(client)})), form)


@app.command()
def run(
    names: Cores,
    target: Annotated[
        list[str] | None, typer.Option("--target", "-t", help="See 'lutsweep targets'. Repeatable.")
    ] = None,
    param: Parameters = None,
    preset: Preset = None,
    seeds: Annotated[
        int | None, typer.Option(help="Routes of each point. Fmax is their median.  [default: 3]")
    ] = None,
    first_seed: Annotated[
        int | None, typer.Option(help="To repeat what a search found.  [default: 1]")
    ] = None,
    strategy: Annotated[
        str | None, typer.Option(help="One or more of 'lutsweep strategies'.  [default: auto]")
    ] = None,
    vectors: Vectors = None,
    name: SweepName = None,
    detach: Detach = False,
    key: Annotated[
        str, typer.Option(help="Run again with the same key, it follows the same sweep.")
    ] = "",
    exclude: Exclusions = None,
    top: Top = None,
    define: Defines = None,
    include: Includes = None,
    core_name: CoreName = None,
    fusesoc_target: FusesocTarget = None,
    baseline: Annotated[
        str | None,
        typer.Option(
            metavar="FILE|REVISION|sweep:ID",
            help=f"Exit with {regressions.REGRESSED} if a figure is worse than in these rows.",
        ),
    ] = None,
    tolerance: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[FIELD=]PERCENT",
            help=f"How much worse it may be.  [default: {regressions.DEFAULT_PERCENT:g}]",
        ),
    ] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Measure variants on targets. A parameter left out takes its default."""
    if baseline is not None and detach:
        raise InvalidRequestError("--baseline needs the results, which --detach does not wait for.")
    if tolerance and baseline is None:
        raise InvalidRequestError("--tolerance needs a --baseline.")
    percents = regressions.tolerances(tolerance or [])
    hints = Hints(top, define, include, core_name, fusesoc_target)
    written, choose = _chosen(names, hints, param, preset, exclude)
    named = None if strategy is None else arguments.split([strategy])
    given = {"name": name, "strategies": named, "seeds": seeds, "first_seed": first_seed}
    request = written | _request(target, vectors, **given)
    with connected(notes) as client:
        chosen = choose(client)
        cores = [selection["core"] for selection in chosen]
        before = [] if baseline is None else regressions.baseline_rows(client, baseline, cores)
        sweep = client.submit(request | {"cores": chosen}, key)
        if detach:
            leave(sweep, form)
            return
        rows = rows_when_done(client, sweep)
        report(rows, form)
    if before:
        regressions.check(rows, before, percents)


@app.command()
def results(
    sweep: Annotated[int | None, typer.Option(help="Only this sweep's rows.")] = None,
    wait: Annotated[bool, typer.Option("--wait", help="First wait for running jobs.")] = False,
    core: Annotated[list[str] | None, typer.Option(help="Only these cores.")] = None,
    target: Annotated[list[str] | None, typer.Option("--target", "-t", help="Only these.")] = None,
    sort: Annotated[str | None, typer.Option(help="A field, or -field to descend.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show measured rows."""
    filters = {"core": arguments.split(core or []), "target": arguments.split(target or [])}
    with connected(notes) as client:
        if wait and sweep is not None:
            wait_for(client, client.get(f"/sweeps/{sweep}"))
        elif wait:
            for running in client.every("/sweeps", running=True):
                wait_for(client, running)
        report(client.every("/results", sweep=sweep, sort=sort, **filters), form)


@app.command()
def cancel(sweep: int) -> None:
    """Stop a sweep. What it has measured stays."""
    with connected(notes) as client:
        notes.print(f"Sweep {sweep} is {client.post(f'/sweeps/{sweep}/cancel')['state']}.")


app.command()(uploading.init)
app.add_typer(searching.commands)
app.add_typer(accounts.commands)
app.add_typer(compiling.commands)
app.add_typer(reports.commands)
app.add_typer(upkeep.commands)
app.add_typer(deploying.commands)
app.add_typer(keeping.commands)


def _chosen(
    words: list[str],
    hints: Hints,
    param: list[str] | None,
    preset: str | None,
    exclude: list[str] | None,
) -> tuple[Json, Callable[[Client], list[Json]]]:
    """What a sweep file sets, if one is named, and a way to the request's cores."""
    if (file := SweepFile.among(words)) is None:
        return {}, lambda c: selections(c, words, hints, param or [], preset, exclude or [])
    if param or preset or exclude or hints != Hints():
        raise InvalidRequestError(f"Cores, their files and their values belong in {words[0]}.")
    return file.settings, file.selections


def _request(targets: list[str] | None, vectors: Path | None, **others: object) -> Json:
    """Only what was given, which then overrides a sweep file."""
    given = others | {
        "targets": arguments.split(targets) if targets else None,
        "vectors": vectors and arguments.json_file(vectors),
    }
    return {name: value for name, value in given.items() if value is not None}


def main() -> None:
    try:
        app()
    except LutsweepError as error:
        notes.print(str(error), style="red")
        sys.exit(2 if error.http_status == 422 else 1)
    except ValidationError as error:
        for problem in error.errors():
            name = "_".join(part for part in problem["loc"] if isinstance(part, str))
            notes.print(f"LUTSWEEP_{name.upper()}: {problem['msg']}.", style="red")
        sys.exit(2)
    except OSError as error:
        notes.print(f"{error.strerror}: {error.filename or Settings().home}", style="red")
        sys.exit(1)
