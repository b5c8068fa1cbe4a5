"""The record that a search decides from, and its decisions."""

from dataclasses import dataclass

from lutsweep.domain.rows import UNFINISHED, Row, Status


@dataclass(frozen=True)
class Step:
    candidate: int
    seeds: range = range(0)
    """With none, the candidate is only simulated and synthesised."""


@dataclass(frozen=True)
class Try:
    step: Step
    row: Row
    screen_s: float
    """The CPU time of its simulations and synthesis."""
    route_s: float
    routes: tuple[str, ...] = ()
    """The keys of its routes. Strategies that come to the same netlist and options share them."""

    @property
    def pending(self) -> bool:
        return self.row.status in UNFINISHED

    @property
    def ok(self) -> bool:
        return self.row.status is Status.OK

    @property
    def measured(self) -> bool:
        return self.ok and bool(self.step.seeds)
