"""The driver for hash cores with word-serial ports (docs/cores/hash-interface.md)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from driver import Case, Cycles, Driver, Exchange, hex_field
from link import Beat, Link, Pace, Trace, WrongAnswerError
from words import to_words

WARM_UP_BLOCKS = 2
TIMED_BLOCKS = 4


@dataclass(frozen=True)
class Block:
    data: bytes
    side: Beat = field(default_factory=dict)
    """A value for each in_* port that travels beside the block."""


def split(padded: bytes, block_bytes: int) -> list[Block]:
    return [Block(padded[at : at + block_bytes]) for at in range(0, len(padded), block_bytes)]


@dataclass
class HashDriver(Driver):
    """`pad` and `model` take the message, and then the fields of `extra_fields` in order."""

    word_bytes: int
    block_bytes: int
    digest_bytes: int
    pad: Callable[..., Iterable[Block]]
    model: Callable[..., bytes]
    extra_fields: Mapping[str, int] = field(default_factory=dict)
    """The size in bytes of each further input of a case, such as a salt."""
    overlaps: bool = True
    """False for a core that does no work while it takes a block or gives a digest."""
    buffered: bool = True
    """False for a core that takes no message until the last one's digest has left."""
    cases_a_pace: int = 2

    def random_case(self, random: Random) -> Case:
        return self._case(random.randrange(2 * self.block_bytes), random)

    def exchange(self, case: Case, random: Random) -> Exchange:
        extras = [hex_field(case, name, size) for name, size in self.extra_fields.items()]
        blocks = list(self.pad(hex_field(case, "message"), *extras))
        beats = [
            {"in_data": word, "in_last": int(number == len(blocks)), **block.side}
            for number, block in enumerate(blocks, start=1)
            for word in to_words(block.data, self.word_bytes)
        ]
        digest = to_words(hex_field(case, "digest", self.digest_bytes), self.word_bytes)
        return Exchange(beats, digest, busy_after=len(beats) // len(blocks))

    async def count_cycles(self, link: Link, random: Random) -> Cycles:
        def message(length: int) -> Exchange:
            return self.exchange(self._case(length, random), random)

        # A block can enter only as an earlier one makes room, so they enter at the core's pace.
        long = message((WARM_UP_BLOCKS + TIMED_BLOCKS) * self.block_bytes + 1)
        words = long.busy_after
        entered = (await self._run(link, [long])).accepted_at[WARM_UP_BLOCKS * words :]
        period = (entered[TIMED_BLOCKS * words] - entered[0]) / TIMED_BLOCKS
        transfers = 0 if self.overlaps else words

        empty = message(0)
        left = (await self._run(link, [empty, empty])).delivered_at
        one_block = left[len(empty.expected)] - left[0]

        await self._check_waits(link, message(self.block_bytes + 1), empty, one_block)
        return Cycles(
            cycles_per_block=period - transfers,
            latency_cycles=round(period - transfers),
            io_cycles=transfers,
            streams=1,
            one_block_cycles=one_block if one_block > period else None,
        )

    def _case(self, length: int, random: Random) -> Case:
        sizes = {"message": length, **self.extra_fields}
        inputs = {name: random.randbytes(size) for name, size in sizes.items()}
        fields = inputs | {"digest": self.model(*inputs.values())}
        return {name: value.hex() for name, value in fields.items()}

    async def _run(self, link: Link, messages: Sequence[Exchange], sent: int = 0) -> Trace:
        """Send all but the first `sent` beats at full pace, and check the digests."""
        beats = [beat for message in messages for beat in message.beats]
        expected = [word for message in messages for word in message.expected]
        trace = await link.run(beats[sent:], len(expected), Pace())
        if mismatch := self.mismatch(Exchange(beats, expected), trace.outputs):
            raise WrongAnswerError(f"A timed message gave a wrong answer: {mismatch}.")
        return trace

    async def _check_waits(self, link: Link, first: Exchange, second: Exchange, pause: int) -> None:
        """Leave the core short of a block, and then of room for a digest.

        The bench's random gaps are too short for that: the buffers hide them.
        """
        messages = [first, second] if self.overlaps and self.buffered else [first]
        beats = [beat for message in messages for beat in message.beats]
        await link.run(beats[: first.busy_after], 0, Pace(take=0))
        await link.idle(pause + 2)
        await link.run(beats[first.busy_after :], 0, Pace(take=0))
        await link.idle(2 * pause + 2)
        await self._run(link, messages, sent=len(beats))
