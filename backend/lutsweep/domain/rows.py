"""Result rows. Every derived figure is computed here, once."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from statistics import median
from typing import Any

from lutsweep.domain.base import Model
from lutsweep.domain.cores import Value
from lutsweep.domain.figures import Gates, Routed, Simulated
from lutsweep.domain.jobs import Cause, JobState, Stage
from lutsweep.domain.points import Jobs, JobStatus, Point, Simulation


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    OK = "ok"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (Status.QUEUED, Status.RUNNING)


class Row(Model):
    """One algorithm on one point. A figure that was not measured is null."""

    core: str
    params: dict[str, Value]
    variant: str
    algorithm: str | None = None
    """Null for a core without a bench, which has one row a point and no throughput."""
    operation: str | None = None
    target: str | None
    strategy: str | None
    strategy_version: int | None
    revision: str
    form: str | None
    """Which of the core's family-specific sources were simulated and built, if it has any."""
    imported_from: str | None = None
    """The installation that measured it, if this one did not."""
    status: Status
    stage: Stage | None = None
    """What an unfinished row is running or waiting for."""
    cause: Cause | None = None
    error: str | None = None
    warning: str | None = None
    verified: bool | None = None
    luts: int | None = None
    ffs: int | None = None
    brams: float | None = None
    dsps: int | None = None
    logic_levels: int | None = None
    fmax_mhz: float | None = None
    fmax_min_mhz: float | None = None
    fmax_max_mhz: float | None = None
    seeds: int | None = None
    seed_fmax_mhz: list[float] | None = None
    best_of: int | None = None
    """How many tries this is the best of. Null for a median."""
    clocks: dict[str, float] | None = None
    """The median Fmax of each clock, where there are several. `fmax_mhz` is the slowest's."""
    logic_percent: float | None = None
    """How much of the critical path is logic, not routing: the median over the seeds."""
    block_bits: int | None = None
    cycles_per_block: float | None = None
    latency_cycles: int | None = None
    io_cycles: float | None = None
    streams: int | None = None
    one_block_cycles: int | None = None
    """A whole one-block message, for a hash that has work left after the last block."""
    throughput_mbps: float | None = None
    sustained_mbps: float | None = None
    single_stream_mbps: float | None = None
    one_block_mbps: float | None = None
    mbps_per_lut: float | None = None
    # Standard cells only. These come before any layout, and so never take the names above.
    kge: float | None = None
    estimated_fmax_mhz: float | None = None
    estimated_mbps: float | None = None
    estimated_kbps_per_ge: float | None = None


def rows_of(point: Point, jobs: Jobs) -> list[Row]:
    routes = [jobs[spec.key] for spec in point.routes(jobs)]
    simulations: Sequence[Simulation | None] = point.simulations or (None,)
    return [_row(point, simulation, jobs, routes) for simulation in simulations]


def _row(
    point: Point, simulation: Simulation | None, jobs: Jobs, routes: Sequence[JobStatus]
) -> Row:
    simulate = jobs[simulation.job] if simulation else JobStatus(JobState.DONE)
    stages: list[tuple[Stage, JobStatus]] = [("simulate", simulate)]
    fields: dict[str, Any] = point.model_dump(include=set(Row.model_fields))
    if point.best_of:
        fields |= {"strategy": point.best_of.label, "best_of": point.best_of.tries}
    fields |= simulation.model_dump(exclude={"job"}) if simulation else {}
    failures = [simulate.failure]

    if point.synthesis:
        stages.append(("synthesise", jobs[point.synthesis]))
        failures.append(jobs[point.synthesis].failure)
    if synthesised := point.synthesised(jobs):
        fields |= synthesised.area.model_dump() | {"logic_levels": synthesised.logic_levels}
        failures.append(point.obstacle(synthesised))

    if gates := point.gates(jobs):
        fields |= {"kge": gates.kge, "ffs": gates.ffs, "estimated_fmax_mhz": 1000 / gates.period_ns}

    stages += [("route", route) for route in routes]
    # A median of the seeds so far would change under the reader's eyes.
    if routes and not any(route.active for route in routes):
        fields |= _clock(routes)
        if "fmax_mhz" not in fields:
            failures.append(routes[0].failure)

    if simulation and simulate.figures:
        cycles = Simulated.model_validate(simulate.figures)
        fields |= cycles.model_dump(include=set(Row.model_fields)) | {"verified": True}
        if simulation.block_bits and "fmax_mhz" in fields:
            fields |= _rates(simulation.block_bits * fields["fmax_mhz"], cycles, fields["luts"])
        if simulation.block_bits and gates:
            mbps = simulation.block_bits * fields["estimated_fmax_mhz"] / cycles.cycles_per_block
            fields |= {"estimated_mbps": mbps, "estimated_kbps_per_ge": mbps / gates.kge}
    elif simulate.failure and simulate.failure.cause is Cause.WRONG_ANSWER:
        fields["verified"] = False

    fields["warning"] = (
        " ".join(_warnings(point, gates, routes if "seeds" in fields else [])) or None
    )
    failure = next(filter(None, failures), None)
    if failure:
        fields |= {"cause": failure.cause, "error": failure.message}
    for state, status in ((JobState.RUNNING, Status.RUNNING), (JobState.QUEUED, Status.QUEUED)):
        if waiting := [stage for stage, job in stages if job.state is state]:
            return Row(**fields, status=status, stage=waiting[0])
    return Row(**fields, status=Status.FAILED if failure else Status.OK)


def _clock(routes: Sequence[JobStatus]) -> dict[str, Any]:
    seeds = [Routed.model_validate(route.figures) for route in routes if route.figures]
    if not seeds:
        return {}
    rates = [seed.fmax_mhz for seed in seeds]
    clocks = {name: median(seed.clocks[name] for seed in seeds) for name in seeds[0].clocks}
    return {
        "fmax_mhz": median(rates),
        "fmax_min_mhz": min(rates),
        "fmax_max_mhz": max(rates),
        "seeds": len(rates),
        "seed_fmax_mhz": rates,
        "clocks": clocks or None,
        "logic_percent": median(100 * s.logic_ns / (s.logic_ns + s.routing_ns) for s in seeds),
    }


def _warnings(point: Point, gates: Gates | None, routes: Sequence[JobStatus]) -> Iterator[str]:
    if point.own_vectors and point.target:
        yield "Checked against a sweep's own vectors, not the bundled ones."
    for cell, area in gates.assumed_areas.items() if gates else ():
        yield f"The library gives {cell} no area: the target's definition counts it as {area:g}."
    first = point.routing.first_seed if point.routing else 1
    if point.best_of:
        yield (
            f"The best of {point.best_of.tries} tries, not a median. To repeat it: "
            f"--strategy {point.strategy} --first-seed {first} --seeds 1."
        )
    elif first != 1:
        yield f"Its seeds start from {first}, not from 1."
    for seed, route in enumerate(routes, start=first):
        if route.failure:
            yield f"Seed {seed} gave no Fmax and is left out. {route.failure.message}"
    routed = [Routed.model_validate(route.figures) for route in routes if route.figures]
    if any(seed.clocks for seed in routed):
        yield "Paths from one clock to another are not timed."
    if any(seed.congested for seed in routed):
        yield "It is congested, and was placed and routed without timing: that lowers its Fmax."
    if any(seed.in_harness for seed in routed):
        yield "The critical path lies wholly inside the harness, not in the core."


def _rates(block_a_cycle_mbps: float, cycles: Simulated, luts: int) -> dict[str, float | None]:
    throughput = block_a_cycle_mbps / cycles.cycles_per_block
    return {
        "throughput_mbps": throughput,
        "sustained_mbps": block_a_cycle_mbps / (cycles.cycles_per_block + cycles.io_cycles),
        "single_stream_mbps": block_a_cycle_mbps / cycles.latency_cycles,
        "one_block_mbps": cycles.one_block_cycles and block_a_cycle_mbps / cycles.one_block_cycles,
        "mbps_per_lut": throughput / luts if luts else None,
    }
