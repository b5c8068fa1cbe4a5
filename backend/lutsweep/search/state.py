"""One search: its goal, its candidates and its tries, and what follows from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

from lutsweep.domain.base import choose
from lutsweep.domain.goals import MAX_CANDIDATES, Goal
from lutsweep.domain.jobs import JobState
from lutsweep.domain.points import BestOf, JobStatus, Point
from lutsweep.domain.requests import SweepRequest
from lutsweep.domain.rows import rows_of
from lutsweep.errors import InvalidRequestError, UnknownChoiceError
from lutsweep.reporting.view import Bound, condition
from lutsweep.search.frontier import NEED_A_BENCH, POWERS, Frontier
from lutsweep.search.race import OBJECTIVES, Race
from lutsweep.search.tries import Step, Try

ALIASES = {
    "fmax": "fmax_mhz",
    "area": "luts",
    "efficiency": "mbps_per_lut",
    "throughput": "throughput_mbps",
    "latency": "latency_cycles",
}


@dataclass(frozen=True)
class Search:
    request: SweepRequest
    candidates: Sequence[Point]
    tries: Sequence[Try]
    spent_s: float
    """By the jobs that have ended."""

    @property
    def goal(self) -> Goal:
        assert self.request.goal
        return self.request.goal

    @property
    def bounds(self) -> list[Bound]:
        return _bounds(self.goal)

    @cached_property
    def race(self) -> Race:
        return Race(self.goal.figures[0], len(self.candidates), self.tries, self.request.first_seed)

    @cached_property
    def frontier(self) -> Frontier:
        # With a full stop, the 2 of sha2 is not taken for a size.
        named = [
            {"the core": f"{point.core}.", "the strategy": f"{point.strategy}.", **point.params}
            for point in self.candidates
        ]
        return Frontier(named, self.goal.figures, self.bounds, self.tries)

    @property
    def has_result(self) -> bool:
        return any(t.measured for t in self.tries)

    @property
    def wants_more(self) -> bool:
        """Whether a larger budget would have a use."""
        ended = [t for t in self.tries if not t.pending]
        return replace(self, tries=ended)._next(inf) is not None

    def steps(self, slots: int) -> list[Step]:
        """What to start now, so that at most this many tries are under way."""
        search, steps = self, []
        while sum(t.pending for t in search.tries) < slots and (step := search._next()):
            point = self.point(step)
            row = rows_of(point, dict.fromkeys(point.first_jobs, JobStatus(JobState.QUEUED)))[0]
            search = replace(search, tries=[*search.tries, Try(step, row, 0, 0)])
            steps.append(step)
        return steps

    def _next(self, more_s: float = 0) -> Step | None:
        budget_s = self.goal.budget_cpu_s
        left_s = budget_s - self.spent_s - sum(map(self._expected_s, self.tries))
        if self.request.kind == "optimise":
            return self.race.next(left_s + more_s)
        first = self.request.first_seed
        seeds = range(first, first + self.request.seeds)
        return self.frontier.next(seeds, 1 - left_s / budget_s, left_s + more_s)

    def point(self, step: Step) -> Point:
        return self._routed(step, trial=step.candidate)

    def results(self, *, ended: bool) -> list[Point]:
        """The points that get result rows. All of their jobs have run already."""
        routed = [t for t in self.tries if t.step.seeds and not t.pending]
        if self.request.kind == "explore":
            found = [self._routed(t.step) for t in routed if t.ok or ended]
        elif ended and (winner := self.race.winner()):
            best_of = BestOf(label=OBJECTIVES[self.race.objective], tries=self.race.compared)
            found = [self._routed(winner.step, best_of=best_of)]
        else:
            found = []
        # A search that measured nothing shows why.
        failed = [t.step for t in self.tries if t.row.cause][:1] if ended else []
        return found or [self._routed(Step(s.candidate, s.seeds or range(1, 2))) for s in failed]

    def _routed(self, step: Step, **changes: object) -> Point:
        point = self.candidates[step.candidate]
        assert point.routing
        seeds = {"first_seed": step.seeds.start or 1, "seeds": len(step.seeds)}
        changes["routing"] = point.routing.model_copy(update=seeds)
        # Built anew, because a copy would keep the key.
        return Point.model_validate({n: getattr(point, n) for n in Point.model_fields} | changes)

    def _expected_s(self, running: Try) -> float:
        """What a pending try may still add: as much as the last of its kind took."""
        routes = bool(running.step.seeds)
        alike = [t for t in self.tries if t.ok and bool(t.step.seeds) == routes][-1:]
        if not (running.pending and alike):
            return 0
        return max(alike[0].route_s - running.route_s, 0) if routes else alike[0].screen_s


def settled(request: SweepRequest, points: Sequence[Point]) -> SweepRequest:
    """With its goal spelt out in full. A goal that these points cannot serve is refused."""
    goal, first = request.goal or Goal(), points[0]
    if len({point.target for point in points}) > 1 or first.routing is None:
        raise InvalidRequestError(f"To {request.kind}, name one target that can be routed.")
    if len(points) > MAX_CANDIDATES:
        raise InvalidRequestError(
            f"This space has {len(points):,} points, and the limit is {MAX_CANDIDATES:,}."
        )
    has_bench = all(point.simulations for point in points)
    if request.kind == "optimise":
        if len({(point.core, point.revision, point.variant) for point in points}) > 1:
            raise InvalidRequestError("optimise takes one variant. For several, use explore.")
        if goal.where or len(goal.figures) > 1:
            raise InvalidRequestError("optimise takes one figure and no bounds.")
        figures = [_figure(name, OBJECTIVES) for name in goal.figures] or ["fmax_mhz"]
    else:
        figures = [_figure(name, POWERS) for name in goal.figures]
        figures = figures or ["luts", "throughput_mbps" if has_bench else "fmax_mhz"]
        if len(set(figures)) != 2:
            raise InvalidRequestError("explore takes two different figures.")
    used = [*figures, *(_figure(bound.field, POWERS) for bound in _bounds(goal))]
    if not has_bench and (lacking := [figure for figure in used if figure in NEED_A_BENCH]):
        raise InvalidRequestError(f"A core without a bench has no {lacking[0]}.")
    algorithm = goal.algorithm and goal.algorithm.strip().lower()
    runs = dict.fromkeys(s.algorithm for point in points for s in point.simulations)
    if algorithm and algorithm not in runs:
        raise UnknownChoiceError("algorithm for these variants", algorithm, runs)
    goal = goal.model_copy(update={"figures": figures, "algorithm": algorithm or None})
    return request.model_copy(update={"goal": goal})


def position_of(point: Point, goal: Goal) -> int | None:
    """Which of its rows counts. None if it does not run the goal's algorithm."""
    algorithms = [simulation.algorithm for simulation in point.simulations]
    if goal.algorithm is None:
        return 0
    return algorithms.index(goal.algorithm) if goal.algorithm in algorithms else None


def _figure(given: str, among: Iterable[str]) -> str:
    return choose("figure", ALIASES.get(given.strip().lower(), given), {f: f for f in among})


def _bounds(goal: Goal) -> list[Bound]:
    terms = list(map(condition, goal.where))
    bounds = [term for term in terms if isinstance(term, Bound)]
    if len(bounds) < len(terms):
        raise InvalidRequestError(
            "A bound is on a figure. Choose parameters' values with the core."
        )
    return bounds
