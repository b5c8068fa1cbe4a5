"""Drives a core's valid/ready ports, and holds the core to the convention (docs/cores.md)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from cocotb.clock import Clock
from cocotb.simtime import get_sim_time
from cocotb.triggers import FallingEdge, First, Timer

Beat = Mapping[str, int]
"""One transfer into the core: a value for each of its in_* ports."""

PERIOD_STEPS = 4
PATIENCE_CYCLES = 20_000
QUIET_CYCLES = 24
DOZE_CYCLES = 2000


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
    """Inputs change on the falling edge, and outputs are read just before the rising one."""

    def __init__(self, dut: Any, clock: str, random: Random) -> None:
        self._dut = dut
        self._random = random
        self._next_cycle = FallingEdge(dut[clock])
        self._settled = Timer(1, "step")
        Clock(dut[clock], PERIOD_STEPS, "step", impl="gpi").start(start_high=False)

    async def reset(self) -> None:
        """One cycle of reset must be enough, whatever the core was doing."""
        self._drive({"rst": 1, "in_valid": 0, "out_ready": 0})
        await self._settled
        await self._next_cycle
        self._drive({"rst": 0})

    async def run(self, beats: Sequence[Beat], outputs: int, pace: Pace) -> Trace:
        """Go on until every beat is in and that many outputs are out."""
        dut, chance, trace = self._dut, self._random.random, Trace()
        offering, stalled, last_transfer = False, None, _cycle()
        while (sent := len(trace.accepted_at)) < len(beats) or len(trace.outputs) < outputs:
            cycle = _cycle()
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
            await self._settled

            output = self._read("out_data") if self._read("out_valid") else None
            if stalled is not None and output != stalled:
                raise WrongAnswerError("The core changed or withdrew an output that was not taken.")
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
            host_waits = output is None and (offering or sent == len(beats))
            if host_waits and cycle - last_transfer > QUIET_CYCLES:
                await self._doze(DOZE_CYCLES, dut.out_valid, dut.in_ready)
            await self._next_cycle
        return trace

    async def idle(self, cycles: int) -> None:
        """Offer nothing and take nothing."""
        self._drive({"in_valid": 0, "out_ready": 0})
        for _ in range(cycles):
            await self._next_cycle

    async def expect_silence(self, cycles: int) -> None:
        self._drive({"in_valid": 0, "out_ready": 1})
        end = _cycle() + cycles
        while _cycle() < end:
            await self._settled
            if self._read("out_valid"):
                raise WrongAnswerError("The core gave an output that no input called for.")
            await self._doze(end - _cycle(), self._dut.out_valid)
            await self._next_cycle

    async def _doze(self, cycles: int, *signals: Any) -> None:
        """Python is far slower than the simulator, so it sits out the cycles when nothing moves."""
        await First(Timer(cycles * PERIOD_STEPS, "step"), *(s.value_change for s in signals))

    def _drive(self, values: Mapping[str, int]) -> None:
        for port, value in values.items():
            self._dut[port].value = value

    def _read(self, port: str) -> int:
        try:
            return int(self._dut[port].value)
        except ValueError:
            raise WrongAnswerError(f"The core drives X or Z on {port}.") from None


def _cycle() -> int:
    return int(get_sim_time("step")) // PERIOD_STEPS
