"""Puts one step in each cycle, keeping the read distances and never running out of memory.

It starts from an order that fits in memory, and brings a step forward only if the rest of that
order still fits afterwards. The earliest step that is left can thus always run, sooner or later.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from ppe.isa import PORT_A_DISTANCE, PORT_B_DISTANCE
from ppe.lowering import ZERO, Constant, Step, Value

WINDOW = 48
"""How many of the steps that are left compete for a cycle."""


class Slot(NamedTuple):
    step: Step
    first: Value
    second: Value
    """The step's operands, which may have changed places."""
    from_accumulator: bool


Schedule = list[Slot | None]


class Order:
    """Steps, each after those that it needs."""

    def __init__(self, steps: list[Step]) -> None:
        self.steps = steps
        self.position = {step: at for at, step in enumerate(steps)}
        self.readers: dict[Step, list[int]] = defaultdict(list)
        for at, step in enumerate(steps):
            for needed in dict.fromkeys(step.needs):
                self.readers[needed].append(at)

        changes = [0] * len(steps)
        for step, readers in self.readers.items():
            changes[self.position[step]] += 1
            changes[readers[-1]] -= 1
        self.live = list(accumulate(changes))
        """How many results wait for a reader, after each step."""

    def heights(self) -> dict[Step, int]:
        """Roughly the cycles from each step to the end, if nothing else were in the way."""
        heights = dict.fromkeys(self.steps, 0)
        for step in reversed(self.steps):
            for value, distance in ((step.first, PORT_A_DISTANCE), (step.second, PORT_B_DISTANCE)):
                if isinstance(value, Step):
                    heights[value] = max(heights[value], heights[step] + distance)
        return heights


def schedules(order: Order, capacity: int, residents: list[Constant]) -> Iterator[Schedule]:
    """One for each rule of priority: none is best for every program."""
    heights, position = order.heights(), order.position
    rules: list[Callable[[Slot], tuple[int, ...]]] = [
        lambda slot: (position[slot.step],),
        lambda slot: (-heights[slot.step], position[slot.step]),
        lambda slot: (not slot.from_accumulator, -heights[slot.step], position[slot.step]),
    ]
    for rule in rules:
        yield _Scheduler(order, capacity, residents).run(rule)


class _Scheduler:
    def __init__(self, order: Order, capacity: int, residents: list[Constant]) -> None:
        self._order = order
        self._capacity = capacity
        self._residents = set(residents)
        self._live = list(order.live)
        self._now_live = 0
        self._readers = {step: list(readers) for step, readers in order.readers.items()}
        self._schedule: Schedule = []
        self._ran_at: dict[Step, int] = {}
        self._accumulator: Step | None = None
        self._window = order.steps[:WINDOW]

    def run(self, rule: Callable[[Slot], tuple[int, ...]]) -> Schedule:
        later = iter(self._order.steps[WINDOW:])
        while self._window:
            ready = sorted(filter(None, map(self._slot, self._window)), key=rule)
            slot = next((slot for slot in ready if self._make_room(slot.step)), None)
            if slot:
                self._ran_at[slot.step] = len(self._schedule)
                self._accumulator = slot.step
                self._window.remove(slot.step)
                self._window += filter(None, [next(later, None)])
            self._schedule.append(slot)
        return self._schedule

    def _slot(self, step: Step) -> Slot | None:
        """How the step could run in this cycle, if it could."""
        arrangements = [(step.first, step.second)]
        stored = isinstance(step.second, Step) or step.second in self._residents
        if step.commutes and stored and step.first != ZERO:
            arrangements.append((step.second, step.first))
        for first, second in arrangements:
            if self._readable(second, PORT_B_DISTANCE):
                if first is self._accumulator:
                    return Slot(step, first, second, from_accumulator=True)
                if self._readable(first, PORT_A_DISTANCE):
                    return Slot(step, first, second, from_accumulator=False)
        return None

    def _readable(self, value: Value, distance: int) -> bool:
        if not isinstance(value, Step):
            return True
        return value in self._ran_at and len(self._schedule) - self._ran_at[value] >= distance

    def _make_room(self, step: Step) -> bool:
        """Account for running the step now, unless a step that it overtakes would then not fit."""
        start, at = self._order.position[self._window[0]], self._order.position[step]
        needs = list(dict.fromkeys(step.needs))
        # An operand that this step was the last to read is now free after its previous reader.
        freed_from = [
            max(self._readers[needed][:-1], default=start - 1)
            for needed in needs
            if self._readers[needed][-1] == at
        ]
        born = step in self._readers
        present = self._now_live + born - sum(since < start for since in freed_from)
        live = {
            position: self._live[position] + born - sum(since <= position for since in freed_from)
            for position in (self._order.position[other] for other in self._window)
            if position < at
        }
        if max([present, *live.values()]) > self._capacity:
            return False
        for position, count in live.items():
            self._live[position] = count
        for needed in needs:
            self._readers[needed].remove(at)
        self._now_live = present
        return True
