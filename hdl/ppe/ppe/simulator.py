"""The instruction-level simulator. It refuses whatever the hardware leaves undefined."""

from collections.abc import Iterable

from words import rotate_left

from ppe.errors import ProgramError
from ppe.isa import (
    PORT_A_DISTANCE,
    PORT_B_DISTANCE,
    WORD_BITS,
    First,
    Instruction,
    Operation,
    Second,
)


def pack(lanes: Iterable[int], bits: int) -> int:
    return sum(lane << bits * number for number, lane in enumerate(lanes))


def unpack(word: int, bits: int) -> list[int]:
    return [(word >> at) % 2**bits for at in range(0, WORD_BITS, bits)]


def simulate(instructions: Iterable[Instruction], data: Iterable[int]) -> list[int]:
    """The words that the instructions output, from a reset, given every data word they take."""
    machine = _Machine(data)
    for instruction in instructions:
        try:
            machine.execute(instruction)
        except ProgramError as error:
            text = " ".join(str(instruction).split())
            raise ProgramError(f"instruction {machine.cycle} ({text}) {error}") from None
    if next(machine.data, None) is not None:
        raise ProgramError("there are more data words than the instructions take")
    return machine.outputs


class _Machine:
    def __init__(self, data: Iterable[int]) -> None:
        self.data = iter(data)
        self.outputs: list[int] = []
        self.cycle = 0
        self._accumulator: int | None = None
        self._memory: dict[int, int] = {}
        self._written_at: dict[int, int] = {}

    def execute(self, instruction: Instruction) -> None:
        taken = self._take() if instruction.second is Second.INPUT else None
        if instruction.operation is not Operation.HOLD:
            bits = instruction.bits
            first = unpack(self._first(instruction), bits)
            second = self._turned(instruction) if taken is None else unpack(taken, bits)
            results = (
                {Operation.ADD: a + b, Operation.SUBTRACT: a - b, Operation.XOR: a ^ b}
                for a, b in zip(first, second, strict=True)
            )
            self._accumulator = pack((r[instruction.operation] % 2**bits for r in results), bits)
        if instruction.writes:
            self._memory[instruction.address_w] = self._accumulated()
            self._written_at[instruction.address_w] = self.cycle
        if instruction.outputs:
            self.outputs.append(self._accumulated())
        self.cycle += 1

    def _first(self, instruction: Instruction) -> int:
        if instruction.first is First.PORT_A:
            return self._read(instruction.address_a, PORT_A_DISTANCE)
        return self._accumulated() if instruction.first is First.ACCUMULATOR else 0

    def _turned(self, instruction: Instruction) -> list[int]:
        bits, amount = instruction.bits, instruction.amount
        lanes = unpack(self._read(instruction.address_b, PORT_B_DISTANCE), bits)
        if instruction.second is Second.SHIFT_LEFT:
            return [(lane << amount) % 2**bits for lane in lanes]
        if instruction.second is Second.SHIFT_RIGHT:
            return [lane >> (bits - amount) for lane in lanes]
        return [rotate_left(lane, amount, bits) for lane in lanes]

    def _take(self) -> int:
        if (word := next(self.data, None)) is None:
            raise ProgramError("takes a data word, and there is none left")
        return word

    def _accumulated(self) -> int:
        if self._accumulator is None:
            raise ProgramError("reads the accumulator, which holds nothing yet")
        return self._accumulator

    def _read(self, address: int, distance: int) -> int:
        if address not in self._memory:
            raise ProgramError(f"reads m{address}, which nothing has written")
        if (since := self.cycle - self._written_at[address]) < distance:
            raise ProgramError(
                f"reads m{address} at a distance of {since} from its write, "
                f"and that port needs {distance}"
            )
        return self._memory[address]
