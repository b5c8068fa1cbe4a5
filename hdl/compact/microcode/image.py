"""Turns a variant's programs into the bits of its memories and of the sequencer's two tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from compact_layout import BANK_WORDS

from microcode.packing import JUMP_WORDS, MEMORY_WORDS, pack
from microcode.timeline import Timeline

JUMP_BIT = 31
PROGRAM_BITS = 4


@dataclass(frozen=True)
class Signal:
    name: str
    bits: int = 1
    lead: int = 1
    """How many cycles before its use it must leave the instruction memory."""
    idle: int = 0


@dataclass(frozen=True)
class Machine:
    """The signals, lowest bit first. Operands are stored as they are, and controls compressed."""

    operands: Sequence[Signal]
    controls: Sequence[Signal]

    def words(self, timeline: Timeline) -> list[tuple[int, int]]:
        leads = {signal.name: signal.lead for signal in (*self.operands, *self.controls)}
        fetches = [cycle - leads[name] for cycle, now in timeline.signals.items() for name in now]

        def bits(signals: Sequence[Signal], cycle: int) -> int:
            values = [timeline.signals.get(cycle + s.lead, {}).get(s.name, s.idle) for s in signals]
            return join(values, [signal.bits for signal in signals])

        return [
            (bits(self.operands, cycle), bits(self.controls, cycle))
            for cycle in range(min(fetches), max(fetches) + 1)
        ]


@dataclass
class Image:
    parameters: Mapping[str, int]
    width: int
    programs: dict[tuple[int, int], Timeline] = field(default_factory=dict)
    """By bank and entry."""
    registers: list[int] = field(default_factory=lambda: [0] * MEMORY_WORDS)

    def preset(self, bank: int, address: int, words: Iterable[int]) -> None:
        for place, word in enumerate(words, bank * BANK_WORDS + address):
            self.registers[place] = word


@dataclass(frozen=True)
class Assembled:
    code: list[int]
    patterns: list[int]
    """The combinations of control bits that occur. A word holds its index here."""
    targets: dict[int, list[int]]
    """By program number."""


def assemble(image: Image, machine: Machine) -> Assembled:
    programs = {2 * bank + entry: machine.words(t) for (bank, entry), t in image.programs.items()}
    numbers = sorted(programs, key=lambda number: -len(programs[number]))
    packed = pack([programs[number] for number in numbers])
    patterns = sorted({controls for _, controls in packed.words})
    operand_bits = width(machine.operands)
    assert len(patterns) <= 1 << (JUMP_BIT - operand_bits)
    code = [
        operands
        | patterns.index(controls) << operand_bits
        | (i + JUMP_WORDS in packed.ends) << JUMP_BIT
        for i, (operands, controls) in enumerate(packed.words)
    ]
    return Assembled(
        code, patterns, {number: packed.targets(i) for i, number in enumerate(numbers)}
    )


def width(signals: Iterable[Signal]) -> int:
    return sum(signal.bits for signal in signals)


def join(values: Sequence[int], widths: Sequence[int]) -> int:
    """The first value in the lowest bits."""
    joined = 0
    for value, bits in zip(reversed(values), reversed(widths), strict=True):
        assert 0 <= value < 1 << bits
        joined = joined << bits | value
    return joined


def sliced(words: Sequence[int], word_bits: int) -> int:
    """As block_ram.sv takes its content."""
    padded = [*words, *[0] * (MEMORY_WORDS - len(words))]
    halves = [word >> low & 0xFFFF for low in range(0, word_bits, 16) for word in padded]
    return join(halves, [16] * len(halves))


def truth_tables(entries: Mapping[int, int], inputs: int, outputs: int) -> int:
    """One table for each output bit. Entries that are never read are chosen to save logic."""
    columns = [
        _fill([entries[i] >> bit & 1 if i in entries else None for i in range(1 << inputs)])
        for bit in range(outputs)
    ]
    flat = [value for column in columns for value in column]
    return join(flat, [1] * len(flat))


def _fill(table: Sequence[int | None]) -> list[int]:
    """Wherever the two halves do not disagree, make them equal: one input fewer then matters."""
    if len(table) == 1:
        return [table[0] or 0]
    low, high = table[: len(table) // 2], table[len(table) // 2 :]
    if all(None in pair or pair[0] == pair[1] for pair in zip(low, high, strict=True)):
        return 2 * _fill([b if a is None else a for a, b in zip(low, high, strict=True)])
    return _fill(low) + _fill(high)
