"""A flat, mapped netlist in Yosys's JSON form, and what can be read off its structure."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

Bit = int | str  # a net's number, or one of "0", "1", "x" and "z"
Json = dict[str, Any]

TOP = "top"
# The only cell attributes that steer nextpnr; the rest say where a cell came from.
PLACEMENT_ATTRIBUTES = re.compile("BEL|LOC|keep")
# nextpnr names a port's buffer after the port, and refuses one whose name a cell has too.
SAFE_PORT = re.compile(r"(?!c\d+$|harness_)[A-Za-z_][A-Za-z0-9_]*")


def pin_bits(cell: Json, direction: str) -> Iterator[Bit]:
    for pin in sorted(cell["connections"]):
        if cell["port_directions"][pin] == direction:
            yield from cell["connections"][pin]


@dataclass(frozen=True)
class Netlist:
    ports: dict[str, Json]
    cells: dict[str, Json]
    module: Json = field(default_factory=dict, compare=False, repr=False)
    """As Yosys wrote it, with the names of nets and the hierarchy."""

    @classmethod
    def from_module(cls, module: Json) -> "Netlist":
        # $scopeinfo cells only record the hierarchy that was flattened.
        cells = {name: c for name, c in module["cells"].items() if c["type"] != "$scopeinfo"}
        return cls(*_without_pads(module["ports"], cells), module)

    def to_json(self) -> bytes:
        module: Json = {"attributes": {"top": 1}, "ports": self.ports, "cells": self.cells}
        # nextpnr's report tells clocks apart only by the names of their nets.
        if nets := {f"{n}_net": {"bits": p["net"]} for n, p in self.ports.items() if "net" in p}:
            module["netnames"] = nets
        return json.dumps({"modules": {TOP: module}}, separators=(",", ":")).encode()

    def counts(self) -> Counter[str]:
        return Counter(cell["type"] for cell in self.cells.values())

    def port_bits(self, direction: str) -> Iterator[Bit]:
        for port in self.ports.values():
            if port["direction"] == direction:
                yield from port["bits"]

    def drivers(self) -> dict[Bit, str]:
        return {bit: name for name, cell in self.cells.items() for bit in pin_bits(cell, "output")}

    def fresh_nets(self) -> Iterator[Bit]:
        wires = [bits for cell in self.cells.values() for bits in cell["connections"].values()]
        wires += [port["bits"] for port in self.ports.values()]
        return count(max(bit for bits in wires for bit in bits if isinstance(bit, int)) + 1)

    @cached_property
    def canonical_order(self) -> list[str]:
        """The cells, breadth first from the outputs."""
        drivers = self.drivers()
        order = dict.fromkeys(drivers[b] for b in self.port_bits("output") if b in drivers)
        frontier = list(order)
        for name in frontier:
            for bit in pin_bits(self.cells[name], "input"):
                if bit in drivers and drivers[bit] not in order:
                    order[drivers[bit]] = None
                    frontier.append(drivers[bit])
        order.update(dict.fromkeys(self.cells))  # kept cells that reach no output
        return list(order)

    def canonical(self) -> "Netlist":
        """Name cells and nets by their place in the circuit alone.

        Yosys's names hold source positions, and nextpnr's result depends on names. Without
        them, an edit that leaves the circuit alone gives the same bytes and costs no route.
        """
        numbers: dict[int, int] = {}

        def renumber(bits: list[Bit]) -> list[Bit]:
            return [
                bit if isinstance(bit, str) else numbers.setdefault(bit, len(numbers) + 2)
                for bit in bits
            ]

        def strip(cell: Json) -> Json:
            pins = sorted(cell["connections"])
            return {
                "type": cell["type"],
                "parameters": dict(sorted(cell["parameters"].items())),
                "attributes": {
                    key: value
                    for key, value in cell["attributes"].items()
                    if PLACEMENT_ATTRIBUTES.fullmatch(key)
                },
                "port_directions": {pin: cell["port_directions"][pin] for pin in pins},
                "connections": {pin: renumber(cell["connections"][pin]) for pin in pins},
            }

        ports = {
            name if SAFE_PORT.fullmatch(name) else f"harness_port{index}": {
                "direction": port["direction"],
                "bits": renumber(port["bits"]),
            }
            for index, (name, port) in enumerate(self.ports.items())
        }
        order = enumerate(self.canonical_order)
        return Netlist(ports, {f"c{i}": strip(self.cells[name]) for i, name in order})


def _without_pads(
    ports: dict[str, Json], cells: dict[str, Json]
) -> tuple[dict[str, Json], dict[str, Json]]:
    """A tri-state driver belongs to the pad: the core gives it data and an enable, and reads it."""
    on_ports = {bit for port in ports.values() for bit in port["bits"]}
    pads = {
        name: cell["connections"]
        for name, cell in cells.items()
        if cell["type"] in ("$_TBUF_", "$tribuf") and on_ports >= set(cell["connections"]["Y"])
    }
    if not pads and all(port["direction"] != "inout" for port in ports.values()):
        return ports, cells
    cells = {name: cell for name, cell in cells.items() if name not in pads}
    padded = {bit for pad in pads.values() for bit in pad["Y"]}
    driven = Netlist({}, cells).drivers()
    split: dict[str, Json] = {}
    for name, port in ports.items():
        bits = port["bits"]
        if port["direction"] != "inout" and padded.isdisjoint(bits):
            split[name] = port
            continue
        own = [pad for pad in pads.values() if pad["Y"][0] in bits]
        to_pads = [bit for pad in own for pin in sorted(pad) if pin != "Y" for bit in pad[pin]]
        read = [bit for bit in bits if isinstance(bit, int) and bit not in driven]
        written = [*(bit for bit in bits if bit in driven), *dict.fromkeys(to_pads)]
        if read:
            split[name] = {"direction": "input", "bits": read}
        if written:
            split[f"{name} (driven)"] = {"direction": "output", "bits": written}
    return split, cells
