"""Drives a core's valid/ready ports, and holds the core to the convention (docs/cores.md)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from cocotb.triggers import Timer

Beat = Mapping[str, int]
"""One transfer into the core: a value for each of its in_* ports."""

PATIENCE_CYCLES = 20_000


class WrongAnswerError(Exception):
    pass


@dataclass(frozen=True)
class Pace:
    """The chance, each cycle, that the host starts to offer a beat, and that it takes one."""

    offer: float = 1
    take: float = 1
    waits_for_valid: bool = False


@dataclass
class Trace:
    outputs: list[int] = field(default_factory=list)
    accepted_at: list[int] = field(default_factory=list)
    delivered_at: list[int] = field(default_factory=list)


class Link:
    def __init__(self, dut: Any, clock: str, random: Random) -> None:
        self._dut = dut
        self._clock = dut[clock]
        self._random = random
        self._half_cycle = Timer(1, "step")

    async def reset(self) -> None:
        """One cycle of reset must be enough, whatever the core was doing."""
        self._dut.rst.value = 1
        self._dut.in_valid.value = 0
        self._dut.out_ready.value = 0
        await self._settle()
        await self._rise()
        self._dut.rst.value = 0

    async def run(self, beats: Sequence[Beat], outputs: int, pace: Pace) -> Trace:
        """Go on until every beat is in and that many outputs are out."""
        dut, chance, trace = self._dut, self._random.random, Trace()
        offering, stalled, cycle, last_transfer = False, None, 0, 0
        while (sent := len(trace.accepted_at)) < len(beats) or len(trace.outputs) < outputs:
            if not offering:
                offering = sent < len(beats) and chance() < pace.offer
                dut.in_valid.value = int(offering)
                if offering:
                    self._drive(beats[sent])
                elif beats and cycle <= last_transfer + 1:
                    # The core may rely on its inputs only in the cycle that it accepts them.
                    self._drive({p: self._random.getrandbits(len(dut[p])) for p in beats[0]})
            taking = chance() < pace.take and (stalled is not None or not pace.waits_for_valid)
            dut.out_ready.value = int(taking)
            await self._settle()

            output = self._read("out_data") if self._read("out_valid") else None
            if stalled is not None and output != stalled:
                raise WrongAnswerError(
                    "The core changed or withdrew an output before it was taken."
                )
            stalled = None if taking else output
            if output is not None and taking:
                if len(trace.outputs) == outputs:
                    raise WrongAnswerError("The core gave an output that no input called for.")
                trace.outputs.append(output)
                trace.delivered_at.append(last_transfer := cycle)
            if offering and self._read("in_ready"):
                trace.accepted_at.append(last_transfer := cycle)
                offering = False
            if cycle - last_transfer > PATIENCE_CYCLES:
                raise WrongAnswerError(f"The core made no transfer for {PATIENCE_CYCLES} cycles.")
            await self._rise()
            cycle += 1
        return trace

    async def expect_silence(self, cycles: int) -> None:
        self._dut.in_valid.value = 0
        self._dut.out_ready.value = 1
        for _ in range(cycles):
            await self._settle()
            if self._read("out_valid"):
                raise WrongAnswerError("The core gave an output that no input called for.")
            await self._rise()

    def _drive(self, beat: Beat) -> None:
        for port, value in beat.items():
            self._dut[port].value = value

    def _read(self, port: str) -> int:
        try:
            return int(self._dut[port].value)
        except ValueError:
            raise WrongAnswerError(f"The core drives X or Z on {port}.") from None

    async def _settle(self) -> None:
        self._clock.value = 0
        await self._half_cycle

    async def _rise(self) -> None:
        self._clock.value = 1
        await self._half_cycle
