"""The host's side of blake-serial (docs/cores/blake-serial.md)."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import cocotb
from blake_model import BLAKE, SIGMA
from cocotb.triggers import RisingEdge
from driver import Case, Cycles, Driver, Exchange, Setup, hex_field
from link import Link, Pace, WrongAnswerError
from words import to_bytes, to_words

MODEL = BLAKE["blake-32"]
BLOCK_BYTES, SALT_BYTES, DIGEST_WORDS, COUNTER_WORDS = 64, 16, 8, 2
TIMED_BLOCKS = 2


@dataclass
class SerialDriver(Driver):
    reduced: bool
    word_bytes = 4
    cases_a_pace = 1

    def runs(self, case: Case) -> bool:
        return not (self.reduced and any(hex_field(case, "salt", SALT_BYTES)))

    def random_case(self, random: Random) -> Case:
        # Two blocks once padded, so that every pace meets the step from one block to the next.
        return self._case(random.randrange(BLOCK_BYTES - 8, 2 * BLOCK_BYTES - 8), random)

    def exchange(self, case: Case, random: Random) -> Exchange:
        salt = hex_field(case, "salt", SALT_BYTES)
        beats = [{"in_data": word, "in_last": 0} for word in to_words(salt, 4) if not self.reduced]
        header = len(beats) + COUNTER_WORDS
        for words, counter in MODEL.blocks(hex_field(case, "message")):
            data = to_bytes([*counter, *(words[number] for number in self._order)], 4, "big")
            beats += [{"in_data": word, "in_last": 0} for word in to_words(data, 4)]
        beats[-1]["in_last"] = 1
        digest = to_words(hex_field(case, "digest", MODEL.digest_bytes), 4)
        return Exchange(beats, digest, busy_after=header + len(self._order))

    async def count_cycles(self, link: Link, random: Random) -> Cycles:
        short, long = (
            self.exchange(self._case(blocks * BLOCK_BYTES, random), random)
            for blocks in (0, TIMED_BLOCKS)
        )
        await self._check_word_numbers(link, short)
        ends = await self._digest_times(link, [short, short, long])
        one_block = ends[1] - ends[0]
        period = (ends[2] - ends[1] - one_block) / TIMED_BLOCKS
        return Cycles(period, round(period), io_cycles=0, streams=1, one_block_cycles=one_block)

    @property
    def _order(self) -> Sequence[int]:
        """The words of a block as the core takes them: once, or whenever a round needs one."""
        return [number for sigma in SIGMA for number in sigma] if self.reduced else range(16)

    def _case(self, length: int, random: Random) -> Case:
        message = random.randbytes(length)
        salt = bytes(SALT_BYTES) if self.reduced else random.randbytes(SALT_BYTES)
        fields = {"message": message, "salt": salt, "digest": MODEL.digest(message, salt)}
        return {name: value.hex() for name, value in fields.items()}

    async def _digest_times(self, link: Link, messages: Sequence[Exchange]) -> list[int]:
        beats = [beat for message in messages for beat in message.beats]
        expected = [word for message in messages for word in message.expected]
        trace = await link.run(beats, len(expected), Pace())
        if mismatch := self.mismatch(Exchange(beats, expected), trace.outputs):
            raise WrongAnswerError(f"A timed message gave a wrong answer: {mismatch}.")
        return trace.delivered_at[::DIGEST_WORDS]

    async def _check_word_numbers(self, link: Link, one_block: Exchange) -> None:
        """A host with the message in a memory of its own uses word_number as the address."""
        dut: Any = cocotb.top
        asked = []

        async def watch() -> None:
            while True:
                await RisingEdge(dut.clk)
                if dut.in_valid.value and dut.in_ready.value:
                    asked.append(int(dut.word_number.value))

        watcher = cocotb.start_soon(watch())
        await self._digest_times(link, [one_block])
        watcher.cancel()
        if asked[-len(self._order) :] != list(self._order):
            raise WrongAnswerError("word_number did not name the words that the core took.")


def create(setup: Setup) -> SerialDriver:
    return SerialDriver(reduced=bool(setup.parameters["REDUCED"]))
