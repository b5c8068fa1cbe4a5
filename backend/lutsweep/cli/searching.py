"""The commands that search, in place of measuring every point."""

import re
from typing import Annotated

import typer

from lutsweep.cli import arguments
from lutsweep.cli.following import leave, report, rows_when_done
from lutsweep.cli.options import Cores, Detach, Exclusions, Parameters, Preset, SweepName
from lutsweep.cli.output import Format, FormatOption, notes, print_table
from lutsweep.cli.selecting import selections
from lutsweep.cli.uploading import CoreName, Defines, FusesocTarget, Hints, Includes, Top
from lutsweep.client import Client, Json
from lutsweep.errors import InvalidRequestError
from lutsweep.local.on_demand import connected
from lutsweep.reporting.table import Table

SECONDS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}

commands = typer.Typer()

Target = Annotated[str, typer.Option("--target", "-t", help="One that is placed and routed.")]
Budget = Annotated[str, typer.Option(help="The tools' CPU time, such as 90s, 10m or 2h.")]
Strategies = Annotated[list[str] | None, typer.Option(help="Only these strategies.")]


@commands.command()
def optimise(
    names: Cores,
    target: Target,
    goal: Annotated[str, typer.Option("--for", help="fmax, area or efficiency.")] = "fmax",
    budget: Budget = "10m",
    param: Parameters = None,
    preset: Preset = None,
    strategy: Strategies = None,
    name: SweepName = None,
    detach: Detach = False,
    top: Top = None,
    define: Defines = None,
    include: Includes = None,
    core_name: CoreName = None,
    fusesoc_target: FusesocTarget = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Race strategies and seeds on one variant, and show the best."""
    hints = Hints(top, define, include, core_name, fusesoc_target)
    request = _request("optimise", target, name, strategy, budget, figures=[goal])
    with connected(notes) as client:
        request["cores"] = selections(client, names, hints, param or [], preset, [])
        _search(client, request, detach, form)


@commands.command()
def explore(
    names: Cores,
    target: Target,
    goal: Annotated[
        list[str] | None,
        typer.Option("--for", help="Two figures.  [default: luts,throughput_mbps]"),
    ] = None,
    where: Annotated[
        list[str] | None, typer.Option(help="A bound, such as 'luts<=3000'. Repeatable.")
    ] = None,
    budget: Budget = "10m",
    param: Parameters = None,
    preset: Preset = None,
    exclude: Exclusions = None,
    algorithm: Annotated[str | None, typer.Option(help="Whose throughput counts.")] = None,
    seeds: Annotated[int, typer.Option(help="Routes of each point that is measured.")] = 3,
    strategy: Strategies = None,
    name: SweepName = None,
    detach: Detach = False,
    top: Top = None,
    define: Defines = None,
    include: Includes = None,
    core_name: CoreName = None,
    fusesoc_target: FusesocTarget = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Find the Pareto front of a parameter space, and skip the points that are far from it."""
    hints = Hints(top, define, include, core_name, fusesoc_target)
    aims = {"figures": arguments.split(goal or []), "where": where or [], "algorithm": algorithm}
    request = _request("explore", target, name, strategy, budget, **aims) | {"seeds": seeds}
    with connected(notes) as client:
        request["cores"] = selections(client, names, hints, param or [], preset, exclude or [])
        _search(client, request, detach, form)


def _request(
    kind: str,
    target: str,
    name: str | None,
    strategies: list[str] | None,
    budget: str,
    **goal: object,
) -> Json:
    time = re.fullmatch(r"(\d+(?:\.\d+)?) *([a-z]*)", budget.strip().lower())
    if not (time and time[2] in SECONDS):
        raise InvalidRequestError(f"Write a budget as 90s, 10m or 2h, not as {budget!r}.")
    return {
        "kind": kind,
        "name": name,
        "targets": arguments.split([target]),
        "strategies": arguments.split(strategies or []) or None,
        "goal": goal | {"budget_cpu_s": float(time[1]) * SECONDS[time[2]]},
    }


def _search(client: Client, request: Json, detach: bool, form: Format) -> None:
    sweep = client.submit(request)
    if detach:
        leave(sweep, form)
        return
    rows = rows_when_done(client, sweep)
    found = client.get(f"/sweeps/{sweep.id}/search")
    if form is Format.TABLE:
        print_table(Table.model_validate(found["table"]))
        print()
    notes.print(found["summary"])
    report(rows, form)
    if not any(outcome["state"] in ("best", "front") for outcome in found["outcomes"]):
        notes.print("No point that was measured meets the goal.", style="red")
        raise typer.Exit(1)
