"""The registers that stand round a mapped core, so that its port paths are timed."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count

from lutsweep.domain.targets import CLOCK_PORT, Feeder, Harness, Primitive
from lutsweep_worker.synthesis.cells import is_constant
from lutsweep_worker.synthesis.clocking import Clocking
from lutsweep_worker.synthesis.netlist import Bit, Json, Netlist, pin_bits

CELL_PREFIX = "harness_"
REWIRED = "rewired"
"""Marks a cell of the core that differs from the mapped netlist's, to suit the router."""
OWN_CLOCK = "harness"


def with_harness(
    core: Netlist, clocking: Clocking, names: Sequence[str], harness: Harness
) -> Netlist:
    """Put one register on every port bit but the clocks. No logic merges across it.

    The registers' outer sides lead nowhere, which nextpnr allows and does not optimise. So only
    the clocks need pins, and nothing pulls on the core's placement.
    """
    fresh_nets = _fresh_nets(core)
    clocks = clocking.clocks or [next(fresh_nets)]
    ports, cells = {}, dict(core.cells)
    alone = [name for name, port in core.ports.items() if port["bits"] == clocks]
    if harness.out_of_context and len(clocks) == 1 and alone[:1] == list(names) != []:
        ports[names[0]] = core.ports[names[0]]
    else:
        for index, (name, bit) in enumerate(zip(names or [OWN_CLOCK], clocks, strict=True)):
            outer = next(fresh_nets) if harness.pad else bit
            port = {"direction": "input", "bits": [outer], "net": [bit], "clock": name}
            ports[f"{CLOCK_PORT}{index}"] = port
            if harness.pad:
                cells[f"{CELL_PREFIX}pad{index}"] = _cell(harness.pad, outer, bit)

    for name, port in core.ports.items():
        inward = port["direction"] == "input"
        outer_bits: list[Bit] = []
        for index, inner in enumerate(port["bits"]):
            domain = clocking.of_input(inner) if inward else clocking.of_output(inner)
            if domain is None or inner in clocks:
                continue
            outer_bits.append(outer := next(fresh_nets))
            d, q = (outer, inner) if inward else (inner, outer)
            register = harness.falling if domain.falling else harness.rising
            cells[f"{CELL_PREFIX}{name}_{index}"] = _cell(register, d, q, clocks[domain.clock])
        if outer_bits and harness.out_of_context:
            ports[name] = {"direction": port["direction"], "bits": outer_bits}
    if harness.chain_input:
        cells |= _opened_chains(core, *harness.chain_input)
    if harness.feeder:
        cells |= _fed_registers(
            Netlist({}, cells), harness.feeder, harness.rising.input, fresh_nets
        )
    return Netlist(ports, cells)


def _opened_chains(core: Netlist, cell_type: str, pin: str) -> Iterator[tuple[str, Json]]:
    constants = {bit for bit, name in core.drivers().items() if is_constant(core.cells[name])}
    for name, cell in core.cells.items():
        if cell["type"] == cell_type and constants.intersection(cell["connections"].get(pin, ())):
            yield name, _rewired(cell, pin, [])


def _fed_registers(
    netlist: Netlist, feeder: Feeder, pin: str, fresh_nets: Iterator[Bit]
) -> Iterator[tuple[str, Json]]:
    def cells(types: str) -> dict[str, Json]:
        return {name: c for name, c in netlist.cells.items() if re.fullmatch(types, c["type"])}

    def bits(types: str, direction: str) -> set[Bit]:
        return {bit for cell in cells(types).values() for bit in pin_bits(cell, direction)}

    free = bits(feeder.partners, "output") - bits(feeder.claimed_by, "input")
    for name, register in cells(feeder.registers).items():
        (source,) = register["connections"][pin]
        if source in free:
            free.remove(source)
        else:
            yield f"{name}_feeder", _cell(feeder.lut, source, fed := next(fresh_nets))
            yield name, _rewired(register, pin, [fed])


def _rewired(cell: Json, pin: str, bits: list[Bit]) -> Json:
    return cell | {
        "attributes": cell["attributes"] | {REWIRED: "1"},
        "connections": cell["connections"] | {pin: bits},
    }


def _fresh_nets(core: Netlist) -> Iterator[Bit]:
    read = (bit for cell in core.cells.values() for bit in pin_bits(cell, "input"))
    used = chain(read, core.drivers(), core.port_bits("input"), core.port_bits("output"))
    return count(max(bit for bit in used if isinstance(bit, int)) + 1)


def _cell(primitive: Primitive, source: Bit, result: Bit, clock: Bit = "0") -> Json:
    inputs = {primitive.clock: clock} if primitive.clock else {}
    inputs |= {primitive.input: source} | dict.fromkeys(primitive.grounded, "0")
    return {
        "type": primitive.type,
        "parameters": primitive.parameters,
        "attributes": {},
        "port_directions": dict.fromkeys(inputs, "input") | {primitive.output: "output"},
        "connections": {pin: [bit] for pin, bit in (inputs | {primitive.output: result}).items()},
    }
