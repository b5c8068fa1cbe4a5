"""The bench's driver for the bundled programs, which it compiles."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from driver import Case, Cycles, Driver, Exchange, Setup
from link import Link
from ppe import cases
from ppe.compiler import compile_description
from ppe.program import Block
from ppe.programs import BUNDLED
from ppe_host import MAX_LEAD, Host, beats_of, until_output
from ppe_modes import Mode, mode_of
from ppe_program_driver import ProgramDriver


@dataclass(frozen=True)
class Calls(Exchange):
    case: Case = field(default_factory=dict)
    places: Sequence[int] = ()
    """Which block of the exchange each call of the mode became."""


class BundledDriver(Host):
    """The bench sends transfers that are fixed beforehand, so a first pass of the mode over the
    reference model lists the calls. A second pass, over what the RTL returned for them, must
    then give the case's answer.
    """

    def __init__(self, mode: Mode) -> None:
        self._mode = mode
        self._program = compile_description(BUNDLED[mode.program]())
        self.setup = self._program.setup.instructions
        self.body = self._program.body.instructions

    def random_case(self, random: Random) -> Case:
        inputs = self._mode.inputs(random, blocks=1)
        return inputs | self._mode.answer(inputs, self._mode.model)

    def exchange(self, case: Case, random: Random) -> Exchange:
        """Lanes that the calls leave empty get random blocks, in random places."""
        mode, calls = self._mode, self._calls(case)
        for name in mode.answer(case, mode.model):
            mode.expected(case, name)  # refuses a case with no usable answer
        count = len(calls) + -len(calls) % self.lanes
        blocks: list[Block] = [
            [random.getrandbits(mode.bits) for _ in calls[0]] for _ in range(count)
        ]
        places = sorted(random.sample(range(count), len(calls)))
        for place, call in zip(places, calls, strict=True):
            blocks[place] = call
        return Calls(
            beats_of(*self._program.stream(blocks), lead=random.randint(1, MAX_LEAD)),
            self._program.output_words([mode.model(block) for block in blocks]),
            busy_after=until_output([*self.setup, *self.body]),
            case=case,
            places=places,
        )

    def mismatch(self, exchange: Exchange, outputs: Sequence[int]) -> str | None:
        assert isinstance(exchange, Calls)
        blocks = self._program.blocks(outputs)
        returned = (blocks[place] for place in exchange.places)
        for name, got in self._mode.answer(exchange.case, lambda _: next(returned)).items():
            if got != (expected := self._mode.expected(exchange.case, name)):
                return f"expected {name} {expected}, got {got}"
        return super().mismatch(exchange, outputs)

    async def count_cycles(self, link: Link, random: Random) -> Cycles:
        if not self._mode.chained:
            return await super().count_cycles(link, random)
        # Nothing of a call is sent, not even its instructions, until the last one has returned.
        one, two = (len(self._calls(self._mode.inputs(random, blocks))) for blocks in (1, 2))
        traces = await self.timed(link, random, [1] * (two + 1))
        started = [trace.accepted_at[0] for trace in traces]
        return Cycles(
            cycles_per_block=(started[two] - started[one]) / self.lanes,
            latency_cycles=started[two] - started[one],
            io_cycles=0,
            streams=self.lanes,
            one_block_cycles=started[one] - started[0],
        )

    def _calls(self, case: Case) -> list[Block]:
        calls: list[Block] = []

        def recorded(block: Block) -> Block:
            if len(calls) % self.lanes == 0:
                self.allow(len(self.body))
            calls.append(block)
            return self._mode.model(block)

        self._mode.answer(case, recorded)
        return calls


def create(setup: Setup) -> Driver:
    if setup.algorithm == cases.ALGORITHM:
        return ProgramDriver()
    return BundledDriver(mode_of(setup.algorithm))
