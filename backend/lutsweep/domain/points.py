"""A point (variant, target, strategy): the jobs that it needs, and the rows that they give."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import Field

from lutsweep.domain.base import Model
from lutsweep.domain.cores import Value, is_none
from lutsweep.domain.digest import digest_bytes
from lutsweep.domain.figures import Gates, Synthesised
from lutsweep.domain.jobs import (
    ACTIVE_STATES,
    Cause,
    Failure,
    JobState,
    RouteSpec,
    SecondTry,
    ToolVersions,
)
from lutsweep.domain.strategies import Placement
from lutsweep.domain.targets import Area, ClockPins, Spacers

ROOMY = 0.6
"""A design that fills more of its device has no room for spacers."""
RESOURCE_NAMES = {"luts": "LUTs", "ffs": "flip-flops", "brams": "block RAMs", "dsps": "DSPs"}


@dataclass(frozen=True)
class JobStatus:
    state: JobState
    figures: Mapping[str, Any] | None = None
    failure: Failure | None = None

    @property
    def active(self) -> bool:
        return self.state in ACTIVE_STATES


Jobs = Mapping[str, JobStatus]


class Simulation(Model):
    algorithm: str
    operation: str | None
    block_bits: int | None
    job: str


class Routing(Model):
    router: str
    arguments: list[str]
    seeds: int
    first_seed: int = 1
    capacity: Area
    placements: list[Placement]
    tools: ToolVersions
    clock_pins: ClockPins | None = None
    spacers: Spacers | None = None

    @property
    def each_seed(self) -> range:
        return range(self.first_seed, self.first_seed + self.seeds)

    def arguments_for(self, area: Area) -> list[str]:
        placement = self._placement(area)
        return [*self.arguments, *(placement.arguments if placement else [])]

    def second_try(self, area: Area) -> SecondTry | None:
        placement = self._placement(area)
        if not (placement and (rule := placement.congestion) and area.luts >= rule.min_luts):
            return None
        return SecondTry(
            wirelength=round(rule.wirelength_a_lut * area.luts),
            arguments=[*self.arguments, *rule.arguments],
            spacers=self.spacers if area.luts <= ROOMY * self.capacity.luts else None,
        )

    def _placement(self, area: Area) -> Placement | None:
        own = (p for p in self.placements if p.router == self.router)
        return next((p for p in own if area.luts >= p.min_luts), None)


class BestOf(Model):
    label: str
    """Takes the strategy's place in the row, so that no table mixes it up with a median."""
    tries: int


class Point(Model):
    core: str
    revision: str
    params: dict[str, Value]
    variant: str
    variant_rank: int
    form: str | None
    simulations: list[Simulation]
    own_vectors: bool = False
    # A point that only verifies has none of these, and one that is only synthesised no routing.
    target: str | None = None
    strategy: str | None = None
    strategy_version: int | None = None
    synthesis: str | None = None
    standard_cells: bool = False
    routing: Routing | None = None
    trial: int | None = Field(default=None, exclude_if=is_none)
    """Which candidate of a search this tries. A trial gives no result rows."""
    best_of: BestOf | None = Field(default=None, exclude_if=is_none)

    @cached_property
    def key(self) -> str:
        return digest_bytes(self.model_dump_json().encode())

    @property
    def first_jobs(self) -> list[str]:
        return [s.job for s in self.simulations] + ([self.synthesis] if self.synthesis else [])

    def synthesised(self, jobs: Jobs) -> Synthesised | None:
        figures = jobs[self.synthesis].figures if self.synthesis else None
        return Synthesised.model_validate(figures) if figures and not self.standard_cells else None

    def gates(self, jobs: Jobs) -> Gates | None:
        figures = jobs[self.synthesis].figures if self.synthesis else None
        return Gates.model_validate(figures) if figures and self.standard_cells else None

    def overflow(self, synthesised: Synthesised) -> Failure | None:
        if self.routing is None:
            return None
        needs, has = synthesised.area.model_dump(), self.routing.capacity.model_dump()
        harness = {"luts": synthesised.harness_luts, "ffs": synthesised.harness_ffs}
        excess = [
            _excess(name, needs[kind] + harness.get(kind, 0), has[kind], bool(harness.get(kind)))
            for kind, name in RESOURCE_NAMES.items()
            if needs[kind] + harness.get(kind, 0) > has[kind]
        ]
        if (pins := self.routing.clock_pins) and len(synthesised.clocks) > len(pins.pins):
            excess.append(_excess("clock pins", len(synthesised.clocks), len(pins.pins), False))
        if not excess:
            return None
        message = f"Does not fit {self.target}: {'; '.join(excess)}."
        return Failure(cause=Cause.DOES_NOT_FIT, message=message)

    def obstacle(self, synthesised: Synthesised) -> Failure | None:
        """Why a design that was synthesised is not routed."""
        untimed = synthesised.untimed if self.routing else None
        cause = Failure(cause=Cause.CANNOT_BE_TIMED, message=untimed) if untimed else None
        return self.overflow(synthesised) or cause

    def routes(self, jobs: Jobs) -> list[RouteSpec]:
        """One job a seed, once the design is known to work and to fit."""
        synthesised = self.synthesised(jobs)
        verdicts = [jobs[s.job].state is JobState.DONE for s in self.simulations]
        works = any(verdicts) or not verdicts  # a core without a bench is taken as it is
        if not (self.routing and synthesised and synthesised.netlist and works):
            return []
        if self.obstacle(synthesised):
            return []
        pins = self.routing.clock_pins
        return [
            RouteSpec(
                tools=self.routing.tools,
                netlist=synthesised.netlist,
                router=self.routing.router,
                arguments=self.routing.arguments_for(synthesised.area),
                seed=seed,
                constraints=pins.constraints(len(synthesised.clocks) or 1) if pins else None,
                second_try=self.routing.second_try(synthesised.area),
            )
            for seed in self.routing.each_seed
        ]


def _excess(name: str, needs: float, has: float, with_harness: bool) -> str:
    return (
        f"needs {needs:,.10g} {name}{' with its harness' if with_harness else ''}, "
        f"and the device has {has:,.10g} ({needs - has:,.10g} too few)"
    )
