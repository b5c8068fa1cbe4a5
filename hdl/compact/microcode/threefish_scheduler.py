"""Places operations on threefish_coprocessor.sv, and searches for a good order of them.

An operand gets to the x or y register from the result of the last cycle, from that of the cycle
before, or through the register file. A result that is forwarded is not written, which frees port B.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, product
from typing import NamedTuple

from compact_layout import Threefish

from microcode.timeline import Access, Timeline

BEAM = 100
WINDOW = 12
"""How many of the operations that are ready the search tries next, the oldest first."""
INDEXED = 0x80
FROM = {"a": 0, "b": 1, "result": 2, "write_back": 3}


class Operand(NamedTuple):
    address: int
    indexed_as: int | None = None
    """The word of the first subkey that stands for this one. See subkey_addresses.sv."""


class Slot(NamedTuple):
    """One cycle of the operator."""

    x: Operand | None = None
    y: Operand | None = None
    keeps_x: bool = False
    to: int | None = None
    controls: Mapping[str, int] = {}


Operation = tuple[Slot, ...]
Port = tuple[int, str]


class Route(NamedTuple):
    register: str
    operand: Operand
    loaded: int
    source: str


@dataclass(frozen=True)
class Pipeline:
    """What the operations so far leave in the way of the next."""

    free: int = 0
    busy_until: Mapping[str, int] = field(default_factory=lambda: {"x": -1, "y": -1})
    ports: frozenset[Port] = frozenset()
    ready: Mapping[int, int] = field(default_factory=dict)
    """The cycle in which a recent word is the result. It is written in the next."""

    def place(self, operation: Operation) -> tuple["Pipeline", int, list[Route]]:
        """At the first cycle for which all its operands can be fetched."""
        for start in count(self.free):
            if placed := self._place_at(start, operation):
                return placed[0], start, placed[1]
        raise AssertionError

    def _place_at(self, start: int, operation: Operation) -> tuple["Pipeline", list[Route]] | None:
        busy, ports, ready = dict(self.busy_until), set(self.ports), dict(self.ready)
        routes: list[Route] = []
        for cycle, slot in enumerate(operation, start):
            wanted = [(name, word) for name, word in (("x", slot.x), ("y", slot.y)) if word]
            options = [_routes(name, word, busy[name], cycle, ready) for name, word in wanted]
            for chosen in product(*options):
                if (left := _claim(ports, chosen, ready)) is not None:
                    break
            else:
                return None
            ports = left
            routes += chosen
            busy |= {name: cycle for name, _ in wanted} | ({"x": cycle} if slot.keeps_x else {})
            if slot.to is not None:
                ready[slot.to] = cycle + 1
                ports.add((cycle + 2, "b"))
        free = start + len(operation)
        past = free - 5
        recent = {address: cycle for address, cycle in ready.items() if cycle > past}
        return Pipeline(free, busy, frozenset(p for p in ports if p[0] > past), recent), routes


def _routes(
    name: str, word: Operand, busy: int, cycle: int, ready: Mapping[int, int]
) -> list[Route]:
    loads = range(cycle - 1, max(busy, cycle - 2) - 1, -1)
    made = ready.get(word.address)
    forwards = {} if made is None else {made: "result", made + 1: "write_back"}
    is_key = word.indexed_as is not None and word.address < Threefish.TWEAK
    routes = [Route(name, word, load, forwards[load]) for load in loads if load in forwards]
    return routes + [
        Route(name, word, load, port)
        for port in ("a" if is_key else "ab")
        for load in loads
        if made is None or load > made + 2
    ]


def _is_consumed(route: Route) -> bool:
    """Every word of the block and of a subkey is used once, so forwarding it saves its write."""
    scratch = route.operand.address < Threefish.MESSAGE or (
        Threefish.SUBKEY_WORDS <= route.operand.address < Threefish.ZERO
    )
    return scratch and route.source not in ("a", "b")


def _claim(ports: set[Port], routes: Sequence[Route], ready: Mapping[int, int]) -> set[Port] | None:
    left = ports - {(ready[r.operand.address] + 1, "b") for r in routes if _is_consumed(r)}
    for route in routes:
        if route.source in ("a", "b"):
            if (port := (route.loaded - 1, route.source)) in left:
                return None
            left.add(port)
    return left


Candidate = tuple[int, int, Pipeline, list[int]]
"""Bubbles so far, the operations done as a bit mask, the pipeline after them, and their order."""


def best_order(operations: Sequence[Operation]) -> list[int]:
    """An order that runs with few bubbles when it is repeated, found by a beam search."""
    needs, last_user = [], dict[int, int]()
    for index, operation in enumerate(operations):
        words = {
            w.address for slot in operation for w in (slot.x, slot.y) if w and not w.indexed_as
        }
        words |= {slot.to for slot in operation if slot.to is not None}
        needs.append(sum({1 << last_user[word] for word in words if word in last_user}))
        last_user |= dict.fromkeys(words, index)

    def search(start: Pipeline) -> list[list[int]]:
        beam: list[Candidate] = [(0, 0, start, [])]
        for _ in operations:
            grown: dict[tuple[int, ...], Candidate] = {}
            for bubbles, done, pipeline, order in beam:
                ready = [
                    i for i, need in enumerate(needs) if not done >> i & 1 and not need & ~done
                ]
                for i in ready[:WINDOW]:
                    after, cycle, _routes = pipeline.place(operations[i])
                    state = (bubbles + cycle - pipeline.free, done | 1 << i, after, [*order, i])
                    grown.setdefault((*state[:2], *state[3][-2:]), state)
            beam = sorted(grown.values(), key=lambda state: state[:2])[:BEAM]
        return [order for *_, order in beam]

    def repeated(order: list[int], times: int) -> Pipeline:
        pipeline = Pipeline()
        for i in order * times:
            pipeline = pipeline.place(operations[i])[0]
        return pipeline

    # The second search starts from the pipeline as the first one's order leaves it.
    orders = search(Pipeline())
    orders += search(repeated(orders[0], 1))
    return min(orders, key=lambda order: repeated(order, 3).free)


def schedule(groups: Iterable[Sequence[Operation]]) -> Timeline:
    """Run the operations in order. After a group that reads a subkey, move on to the next one."""
    timeline, pipeline = Timeline(), Pipeline()
    accesses: dict[Access, int | None] = {}
    last_write: dict[int, Access] = {}
    for group in groups:
        subkey_reads = []
        for operation in group:
            pipeline, start, routes = pipeline.place(operation)
            for route in routes:
                name, (address, indexed_as) = route.register, route.operand
                timeline.set(
                    route.loaded, **{f"load_{name}": 1, f"{name}_from": FROM[route.source]}
                )
                if _is_consumed(route):
                    del accesses[last_write[address]]
                elif route.source in ("a", "b"):
                    operand = indexed_as and INDEXED | indexed_as
                    accesses[Access(route.loaded - 1, route.source, address)] = operand
                    subkey_reads += [route.loaded - 1] if indexed_as else []
            for cycle, slot in enumerate(operation, start):
                timeline.set(cycle, **slot.controls)
                if slot.to is not None:
                    last_write[slot.to] = Access(cycle + 2, "b", slot.to, writes=True)
                    accesses[last_write[slot.to]] = None
        if subkey_reads:
            timeline.set(max(subkey_reads), next_subkey=1)
    for access, operand in accesses.items():
        timeline.access(access, operand)
    return timeline.finished()
