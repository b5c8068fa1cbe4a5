"""The bench's driver for the compact coprocessors, whose host writes, runs and reads."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

from compact_layout import BANK_WORDS, Command, Entry
from driver import Case, Cycles, Driver, Exchange
from link import Beat, Link, Pace


@dataclass
class Script:
    """What the host does for one message: a command, an address and a word at a time."""

    steps: list[tuple[Command, int, int]] = field(default_factory=list)

    def write(self, address: int, words: Iterable[int]) -> None:
        self.steps += [(Command.WRITE, at, word) for at, word in enumerate(words, address)]

    def run(self, entry: Entry = Entry.BLOCK) -> None:
        self.steps.append((Command.RUN, entry, 0))

    def expect(self, address: int, words: Iterable[int]) -> None:
        self.steps += [(Command.READ, at, word) for at, word in enumerate(words, address)]

    @property
    def blocks(self) -> int:
        return sum(step[:2] == (Command.RUN, Entry.BLOCK) for step in self.steps)


class CoprocessorDriver(Driver):
    cases_a_pace = 1
    bank: int
    lanes = 1
    """Messages side by side in a word, 32 bits each."""
    finishing_blocks = 0
    """Runs of the block program after a message's last block."""

    @abstractmethod
    def case_of(self, blocks: int, random: Random) -> Case:
        """A random case with this many blocks."""

    @abstractmethod
    def script(self, case: Case) -> Script: ...

    def random_case(self, random: Random) -> Case:
        return self.case_of(random.randint(1, 2), random)

    def exchange(self, case: Case, random: Random) -> Exchange:
        """Any other lane gets a random message of the same length, and the case a random lane."""
        scripts = [self.script(case)]
        blocks = scripts[0].blocks - self.finishing_blocks
        scripts += [self.script(self.case_of(blocks, random)) for _ in range(self.lanes - 1)]
        random.shuffle(scripts)

        beats, expected = [], []
        for steps in zip(*(script.steps for script in scripts), strict=True):
            command, address, _ = steps[0]
            word = sum(lane_word << 32 * lane for lane, (*_, lane_word) in enumerate(steps))
            data = word if command is Command.WRITE else random.getrandbits(8 * self.word_bytes)
            address += self.bank * BANK_WORDS
            beats.append({"in_command": int(command), "in_address": address, "in_data": data})
            expected += [word] if command is Command.READ else []
        return Exchange(beats, expected, busy_after=_block_runs(beats)[0] + 1)

    async def count_cycles(self, link: Link, random: Random) -> Cycles:
        exchange = self.exchange(self.case_of(3 - self.finishing_blocks, random), random)
        accepted = (await link.run(exchange.beats, len(exchange.expected), Pace())).accepted_at
        first, second, last = _block_runs(exchange.beats)

        def busy(run: int) -> int:
            return accepted[run + 1] - accepted[run]

        return Cycles(
            cycles_per_block=busy(first) / self.lanes,
            latency_cycles=busy(first),
            io_cycles=(accepted[second] - accepted[first + 1]) / self.lanes,
            streams=self.lanes,
            one_block_cycles=busy(second) + busy(last) if self.finishing_blocks else None,
        )


def _block_runs(beats: Sequence[Beat]) -> list[int]:
    return [
        index
        for index, beat in enumerate(beats)
        if (beat["in_command"], beat["in_address"] % BANK_WORDS) == (Command.RUN, Entry.BLOCK)
    ]
