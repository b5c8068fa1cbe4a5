"""From what a bench and its monitor printed to a verdict and cycles."""

import re
from bisect import bisect_right
from itertools import pairwise

from lutsweep.domain.figures import Simulated
from lutsweep.domain.jobs import Cause
from lutsweep.domain.uploads import BenchCheck
from lutsweep.reading.layout import as_uploaded
from lutsweep.reading.messages import MAX_MESSAGE
from lutsweep_worker.workspace import JobFailedError

MONITOR = "lutsweep_monitor"


def not_one_instance(check: BenchCheck, top: str, count: int) -> JobFailedError:
    message = f"{check.top} has {count} instances of {top}, and needs just one, plainly named."
    return JobFailedError(Cause.BAD_BENCH, message)


def differing(parameter: str) -> JobFailedError:
    message = f"The bench gives {parameter} another value than this variant has."
    return JobFailedError(Cause.BAD_BENCH, message)


def figures(lines: list[str], alarms: list[str], check: BenchCheck) -> Simulated:
    """`alarms` are the lines that the simulator itself marks as errors."""
    # Simulators start a line with the path of its source, which is no part of the verdict.
    said = {re.sub(r"^src/\S+", "", line): line for line in lines if MONITOR not in line}
    if failures := alarms or [line for text, line in said.items() if check.fail_text in text]:
        message = f"The bench said: {as_uploaded(failures[0][:MAX_MESSAGE])}"
        raise JobFailedError(Cause.WRONG_ANSWER, message)
    if not any(check.pass_text in text for text in said):
        raise JobFailedError(
            Cause.BAD_BENCH, f"The bench ended without printing {check.pass_text!r}."
        )
    starts, dones = (
        [
            int(found[1])
            for line in lines
            if (found := re.search(rf"{MONITOR} {event} (\d+)$", line))
        ]
        for event in ("start", "done")
    )
    return count_cycles(starts, dones)


def count_cycles(starts: list[int], dones: list[int]) -> Simulated:
    """From the cycles in which blocks started and ended, in order."""
    # A signal that also means "idle" may rise when the reset ends.
    dones = [cycle for cycle in dones if starts and cycle >= starts[0]]
    if len(dones) > len(starts) or any(
        done < start for start, done in zip(starts, dones, strict=False)
    ):
        raise JobFailedError(
            Cause.BAD_BENCH,
            f"{len(starts)} blocks started, and {len(dones)} ended, some before their start. "
            "`start` and `done` must each hold for one cycle a block, "
            "which `rising NAME` makes a level do.",
        )
    starts = starts[: len(dones)]
    in_flight = (count - bisect_right(dones, cycle) for count, cycle in enumerate(starts, start=1))
    streams = max([1, *in_flight])
    # Blocks may leave in bursts, so the mean is over whole ones.
    span = (len(dones) - 1) // streams * streams
    if span < 1:
        raise JobFailedError(
            Cause.BAD_BENCH,
            f"The bench passed, but only {len(dones)} blocks ended, and a steady rate takes "
            f"{streams + 1}. Are `start` and `done` right?",
        )
    # A buffer at either end makes a burst shorter than `streams`.
    gaps = [later - earlier for earlier, later in pairwise(dones[-1 - span :])]
    burst = next((n for n in range(1, streams) if gaps[n:] == gaps[:-n]), span)
    return Simulated(
        cycles_per_block=sum(gaps[:burst]) / burst,
        latency_cycles=max(1, *(done - start for start, done in zip(starts, dones, strict=True))),
        io_cycles=0,
        streams=streams,
        known_answers=len(dones),
        random_cases=0,
    )
