"""Changes to a harnessed netlist that a family's router needs, to take it and time all of it."""

import re
from collections.abc import Iterator

from lutsweep.domain.targets import Feeder, Harness, Substitute
from lutsweep_worker.synthesis.cells import instance, is_constant
from lutsweep_worker.synthesis.netlist import Bit, Json, Netlist, pin_bits

REWIRED = {"rewired": "1"}
"""The attribute that marks a cell which differs from the mapped netlist's."""


def adapted(netlist: Netlist, harness: Harness) -> Netlist:
    cells = dict(netlist.cells)
    if harness.chain_input:
        cells |= _opened_chains(netlist, *harness.chain_input)
    if harness.substitute:
        cells |= _substituted(netlist, harness.substitute)
    if harness.feeder:
        cells |= _fed_registers(netlist, harness.feeder, harness.rising.input)
    return Netlist(netlist.ports, cells)


def _substituted(netlist: Netlist, substitute: Substitute) -> Iterator[tuple[str, Json]]:
    read = {bit for cell in netlist.cells.values() for bit in pin_bits(cell, "input")}
    types = {bit: netlist.cells[name]["type"] for bit, name in netlist.drivers().items()}
    for name, cell in netlist.cells.items():
        wires, parameters = cell["connections"], cell["parameters"]
        if (
            cell["type"] in substitute.types
            and read.isdisjoint(wires.get(substitute.unread, ()))
            and wires.keys() >= {*substitute.pins.values(), *substitute.driven_by}
            and all(types.get(wires[pin][0]) == t for pin, t in substitute.driven_by.items())
        ):
            pins, renamed = substitute.pins.items(), substitute.parameters.items()
            changes = {
                "type": substitute.types[cell["type"]],
                "parameters": parameters
                | {n: parameters[o] for n, o in renamed if o in parameters},
                "attributes": cell["attributes"] | REWIRED,
                "port_directions": {new: cell["port_directions"][old] for new, old in pins},
                "connections": {new: wires[old] for new, old in pins},
            }
            yield name, cell | changes


def _opened_chains(netlist: Netlist, cell_type: str, pin: str) -> Iterator[tuple[str, Json]]:
    constants = {bit for bit, name in netlist.drivers().items() if is_constant(netlist.cells[name])}
    for name, cell in netlist.cells.items():
        if cell["type"] == cell_type and constants.intersection(cell["connections"].get(pin, ())):
            yield name, _rewired(cell, pin, [])


def _fed_registers(netlist: Netlist, feeder: Feeder, pin: str) -> Iterator[tuple[str, Json]]:
    def cells(types: str) -> dict[str, Json]:
        return {name: c for name, c in netlist.cells.items() if re.fullmatch(types, c["type"])}

    def bits(types: str, direction: str) -> set[Bit]:
        return {bit for cell in cells(types).values() for bit in pin_bits(cell, direction)}

    fresh_nets = netlist.fresh_nets()
    free = bits(feeder.partners, "output") - bits(feeder.claimed_by, "input")
    for name, register in cells(feeder.registers).items():
        (source,) = register["connections"][pin]
        if source in free:
            free.remove(source)
        else:
            yield f"{name}_feeder", instance(feeder.lut, source, fed := next(fresh_nets))
            yield name, _rewired(register, pin, [fed])


def _rewired(cell: Json, pin: str, bits: list[Bit]) -> Json:
    return cell | {
        "attributes": cell["attributes"] | REWIRED,
        "connections": cell["connections"] | {pin: bits},
    }
