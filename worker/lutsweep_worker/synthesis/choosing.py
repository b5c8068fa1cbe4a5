"""Chooses a recipe for each module, by the area and the delay of the whole design."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from graphlib import CycleError, TopologicalSorter
from math import log

from lutsweep.domain.targets import Family
from lutsweep_worker.synthesis.cells import area_of, combinational_arcs
from lutsweep_worker.synthesis.netlist import Bit, Json, Netlist, pin_bits
from lutsweep_worker.synthesis.yosys import Modules

# Delays in levels of logic, a level being one LUT and the wire to it.
CHAIN_STEP = 0.1
"""Along a carry chain, or through a wide multiplexer."""
REGISTER = 1.5
WORTH_A_CHANGE = 0.02
"""The estimate is rough, so a larger mapping must gain this much."""

Choice = Mapping[str, str]


@dataclass(frozen=True)
class Chosen:
    recipes: Choice
    luts: int
    cost: float
    """The logarithm of area × delay ** speed."""


@dataclass(frozen=True)
class _Module:
    luts: int
    children: list[str]
    has_state: bool
    arrivals: list[tuple[Bit, list[tuple[Bit, float | str]]]]
    """In topological order, each net's sources with the delay from them, or the child between."""


def choose(trials: Mapping[str, Modules], top: str, family: Family, speed: float) -> Chosen:
    """Starts from the smallest of each, and lowers area × delay ** `speed` a module at a time."""
    speed = speed if family.router else 0  # where no Fmax is measured, only the area counts
    first = next(iter(trials.values()))
    own = [name for name, module in first.items() if "blackbox" not in module["attributes"]]

    @cache
    def module(name: str, recipe: str) -> _Module:
        netlist = Netlist.from_module(trials[recipe][name])
        children = {n: cell for n, cell in netlist.cells.items() if cell["type"] in own}
        leaves = Netlist({}, {n: c for n, c in netlist.cells.items() if n not in children})
        area = area_of(leaves.counts(), family)
        types = [cell["type"] for cell in children.values()]
        stateful = {t for t in types if module(t, recipe).has_state}
        passing = [cell for cell in children.values() if cell["type"] not in stateful]
        arrivals = _arrivals(leaves, passing, family) if speed else []
        return _Module(area.luts, types, bool(area.ffs or area.brams or stateful), arrivals)

    def rated(choice: Choice) -> Chosen:
        @cache
        def figures(name: str) -> tuple[int, float]:
            mapped = module(name, choice[name])
            depth: dict[Bit, float] = defaultdict(float)
            for net, sources in mapped.arrivals:
                depth[net] = max(
                    depth[source] + (figures(step)[1] if isinstance(step, str) else step)
                    for source, step in sources
                )
            inner = list(map(figures, mapped.children))
            longest = max([0, *depth.values(), *(delay for _, delay in inner)])
            return mapped.luts + sum(luts for luts, _ in inner), longest

        luts, delay = figures(top)
        return Chosen(choice, luts, log(max(luts, 1)) + speed * log(REGISTER + delay))

    smallest = best = rated({name: min(trials, key=lambda r: module(name, r).luts) for name in own})
    if not speed:
        return smallest
    # One recipe for all comes first: two modules may each hide the other's gain.
    changes = [dict.fromkeys(own, recipe) for recipe in trials]
    changes += [{name: recipe} for name in own for recipe in trials]
    for change in changes:
        if not change.items() <= best.recipes.items():
            best = min(best, rated({**best.recipes, **change}), key=lambda each: each.cost)
    return best if best.cost < smallest.cost - WORTH_A_CHANGE else smallest


def _arrivals(
    leaves: Netlist, children: list[Json], family: Family
) -> list[tuple[Bit, list[tuple[Bit, float | str]]]]:
    sources: dict[Bit, list[tuple[Bit, float | str]]] = defaultdict(list)
    for source, sink, levels in combinational_arcs(leaves, family):
        sources[sink].append((source, levels or CHAIN_STEP))
    for index, cell in enumerate(children):
        inside = f"child {index}"  # every output is taken to depend on every input
        sources[inside] += [(bit, cell["type"]) for bit in ("0", *pin_bits(cell, "input"))]
        for bit in pin_bits(cell, "output"):
            sources[bit].append((inside, 0))
    graph = {net: [source for source, _ in arcs] for net, arcs in sources.items()}
    try:
        order = list(TopologicalSorter(graph).static_order())
    except CycleError:
        return []
    return [(net, sources[net]) for net in order if net in graph]
