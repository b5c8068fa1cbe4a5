"""From a description's graph to steps, each of which is one instruction's work.

The rotator sits before the ALU's second operand, so a rotation or shift is not a step. It stays
pending until an operation can take it along, and costs a move only where both operands have one.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ppe.description import Description, Kind, Node
from ppe.isa import Operation, Second

OPERATIONS = {Kind.ADD: Operation.ADD, Kind.SUBTRACT: Operation.SUBTRACT, Kind.XOR: Operation.XOR}


@dataclass(frozen=True)
class Input:
    index: int


@dataclass(frozen=True)
class Constant:
    value: int


ZERO = Constant(0)


class Turn(NamedTuple):
    kind: Second = Second.ROTATE_LEFT
    amount: int = 0


STRAIGHT = Turn()


@dataclass(eq=False)
class Step:
    """first (operation) turned second. It also stands for its result."""

    operation: Operation
    first: "Value"
    second: "Value"
    turn: Turn = STRAIGHT

    @property
    def commutes(self) -> bool:
        return self.operation is not Operation.SUBTRACT and self.turn == STRAIGHT

    @property
    def needs(self) -> list["Step"]:
        return [value for value in (self.first, self.second) if isinstance(value, Step)]


Value = Input | Constant | Step


class Term(NamedTuple):
    value: Value
    turn: Turn = STRAIGHT


@dataclass(frozen=True)
class Lowered:
    steps: list[Step]
    """Each after those that it needs."""
    results: list[Step]
    """One for each output of the description."""
    residents: list[Constant]
    """The constants that stay in memory. Any other, like an input, comes from the data port."""


def lower(description: Description, max_residents: int) -> Lowered:
    selection = _Selection(description)
    results = [selection.result(node) for node in description.outputs]
    needed = set(depth_first(results))
    return _bind([s for s in selection.steps.values() if s in needed], results, max_residents)


def depth_first(results: list[Step]) -> Iterator[Step]:
    """The steps that the results need, each as late as can be."""
    done: set[Step] = set()
    stack = results[::-1]
    while stack:
        if missing := [step for step in stack[-1].needs if step not in done]:
            stack.append(missing[0])
        elif (step := stack.pop()) not in done:
            done.add(step)
            yield step


class _Selection:
    """Folds constants, shares equal steps, and merges rotations and shifts into operations."""

    def __init__(self, description: Description) -> None:
        self.steps: dict[object, Step] = {}
        self._bits = description.bits
        self._terms: list[Term] = []
        wanted = _wanted_straight(description)
        for index, node in enumerate(description.nodes):
            self._terms.append(self._term(node, index in wanted))

    def result(self, node: int) -> Step:
        term = self._terms[node]
        if isinstance(term.value, Step) and term.turn == STRAIGHT:
            return term.value
        return self._step(Operation.ADD, ZERO, term)

    def _term(self, node: Node, wanted_straight: bool) -> Term:
        if node.kind is Kind.INPUT:
            return Term(Input(node.number))
        terms = [self._terms[at] for at in node.operands]
        known = [term.value.value for term in terms if isinstance(term.value, Constant)]
        if len(known) == len(terms):
            return Term(Constant(node.value(known, self._bits)))
        if node.kind in OPERATIONS:
            return self._combined(OPERATIONS[node.kind], terms[0], terms[1], wanted_straight)
        return self._turned(terms[0], node.kind, node.number)

    def _turned(self, term: Term, kind: Kind, by: int) -> Term:
        if by == 0:
            return term
        if by == self._bits:
            return Term(ZERO)
        if kind is Kind.SHIFT_LEFT:
            return Term(self._straight(term), Turn(Second.SHIFT_LEFT, by))
        if kind is Kind.SHIFT_RIGHT:
            return Term(self._straight(term), Turn(Second.SHIFT_RIGHT, self._bits - by))
        if term.turn.kind is not Second.ROTATE_LEFT:
            term = Term(self._straight(term))
        return Term(term.value, Turn(amount=(term.turn.amount + by) % self._bits))

    def _combined(self, operation: Operation, a: Term, b: Term, wanted_straight: bool) -> Term:
        commutes = operation is not Operation.SUBTRACT
        if commutes and (a.value == ZERO or (b.value != ZERO and self._cost(b) < self._cost(a))):
            a, b = b, a
        if b.value == ZERO:
            return a
        only_rotated = a.turn.kind is b.turn.kind is Second.ROTATE_LEFT
        if (
            operation is Operation.XOR
            and only_rotated
            and self._cost(a) > 1
            and not wanted_straight
        ):
            # (a <<< p) ^ (b <<< q) is (a ^ (b <<< q - p)) <<< p, which needs no move yet.
            relative = Turn(amount=(b.turn.amount - a.turn.amount) % self._bits)
            return Term(self._step(operation, a.value, Term(b.value, relative)), a.turn)
        return Term(self._step(operation, self._straight(a), b))

    def _cost(self, term: Term) -> int:
        """Of having it straight: it is so, an earlier move made it so, or it needs a move."""
        if term.turn == STRAIGHT:
            return 0
        return 1 if (Operation.ADD, ZERO, term) in self.steps else 2

    def _straight(self, term: Term) -> Value:
        return term.value if term.turn == STRAIGHT else self._step(Operation.ADD, ZERO, term)

    def _step(self, operation: Operation, first: Value, second: Term) -> Step:
        step = Step(operation, first, *second)
        swapped = (operation, second.value, Term(first))
        if step.commutes and swapped in self.steps:
            return self.steps[swapped]
        return self.steps.setdefault((operation, first, second), step)


def _wanted_straight(description: Description) -> set[int]:
    """The nodes whose pending rotation some user could not take along."""
    wanted = set(description.outputs)
    for index, node in reversed(list(enumerate(description.nodes))):
        passes_it_on = node.kind is Kind.XOR and index not in wanted
        if node.kind is not Kind.ROTATE_LEFT and not passes_it_on:
            wanted.update(node.operands[:1])
    return wanted


def _bind(steps: list[Step], results: list[Step], max_residents: int) -> Lowered:
    """Give every input and constant a way in: the data port, a load, or a place in memory."""
    uses = Counter(value for step in steps for value in (step.first, step.second))
    # Keeping one of these in memory saves an instruction, and any other only a data word.
    loaded = Counter(
        step.first for step in steps if not (step.commutes and isinstance(step.second, Step))
    ) + Counter(step.second for step in steps if isinstance(step.first, Input) and step.commutes)
    constants = [v for v in uses if isinstance(v, Constant) and v != ZERO]
    worthwhile = [constant for constant in constants if loaded[constant] or uses[constant] > 1]
    residents = sorted(worthwhile, key=lambda c: (-loaded[c], -uses[c]))[:max_residents]

    bound: list[Step] = []
    loads: dict[Value, Step] = {}

    def arrives(value: Value) -> bool:
        """It can come from the data port just as its step runs."""
        if isinstance(value, Constant):
            return value not in residents
        return isinstance(value, Input) and uses[value] == 1

    def in_memory(value: Value) -> Value:
        if isinstance(value, Step) or value == ZERO or value in residents:
            return value
        # A constant can arrive again, so it is not kept waiting in memory.
        if isinstance(value, Constant) or value not in loads:
            loads[value] = Step(Operation.ADD, ZERO, value)
            bound.append(loads[value])
        return loads[value]

    for step in steps:
        if step.commutes and step.first != ZERO and arrives(step.first) > arrives(step.second):
            step.first, step.second = step.second, step.first
        step.first = in_memory(step.first)
        if step.turn != STRAIGHT or not arrives(step.second):
            step.second = in_memory(step.second)
        bound.append(step)
    return Lowered(bound, results, residents)
