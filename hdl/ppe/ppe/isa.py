"""The instruction set: its encoding, its text, and the distances that a program must keep."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Self

from ppe.errors import ProgramError

WORD_BITS = 64
WORD_BYTES = 8
INSTRUCTION_BYTES = 5
LANE_BITS = (16, 32, 64)
MEMORY_WORDS = 64
# An instruction may read a word this many instructions after the one that wrote it.
PORT_A_DISTANCE = 3
PORT_B_DISTANCE = 5


class Operation(IntEnum):
    HOLD = 0
    ADD = 1
    SUBTRACT = 2
    XOR = 3


class First(IntEnum):
    """The ALU's first operand."""

    PORT_A = 0
    ACCUMULATOR = 1
    ZERO = 2


class Second(IntEnum):
    """The ALU's second operand: what the rotator makes of port B, or the next data word."""

    ROTATE_LEFT = 0
    SHIFT_LEFT = 1
    SHIFT_RIGHT = 2
    INPUT = 3


# Each field's bits and type, from bit 0 upwards.
FIELDS: dict[str, tuple[int, type]] = {
    "address_b": (6, int),
    "address_a": (6, int),
    "address_w": (6, int),
    "amount": (6, int),
    "second": (2, Second),
    "lanes": (2, int),
    "operation": (2, Operation),
    "first": (2, First),
    "writes": (1, bool),
    "outputs": (1, bool),
}
SIGNS = {Operation.ADD: "+", Operation.SUBTRACT: "-", Operation.XOR: "^"}


@dataclass(frozen=True)
class Instruction:
    """accumulator ← first (operation) second; then it may be written to memory, and output."""

    operation: Operation = Operation.HOLD
    lanes: int = 0
    """An index into LANE_BITS."""
    first: First = First.PORT_A
    address_a: int = 0
    second: Second = Second.ROTATE_LEFT
    address_b: int = 0
    amount: int = 0
    """The rotator only turns left, so a right shift by n has the lane's bits less n."""
    writes: bool = False
    address_w: int = 0
    outputs: bool = False

    @property
    def bits(self) -> int:
        return LANE_BITS[self.lanes]

    def encode(self) -> int:
        code = 0
        for name, (bits, _) in reversed(FIELDS.items()):
            code = code << bits | getattr(self, name)
        return code

    @classmethod
    def decode(cls, code: int) -> Self:
        fields: dict[str, Any] = {}
        rest = code
        for name, (bits, _) in FIELDS.items():
            rest, fields[name] = divmod(rest, 1 << bits)
        if (
            rest
            or fields["first"] >= len(First)
            or fields["lanes"] >= len(LANE_BITS)
            or fields["amount"] >= LANE_BITS[fields["lanes"]]
        ):
            raise ProgramError(f"{code:010x} is not an instruction")
        return cls(**{name: kind(fields[name]) for name, (_, kind) in FIELDS.items()})

    def __str__(self) -> str:
        """The disassembly, such as `2x32  m7, out = acc ^ (m3 <<< 12)`."""
        places = [f"m{self.address_w}"] * self.writes + ["out"] * self.outputs
        if self.operation is Operation.HOLD:
            text = f"{', '.join(places)} = acc" if places else "wait"
            return f"      {text}{', drop in' if self.second is Second.INPUT else ''}"
        first = {First.PORT_A: f"m{self.address_a}", First.ACCUMULATOR: "acc", First.ZERO: "0"}
        word = f"m{self.address_b}"
        second = {
            Second.ROTATE_LEFT: f"({word} <<< {self.amount})" if self.amount else word,
            Second.SHIFT_LEFT: f"({word} << {self.amount})",
            Second.SHIFT_RIGHT: f"({word} >> {self.bits - self.amount})",
            Second.INPUT: "in",
        }
        return (
            f"{WORD_BITS // self.bits}x{self.bits}  {', '.join(places) or 'acc'} = "
            f"{first[self.first]} {SIGNS[self.operation]} {second[self.second]}"
        )
