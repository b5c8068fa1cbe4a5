"""What every driver of the processor does: stream instructions and data in, and time them."""

from collections.abc import Sequence
from functools import cache
from random import Random

from driver import BadVectorError, Case, Cycles, Driver, hex_field
from link import Beat, Link, Pace, Trace, WrongAnswerError
from ppe.isa import WORD_BITS, WORD_BYTES, Instruction, Operation, Second
from ppe.simulator import simulate

MAX_LEAD = 63
"""The most instructions by which the stream may be ahead of the one whose data it carries."""
MAX_STREAMED = 1_000_000
SETTLING_CYCLES = 8

Instructions = Sequence[Instruction]


def beats_of(instructions: Instructions, data: Sequence[int], lead: int = 1) -> list[Beat]:
    """Each data word travels `lead` transfers after the instruction that takes it."""
    beats = [*map(_carrying, instructions), *[_carrying(None)] * lead]
    for at, word in zip(takers(instructions), data, strict=True):
        beats[at + lead] = {**beats[at + lead], "in_has_data": 1, "in_data": word}
    return [beat for beat in beats if beat["in_has_instruction"] or beat["in_has_data"]]


@cache
def _carrying(instruction: Instruction | None) -> Beat:
    return {
        "in_has_instruction": int(instruction is not None),
        "in_instruction": instruction.encode() if instruction else 0,
        "in_has_data": 0,
        "in_data": 0,
    }


def takers(instructions: Instructions) -> list[int]:
    return [at for at, instruction in enumerate(instructions) if instruction.second is Second.INPUT]


def until_output(instructions: Instructions) -> int:
    """So many transfers go in even if the host takes no output."""
    return next(at for at, instruction in enumerate(instructions, 1) if instruction.outputs)


def random_data(instructions: Instructions, random: Random) -> list[int]:
    return [random.getrandbits(WORD_BITS) for _ in takers(instructions)]


def words_field(case: Case, name: str, size: int, count: int | None = None) -> list[int]:
    """A list of numbers of `size` bytes, each with its most significant digit first."""
    words = {key.strip().lower(): value for key, value in case.items()}.get(name)
    if not isinstance(words, list) or count not in (None, len(words)):
        raise BadVectorError(f"it needs {name!r} as a list of {count or 'hexadecimal'} words")
    return [int.from_bytes(hex_field({name: word}, name, size)) for word in words]


class Host(Driver):
    """Times `body`, once `setup` has run. The timed runs are checked against the simulator."""

    word_bytes = WORD_BYTES
    cases_a_pace = 1
    setup: Instructions = ()
    body: Instructions = ()
    _streamed = 0

    @property
    def lanes(self) -> int:
        """Blocks side by side: as many as the widest operation has lanes."""
        computing = (i.bits for i in self.body if i.operation is not Operation.HOLD)
        return WORD_BITS // max(computing, default=WORD_BITS)

    def allow(self, instructions: int) -> None:
        """Count work towards the limit, before it is laid out in memory."""
        self._streamed += instructions
        if self._streamed > MAX_STREAMED:
            raise BadVectorError(f"it takes the job past its {MAX_STREAMED:,} instructions")

    async def count_cycles(self, link: Link, random: Random) -> Cycles:
        alone, steady = await self.timed(link, random, [1, 3])
        left, a_run = steady.delivered_at, len(alone.outputs)
        return Cycles(
            cycles_per_block=(left[-1] - left[-1 - a_run]) / self.lanes,
            latency_cycles=alone.delivered_at[-1] - alone.accepted_at[0],
            io_cycles=0,
            streams=self.lanes,
        )

    async def timed(self, link: Link, random: Random, bursts: Sequence[int]) -> list[Trace]:
        """Each burst is so many runs of the body, and waits for the outputs of the one before."""
        parts = [self.setup, *([*self.body] * runs for runs in bursts)]
        data = [random_data(part, random) for part in parts]
        traces = []
        for part, words in zip(parts, data, strict=True):
            outputs = sum(instruction.outputs for instruction in part)
            traces.append(await link.run(beats_of(part, words), outputs, Pace()))
            if part is self.setup:
                await link.idle(SETTLING_CYCLES)
        expected = simulate((i for part in parts for i in part), (w for d in data for w in d))
        if [word for trace in traces for word in trace.outputs] != expected:
            raise WrongAnswerError("A timed run differs from the instruction-level simulator.")
        return traces[1:]
