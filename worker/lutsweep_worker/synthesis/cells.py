"""Area and logic levels of a mapped netlist, by its family's table of cell types."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from lutsweep.domain.jobs import Cause
from lutsweep.domain.targets import Area, CellKind, Family, Primitive
from lutsweep_worker.synthesis.netlist import Bit, Json, Netlist
from lutsweep_worker.workspace import JobFailedError

Pin = tuple[str, int]


def instance(primitive: Primitive, source: Bit, result: Bit, clock: Bit = "0") -> Json:
    inputs = {primitive.clock: clock} if primitive.clock else {}
    inputs |= {primitive.input: source} | dict.fromkeys(primitive.grounded, "0")
    return {
        "type": primitive.type,
        "parameters": primitive.parameters,
        "attributes": {},
        "port_directions": dict.fromkeys(inputs, "input") | {primitive.output: "output"},
        "connections": {pin: [bit] for pin, bit in (inputs | {primitive.output: result}).items()},
    }


def is_constant(cell: Json) -> bool:
    """Some families drive 0 and 1 from cells."""
    return "input" not in cell["port_directions"].values()


def require_logic(netlist: Netlist) -> None:
    drivers = netlist.drivers()
    driving = (netlist.cells[drivers[b]] for b in netlist.port_bits("output") if b in drivers)
    if all(map(is_constant, driving)):
        raise JobFailedError(
            Cause.OPTIMISED_AWAY, "The design was optimised away: no logic drives any output."
        )


def kind_of(cell_type: str, family: Family) -> CellKind:
    for kind in family.cells:
        if re.fullmatch(kind.types, cell_type):
            return kind
    raise JobFailedError(
        Cause.UNKNOWN_CELL,
        f"The netlist has {cell_type} cells, whose area on {family.name} is unknown.",
    )


def area_of(counts: Mapping[str, int], family: Family) -> Area:
    total: Counter[str] = Counter()
    for cell_type, count in counts.items():
        kind = kind_of(cell_type, family)
        total.update({name: count * getattr(kind, name) for name in Area.model_fields})
    return Area.model_validate(total)


def combinational_arcs(netlist: Netlist, family: Family) -> Iterator[tuple[int, Bit, int]]:
    """From a net through one cell to a net, with the levels of logic that this counts as."""
    arcs_by_shape: dict[tuple[str, ...], list[tuple[Pin, Pin, int]]] = {}
    for cell in netlist.cells.values():
        wires = cell["connections"]
        shape = (cell["type"], *(f"{pin}:{len(bits)}" for pin, bits in wires.items()))
        if shape not in arcs_by_shape:
            arcs_by_shape[shape] = _arcs(cell, kind_of(cell["type"], family))
        for (source, i), (sink, j), levels in arcs_by_shape[shape]:
            if isinstance(bit := wires[source][i], int):
                yield bit, wires[sink][j], levels


def logic_levels(netlist: Netlist, family: Family) -> int | None:
    """The most LUTs on any path between registers and ports. None if the logic has a loop."""
    sources: dict[Bit, dict[Bit, int]] = defaultdict(dict)
    for source, sink, levels in combinational_arcs(netlist, family):
        sources[sink][source] = max(levels, sources[sink].get(source, 0))

    depth: dict[Bit, int] = {}
    try:
        for net in TopologicalSorter(sources).static_order():
            depth[net] = max((depth[s] + n for s, n in sources.get(net, {}).items()), default=0)
    except CycleError:
        return None
    return max(depth.values(), default=0)


def _arcs(cell: Json, kind: CellKind) -> list[tuple[Pin, Pin, int]]:
    def pins(direction: str, pattern: str) -> list[Pin]:
        return [
            (pin, index)
            for pin, bits in cell["connections"].items()
            if cell["port_directions"][pin] == direction
            for index in range(len(bits))
            if re.fullmatch(pattern, f"{pin}{index}" if len(bits) > 1 else pin)
        ]

    return [
        (source, sink, arc.levels)
        for arc in kind.arcs
        for source in pins("input", arc.inputs)
        for sink in pins("output", arc.outputs)
    ]
