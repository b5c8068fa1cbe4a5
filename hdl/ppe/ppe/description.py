"""The language: Python's operators on words record a graph, which can be evaluated as it is."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NoReturn

from words import rotate_left

from ppe.errors import ProgramError
from ppe.isa import LANE_BITS

MAX_NODES = 50_000


class Kind(Enum):
    INPUT = auto()
    CONSTANT = auto()
    ADD = auto()
    SUBTRACT = auto()
    XOR = auto()
    ROTATE_LEFT = auto()
    SHIFT_LEFT = auto()
    SHIFT_RIGHT = auto()


@dataclass(frozen=True)
class Node:
    kind: Kind
    operands: tuple[int, ...] = ()
    """Indices of earlier nodes."""
    number: int = 0
    """Which input, the constant's value, or the distance of a rotation or shift."""

    def value(self, operands: Sequence[int], bits: int) -> int:
        """Of any node but an input."""
        match self.kind, *operands:
            case Kind.ADD, int(a), int(b):
                result = a + b
            case Kind.SUBTRACT, int(a), int(b):
                result = a - b
            case Kind.XOR, int(a), int(b):
                result = a ^ b
            case Kind.ROTATE_LEFT, int(a):
                result = rotate_left(a, self.number, bits)
            case Kind.SHIFT_LEFT, int(a):
                result = a << self.number
            case Kind.SHIFT_RIGHT, int(a):
                result = a >> self.number
            case _:
                result = self.number
        return result & ((1 << bits) - 1)


class Description:
    """A function from input words to output words, all of `bits` bits."""

    def __init__(self, bits: int) -> None:
        if not isinstance(bits, int) or bits not in LANE_BITS:
            raise ProgramError(f"The machine has words of 16, 32 or 64 bits, not {bits!r}.")
        self.bits = bits
        self.nodes: list[Node] = []
        self.input_count = 0
        self.outputs: list[int] = []

    def input(self) -> "Word":
        self.input_count += 1
        return self.record(Kind.INPUT, number=self.input_count - 1)

    def inputs(self, count: int) -> list["Word"]:
        return [self.input() for _ in range(count)]

    def constant(self, value: int) -> "Word":
        """Needed only to rotate or shift one: elsewhere an int will do."""
        if not isinstance(value, int):
            raise ProgramError(f"Expected a word or an int, not a {type(value).__name__}.")
        if not -(2**self.bits) <= value < 2**self.bits:
            raise ProgramError(f"The constant {value:#x} does not fit in {self.bits} bits.")
        return self.record(Kind.CONSTANT, number=value % 2**self.bits)

    def output(self, *words: "Word | int | Iterable[Word | int]") -> None:
        for given in words:
            for word in given if isinstance(given, Iterable) else [given]:
                self.outputs.append(self._node(word))

    def evaluate(self, inputs: Sequence[int]) -> list[int]:
        values: list[int] = []
        for node in self.nodes:
            if node.kind is Kind.INPUT:
                values.append(inputs[node.number])
            else:
                values.append(node.value([values[at] for at in node.operands], self.bits))
        return [values[at] for at in self.outputs]

    def record(self, kind: Kind, *operands: "Word | int", number: int = 0) -> "Word":
        node = Node(kind, tuple(map(self._node, operands)), number)
        if len(self.nodes) >= MAX_NODES:
            raise ProgramError(f"A description may have {MAX_NODES:,} words, and this has more.")
        self.nodes.append(node)
        return Word(self, len(self.nodes) - 1)

    def _node(self, word: "Word | int") -> int:
        if not isinstance(word, Word):
            return self.constant(word).node
        if word.description is not self:
            raise ProgramError("This word belongs to another description.")
        return word.node


def _lacks(what: str) -> Callable[..., NoReturn]:
    def refuse(*_: object) -> NoReturn:
        raise ProgramError(
            f"The machine has no {what}. It has +, -, ^, ~, and <<, >>, rotl and rotr by a "
            "constant."
        )

    return refuse


class Word:
    """A value that is known only when the program runs. Arithmetic wraps around."""

    def __init__(self, description: Description, node: int) -> None:
        self.description = description
        self.node = node

    def __add__(self, other: "Word | int") -> "Word":
        return self.description.record(Kind.ADD, self, other)

    def __sub__(self, other: "Word | int") -> "Word":
        return self.description.record(Kind.SUBTRACT, self, other)

    def __rsub__(self, other: int) -> "Word":
        return self.description.record(Kind.SUBTRACT, other, self)

    def __xor__(self, other: "Word | int") -> "Word":
        return self.description.record(Kind.XOR, self, other)

    __radd__ = __add__
    __rxor__ = __xor__

    def __neg__(self) -> "Word":
        return 0 - self

    def __invert__(self) -> "Word":
        return self ^ -1

    def __lshift__(self, by: int) -> "Word":
        return self._shifted(Kind.SHIFT_LEFT, by)

    def __rshift__(self, by: int) -> "Word":
        return self._shifted(Kind.SHIFT_RIGHT, by)

    def rotl(self, by: int) -> "Word":
        distance = _distance(by) % self.description.bits
        return self.description.record(Kind.ROTATE_LEFT, self, number=distance)

    def rotr(self, by: int) -> "Word":
        return self.rotl(-_distance(by))

    def _shifted(self, kind: Kind, by: int) -> "Word":
        if _distance(by) < 0:
            raise ProgramError(f"A shift cannot be by {by} bits.")
        return self.description.record(kind, self, number=min(by, self.description.bits))

    __and__ = __rand__ = _lacks("AND (words wrap around, so they need no mask)")
    __or__ = __ror__ = _lacks("OR")
    __mul__ = __rmul__ = __pow__ = __rpow__ = _lacks("multiplication")
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = _lacks("division")
    __mod__ = __rmod__ = _lacks("remainder (words wrap around by themselves)")
    __lt__ = __le__ = __gt__ = __ge__ = __eq__ = __ne__ = _lacks("comparison")
    __rlshift__ = __rrshift__ = _lacks("rotation or shift by a word")
    __bool__ = _lacks("branch on a word")
    __index__ = _lacks("look-up by a word")


def _distance(by: object) -> int:
    if isinstance(by, Word):
        _lacks("rotation or shift by a word")()
    if not isinstance(by, int):
        raise ProgramError(f"A distance is an int, not a {type(by).__name__}.")
    return by
