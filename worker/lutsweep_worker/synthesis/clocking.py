"""Finds the clocks of a mapped netlist, and the one that each port bit belongs to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from lutsweep.domain.targets import ClockPin, Family
from lutsweep_worker.synthesis.cells import combinational_arcs, is_constant, kind_of
from lutsweep_worker.synthesis.netlist import Bit, Json, Netlist, pin_bits

Graph = Mapping[Bit, list[Bit]]


@dataclass(frozen=True, order=True)
class Domain:
    clock: int
    """Its place among the clocks."""
    falling: bool = False


class Clocking:
    def __init__(self, core: Netlist, family: Family) -> None:
        self._core = core
        self._family = family
        self._drivers = core.drivers()
        self._kinds = {cell_type: kind_of(cell_type, family) for cell_type in core.counts()}
        self._clocked = list(self._clock_pins())
        sources = {source for _, _, source, _ in self._clocked}
        self.clocks = [bit for bit in core.port_bits("input") if bit in sources]
        """The input bits that clock something, in the order of the ports."""

    def names(self, mapped: Netlist) -> list[str]:
        """Of the clocks, as the design has them. `mapped` is what the core was made from."""
        names = {
            bit: _bit_name(name, port, index)
            for (name, port), own in zip(
                mapped.ports.items(), self._core.ports.values(), strict=True
            )
            if port["direction"] == "input"
            for index, bit in enumerate(own["bits"])
        }
        return [names[bit] for bit in self.clocks]

    def derived_name(self, mapped: Netlist) -> str | None:
        """Of a clock that comes from a cell, if there is one."""
        source = next((s for _, _, s, _ in self._clocked if s in self._drivers), None)
        if source is None:
            return None
        name = self._drivers[source]
        original = mapped.cells[mapped.canonical_order[list(self._core.cells).index(name)]]
        outputs = zip(
            *(pin_bits(c, "output") for c in (self._core.cells[name], original)), strict=True
        )
        bit = dict(outputs)[source]
        nets = mapped.module.get("netnames", {}).items()
        names = [_bit_name(n, net, net["bits"].index(bit)) for n, net in nets if bit in net["bits"]]
        return min(names, key=lambda name: ("$" in name, len(name)), default="of some registers")

    def of_input(self, bit: Bit) -> Domain | None:
        """None for an asynchronous reset that must stay out of the timing."""
        if bit in self._resets and bit not in self._domains["input"]:
            return None
        return self._domains["input"].get(bit, self._first)

    def of_output(self, bit: Bit) -> Domain:
        return self._domains["output"].get(bit, self._first)

    def _clock_pins(self) -> Iterator[tuple[Json, ClockPin, Bit, bool]]:
        """Each live clock pin, with the net that its clock comes from, and whether inverted."""
        for cell in self._core.cells.values():
            entries = reversed(self._kinds[cell["type"]].clocks)
            for clock in {entry.pin: entry for entry in entries if _fits(entry, cell)}.values():
                for source in cell["connections"].get(clock.pin, ()):
                    mux = cell["parameters"].get(f"{clock.pin}MUX", "")
                    falling = clock.falling or mux.strip() == "INV"
                    if (driver := self._driver(source)) and self._kinds[driver["type"]].inverter:
                        (source,), falling = pin_bits(driver, "input"), not falling
                        driver = self._driver(source)
                    if isinstance(source, int) and not (driver and is_constant(driver)):
                        yield cell, clock, source, falling

    def _driver(self, bit: Bit) -> Json | None:
        return self._core.cells[self._drivers[bit]] if bit in self._drivers else None

    @cached_property
    def _in_use(self) -> dict[Domain, list[tuple[Json, ClockPin]]]:
        places = {bit: index for index, bit in enumerate(self.clocks)}
        domains = defaultdict(list)
        for cell, clock, source, falling in self._clocked:
            if source in places:
                domains[Domain(places[source], falling)].append((cell, clock))
        return dict(sorted(domains.items()))

    @property
    def _first(self) -> Domain:
        return next(iter(self._in_use), Domain(0))

    @cached_property
    def _graphs(self) -> dict[str, Graph]:
        """From each net towards the ports of one direction, through logic."""
        arcs = [arc[:2] for arc in combinational_arcs(self._core, self._family)]
        clocked = {id(cell) for cell, *_ in self._clocked}
        for cell in self._core.cells.values():
            if self._kinds[cell["type"]].dsps and id(cell) not in clocked:
                inputs = [bit for bit in pin_bits(cell, "input") if isinstance(bit, int)]
                arcs += [(source, sink) for source in inputs for sink in pin_bits(cell, "output")]
        forward, backward = defaultdict[Bit, list[Bit]](list), defaultdict[Bit, list[Bit]](list)
        for source, sink in arcs:
            forward[source].append(sink)
            backward[sink].append(source)
        return {"output": forward, "input": backward}

    @cached_property
    def _resets(self) -> Mapping[Bit, Domain]:
        pins = [
            bit
            for cell in self._core.cells.values()
            if (pattern := self._kinds[cell["type"]].asynchronous)
            for bit in _bits(cell, "input", pattern)
        ]
        reached: dict[Bit, Domain] = {}
        if pins:
            _spread(self._first, pins, self._graphs["input"], reached)
        return reached

    @cached_property
    def _domains(self) -> dict[str, dict[Bit, Domain]]:
        """A port bit has the first domain whose registers it reaches.

        One that reaches none follows the ports at the other end of its logic.
        """
        found: dict[str, dict[Bit, Domain]] = {"input": {}, "output": {}}
        if len(self._in_use) < 2 and not self._resets:
            return found
        for direction, reached in found.items():
            for domain, members in self._in_use.items():
                ends = [bit for member in members for bit in self._timed(*member, direction)]
                _spread(domain, ends, self._graphs[direction], reached)
        known = -1
        while known < (known := sum(map(len, found.values()))):
            for here, there in (("input", "output"), ("output", "input")):
                for bit in self._core.port_bits(here):
                    if bit in found[here]:
                        _spread(found[here][bit], [bit], self._graphs[there], found[there])
        return found

    def _timed(self, cell: Json, clock: ClockPin, direction: str) -> Iterator[Bit]:
        asynchronous = self._kinds[cell["type"]].asynchronous
        left_out = "|".join(filter(None, (clock.pin, asynchronous)))
        return _bits(cell, direction, f"(?!({left_out})$)({clock.times})")


def _fits(entry: ClockPin, cell: Json) -> bool:
    return all(re.fullmatch(p, cell["parameters"].get(name, "")) for name, p in entry.when.items())


def _bits(cell: Json, direction: str, pattern: str) -> Iterator[Bit]:
    for pin, bits in cell["connections"].items():
        if cell["port_directions"][pin] == direction and re.fullmatch(pattern, pin):
            yield from (bit for bit in bits if isinstance(bit, int))


def _spread(domain: Domain, start: Iterable[Bit], graph: Graph, reached: dict[Bit, Domain]) -> None:
    """Give the domain to every net on the way that has none yet."""
    frontier = list(start)
    while frontier:
        if (bit := frontier.pop()) not in reached:
            reached[bit] = domain
            frontier += graph.get(bit, ())


def _bit_name(name: str, wire: Json, position: int) -> str:
    width = len(wire["bits"])
    index = wire.get("offset", 0) + (width - 1 - position if wire.get("upto") else position)
    return name if width == 1 else f"{name}[{index}]"
