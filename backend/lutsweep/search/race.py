"""Races strategies and seeds on one variant.

Each strategy's figure is taken as log-normal over the seeds. The next route goes to the strategy
that is expected to improve most on the best so far, for each second that it takes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, log, sqrt
from statistics import NormalDist, fmean

from lutsweep.domain.jobs import Cause
from lutsweep.domain.requests import MAX_SEEDS
from lutsweep.search.tries import Step, Try

OBJECTIVES = {"fmax_mhz": "best-fmax", "luts": "best-area", "mbps_per_lut": "best-efficiency"}
"""With the name that the winner's row has in place of a strategy's."""

# Standard deviations of log Fmax, until there are figures to go by.
SEED_SPREAD = 0.03
STRATEGY_SPREAD = 0.08
PRIOR_WEIGHT = 3
WORTHWHILE_GAIN = 0.0005
MAX_FAILED_SEEDS = 2
FAULTS_OF_THE_DESIGN = (Cause.WRONG_ANSWER, Cause.BAD_VECTORS, Cause.BAD_BENCH, Cause.SYNTAX_ERROR)

_NORMAL = NormalDist()


@dataclass(frozen=True)
class Race:
    objective: str
    entrants: int
    tries: Sequence[Try]
    first_seed: int = 1

    def winner(self) -> Try | None:
        return max((t for t in self.tries if t.measured), key=self._score, default=None)

    @property
    def compared(self) -> int:
        """How many figures the winner is the best of."""
        if self.objective == "luts":
            return len({t.step.candidate for t in self.tries if t.ok})
        return len({t.routes for t in self.tries if t.measured})

    def next(self, left_s: float) -> Step | None:
        """None if nothing is worth starting, at least until a pending try ends."""
        if self.objective != "luts" and not self.tries:
            return self._route(0, 1)  # so that the smallest budget has a result
        if any(t.row.cause in FAULTS_OF_THE_DESIGN for t in self.tries):
            return None
        untried = (e for e in range(self.entrants) if not self._of(e))
        if self.objective != "fmax_mhz" and (entrant := next(untried, None)) is not None:
            # The area is cheap, and may rule a strategy out.
            screens = [t.screen_s for t in self.tries if not t.pending]
            if not screens or fmean(screens) < left_s:
                return Step(entrant)
        if self.objective == "luts":
            return self._smallest()
        return self._most_promising(left_s)

    def _of(self, entrant: int) -> list[Try]:
        return [t for t in self.tries if t.step.candidate == entrant]

    def _score(self, found: Try) -> float:
        """Every strategy takes the same cycles, so Fmax per LUT ranks as throughput per LUT."""
        fmax = log(found.row.fmax_mhz or 1) if self.objective != "luts" else 0
        return fmax - self._area_cost(found)

    def _area_cost(self, found: Try) -> float:
        return 0 if self.objective == "fmax_mhz" else log(found.row.luts or 1)

    def _smallest(self) -> Step | None:
        if self.winner() or any(t.pending for t in self.tries):
            return None
        unrouted = [t for t in self.tries if t.ok and len(self._of(t.step.candidate)) == 1]
        best = max(unrouted, key=self._score, default=None)
        return self._route(best.step.candidate, 1) if best else None

    def _most_promising(self, left_s: float) -> Step | None:
        routed = [t for t in self.tries if t.measured]
        if not routed:
            # Until there is a figure to beat, each gets one route in turn.
            fresh = (e for e in range(self.entrants) if self._may_route(e) == 1)
            return next((self._route(entrant, 1) for entrant in fresh), None)

        rates: dict[int, list[float]] = {}
        for found in routed:
            rates.setdefault(found.step.candidate, []).append(log(found.row.fmax_mhz or 1))
        spread = _pooled_spread(list(rates.values()))
        typical, best = fmean(map(fmean, rates.values())), max(map(self._score, routed))

        def promise(entrant: int) -> float:
            own, seen = self._of(entrant), rates.get(entrant, [])
            route_s = fmean(t.route_s for t in [t for t in own if t.measured] or routed)
            screen_s = 0 if own else fmean(t.screen_s for t in routed)
            if route_s + screen_s > left_s:
                return 0
            precision = STRATEGY_SPREAD**-2 + len(seen) / spread**2
            mean = (typical / STRATEGY_SPREAD**2 + sum(seen) / spread**2) / precision
            area = self._area_cost(next((t for t in own if t.ok), routed[0]))
            gain = _expected_gain(mean - area - best, hypot(spread, precision**-0.5))
            # A route that is under way may already bring that gain.
            gain /= 1 + sum(t.pending for t in own)
            return gain / max(route_s + screen_s, 0.1) if gain > WORTHWHILE_GAIN else 0

        promises = {e: promise(e) for e in range(self.entrants) if self._may_route(e)}
        entrant = max(promises, key=promises.__getitem__, default=0)
        return self._route(entrant, self._may_route(entrant)) if promises.get(entrant) else None

    def _may_route(self, entrant: int) -> int:
        """The number of its next route, or 0 if it is out of the race or its area is to come."""
        own = self._of(entrant)
        if any(not t.ok and not t.step.seeds for t in own):
            return 0
        routes = [t for t in own if t.step.seeds]
        earlier = {t.routes for t in self.tries if t.routes and t.step.candidate < entrant}
        if any(t.routes in earlier for t in routes):
            return 0  # it would only repeat that one
        failed = sum(not (t.ok or t.pending) for t in routes)
        hopeless = failed >= MAX_FAILED_SEEDS or (failed and not any(t.ok for t in routes))
        return 0 if hopeless or len(routes) >= MAX_SEEDS else len(routes) + 1

    def _route(self, entrant: int, number: int) -> Step:
        seed = self.first_seed + number - 1
        return Step(entrant, range(seed, seed + 1))


def _pooled_spread(groups: Sequence[Sequence[float]]) -> float:
    squares = sum((value - fmean(group)) ** 2 for group in groups for value in group)
    freedom = sum(len(group) - 1 for group in groups)
    return sqrt((PRIOR_WEIGHT * SEED_SPREAD**2 + squares) / (PRIOR_WEIGHT + freedom))


def _expected_gain(lead: float, deviation: float) -> float:
    return lead * _NORMAL.cdf(lead / deviation) + deviation * _NORMAL.pdf(lead / deviation)
