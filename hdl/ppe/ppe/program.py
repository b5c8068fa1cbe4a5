"""A compiled program, and how blocks become its data words and its outputs become blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ppe.isa import WORD_BITS, Instruction, Second
from ppe.lowering import Constant, Input
from ppe.simulator import pack, simulate, unpack

Block = Sequence[int]
"""The inputs, or the outputs, of one use of a description."""


@dataclass(frozen=True)
class Routine:
    instructions: list[Instruction]
    feed: list[Input | Constant]
    """What each data word is, in the order in which the instructions take them."""


@dataclass(frozen=True)
class Program:
    bits: int
    setup: Routine
    """Puts constants in memory. It runs once, before any number of runs of the body."""
    body: Routine
    """One run works on a block in each lane."""
    results: list[int]
    """For each output of the description, its place among the words that a run outputs."""
    memory_words: int

    @property
    def lanes(self) -> int:
        return WORD_BITS // self.bits

    @property
    def waits(self) -> int:
        """Cycles of the body in which no step could run."""
        return self.body.instructions.count(Instruction())

    @property
    def outputs_a_run(self) -> int:
        return max(self.results) + 1

    def stream(self, blocks: Sequence[Block]) -> tuple[list[Instruction], list[int]]:
        """The instructions and the data words that put any number of blocks through."""
        runs = self._runs(blocks)
        feeds = [(self.setup.feed, blocks), *((self.body.feed, run) for run in runs)]
        data = [self._word(source, run) for feed, run in feeds for source in feed]
        return self.setup.instructions + self.body.instructions * len(runs), data

    def output_words(self, answers: Sequence[Block]) -> list[int]:
        """What the machine outputs for blocks with these answers, if they fill every lane."""
        order = [self.results.index(place) for place in range(self.outputs_a_run)]
        return [self._word(Input(index), run) for run in self._runs(answers) for index in order]

    def blocks(self, outputs: Sequence[int]) -> list[Block]:
        """Of every lane of every run."""
        lanes = [unpack(word, self.bits) for word in outputs]
        return [
            [lanes[run + place][lane] for place in self.results]
            for run in range(0, len(outputs), self.outputs_a_run)
            for lane in range(self.lanes)
        ]

    def simulate(self, blocks: Sequence[Block]) -> list[Block]:
        return self.blocks(simulate(*self.stream(blocks)))[: len(blocks)]

    def listing(self) -> Iterator[str]:
        for name, routine in (("setup", self.setup), ("body", self.body)):
            yield f"{name}:"
            feed, sent = iter(routine.feed), 0
            for number, instruction in enumerate(routine.instructions):
                notes = [_note(next(feed))] if instruction.second is Second.INPUT else []
                if instruction.outputs:
                    notes += [f"output {i}" for i, at in enumerate(self.results) if at == sent]
                    sent += 1
                line = f"{number:5}  {instruction.encode():010x}  {instruction}"
                yield f"{line:56}; {', '.join(notes)}" if notes else line

    def _runs(self, blocks: Sequence[Block]) -> list[Sequence[Block]]:
        return [blocks[at : at + self.lanes] for at in range(0, len(blocks), self.lanes)]

    def _word(self, source: Input | Constant, run: Sequence[Block]) -> int:
        if isinstance(source, Constant):
            return pack([source.value] * self.lanes, self.bits)
        return pack((block[source.index] for block in run), self.bits)


def _note(source: Input | Constant) -> str:
    return f"input {source.index}" if isinstance(source, Input) else f"{source.value:#x}"
