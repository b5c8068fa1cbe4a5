"""One seed's critical path and placement, in the terms of the sources."""

import re
from collections import Counter
from typing import Any, Literal

from pydantic import Field

from lutsweep.domain.base import Model
from lutsweep.domain.figures import Routed
from lutsweep.domain.origins import Origins, Placement, SourceLine

Owner = Literal["core", "harness", "router"]

# Packing keeps a cell's name at the start of those of the cells that it makes of it.
_CORE_CELL = re.compile(r"c(\d+)")
_HARNESS_CELL = re.compile(r"harness_|c\d+_feeder")


class PathCell(Model):
    name: str = Field(description="As in the router's netlist and log.")
    owner: Owner
    type: str | None = None
    instance: str | None = None
    module: str | None = None
    inferred: bool = Field(default=False, description="Its instance is not known for certain.")
    signal: str | None = None
    source: SourceLine | None = None


class Hop(Model):
    cell: PathCell
    x: int
    y: int
    routing_ns: float = Field(description="On the way to this cell.")
    logic_ns: float = Field(description="Inside it, with a register's own delays.")
    arrival_ns: float


class Region(Model):
    """The tiles on which one module has cells."""

    owner: Owner
    module: str | None
    x: list[int]
    y: list[int]
    cells: list[int]


class Layout(Model):
    path: list[Hop]
    regions: list[Region] | None = Field(
        description="Largest first. Null for a route that kept no placement."
    )


def layout(
    report: dict[str, Any], figures: Routed, placement: Placement | None, origins: Origins | None
) -> Layout:
    return Layout(
        path=_hops(_critical_steps(report, figures), origins),
        regions=_regions(placement, origins) if placement else None,
    )


def _critical_steps(report: dict[str, Any], figures: Routed) -> list[Any]:
    """Of the paths of every clock and port, the one that the job's figures were taken from."""
    period = figures.logic_ns + figures.routing_ns
    paths: list[list[Any]] = [path["path"] for path in report["critical_paths"]]
    return min(paths, key=lambda steps: abs(sum(step["delay"] for step in steps) - period))


def _hops(steps: list[Any], origins: Origins | None) -> list[Hop]:
    ends, routing, logic = [steps[0]["from"]], [0.0], [0.0]
    for step in steps:
        if step["type"] == "routing":
            ends.append(step["to"])
            routing.append(step["delay"])
            logic.append(0)
        else:
            logic[-1] += step["delay"]
    hops, arrival = [], 0.0
    for end, routing_ns, logic_ns in zip(ends, routing, logic, strict=True):
        arrival += routing_ns + logic_ns
        hops.append(
            Hop(
                cell=_cell(end["cell"], origins),
                x=end["loc"][0],
                y=end["loc"][1],
                routing_ns=round(routing_ns, 3),
                logic_ns=round(logic_ns, 3),
                arrival_ns=round(arrival, 3),
            )
        )
    return hops


def _identify(name: str) -> tuple[Owner, int | None]:
    if _HARNESS_CELL.match(name):
        return "harness", None
    numbered = _CORE_CELL.match(name)
    return ("core", int(numbered[1])) if numbered else ("router", None)


def _cell(name: str, origins: Origins | None) -> PathCell:
    owner, number = _identify(name)
    if number is None or origins is None:
        return PathCell(name=name, owner=owner)
    instance = outer = origins.instances[origins.cell_instance[number]]
    names = []
    while outer.parent is not None:
        names.append(outer.name)
        outer = origins.instances[outer.parent]
    line = origins.cell_line[number]
    return PathCell(
        name=name,
        owner=owner,
        type=origins.cell_type[number],
        instance=".".join(reversed(names)) or instance.name,
        module=instance.module,
        inferred=origins.cell_inferred[number],
        signal=origins.cell_signal[number],
        source=instance.source if line is None else origins.lines[line],
    )


def _regions(placement: Placement, origins: Origins | None) -> list[Region]:
    tiles: dict[tuple[Owner, str | None], Counter[tuple[int, int]]] = {}
    for name, x, y in zip(placement.cell_name, placement.cell_x, placement.cell_y, strict=True):
        owner, number = _identify(name)
        module = None
        if origins and number is not None:
            module = origins.instances[origins.cell_instance[number]].module
        if (owner, module) not in tiles:
            tiles[owner, module] = Counter()
        tiles[owner, module][x, y] += 1
    return [
        Region(
            owner=owner,
            module=module,
            x=[x for x, _ in cells],
            y=[y for _, y in cells],
            cells=list(cells.values()),
        )
        for (owner, module), cells in sorted(tiles.items(), key=lambda item: -item[1].total())
    ]
