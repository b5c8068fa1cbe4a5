"""Looks for the Pareto front of a parameter space, and routes as little of it as it can.

A candidate is first screened: simulated and synthesised. From the screened ones come estimates for
the rest, and from the logic levels an estimate of Fmax. The next candidate is the one that is
expected to add most to the front's hypervolume, on logarithmic axes, for what it costs.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from math import log
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from lutsweep.domain.cores import Value
from lutsweep.domain.rows import Row
from lutsweep.reporting.plots import pareto_front
from lutsweep.reporting.view import METRICS, Bound
from lutsweep.search.hypervolume import Front
from lutsweep.search.surrogate import Array, Belief, Space
from lutsweep.search.tries import Step, Try

SAMPLES = 200
SCREENING_SHARE = 0.4
WORTHWHILE_SHARE = 0.004
"""Of the hypervolume so far."""
MARGIN = 0.1
# What is expected before anything is measured, as standard deviations of logarithms.
FIGURE_SPREAD, PACE_SPREAD = 1.0, 0.2
REGISTER_LEVELS = 1.5
"""A register's own delay, in levels of logic."""
LEVELS_DOUBT = 0.5
"""A count of levels misses a design's delay by about this many, whatever its neighbours show."""
OVERHEAD_LUTS = 500
"""A tool takes as long to start as to handle this many."""
NONE_COUNTS_AS = 0.1

# What screening measures. With the pace, which is Fmax × levels, they give every figure.
_SCREENED: dict[str, Callable[[Row], float]] = {
    "luts": lambda row: row.luts or 0,
    "ffs": lambda row: row.ffs or 0,
    "brams": lambda row: row.brams or 0,
    "dsps": lambda row: row.dsps or 0,
    "levels": lambda row: (row.logic_levels or 0) + REGISTER_LEVELS,
    "latency": lambda row: row.latency_cycles or 0,
    "bits a cycle": lambda row: (row.block_bits or 0) / (row.cycles_per_block or 1),
    "bits of a stream": lambda row: (row.block_bits or 0) / (row.latency_cycles or 1),
}
_CLOCK = {"pace": 1, "levels": -1}
POWERS: dict[str, dict[str, int]] = {
    **{name: {name: 1} for name in ("luts", "ffs", "brams", "dsps")},
    "fmax_mhz": _CLOCK,
    "latency_cycles": {"latency": 1},
    "throughput_mbps": _CLOCK | {"bits a cycle": 1},
    "single_stream_mbps": _CLOCK | {"bits of a stream": 1},
    "mbps_per_lut": _CLOCK | {"bits a cycle": 1, "luts": -1},
}
"""Each figure that can be explored or bounded, as a product of powers."""
NEED_A_BENCH = ("latency_cycles", "throughput_mbps", "single_stream_mbps", "mbps_per_lut")


class Frontier:
    def __init__(
        self,
        candidates: Sequence[Mapping[str, Value]],
        figures: Sequence[str],
        bounds: Sequence[Bound],
        tries: Sequence[Try],
    ) -> None:
        self._space, self._count = Space(candidates), len(candidates)
        self._figures, self._bounds, self._tries = figures, bounds, tries
        self.screened = {t.step.candidate: t.row for t in tries if t.ok}
        self.measured = {t.step.candidate: t.row for t in tries if t.measured}
        self._belief = cache(self._believe)
        self._draws = cache(self._draw)

    def estimate(self, figure: str) -> Array | None:
        """None until there is a measurement to go by."""
        known = self.measured if "pace" in POWERS[figure] else self.screened
        return np.exp(self._mean(figure)) if known else None

    def meets_bounds(self, row: Row) -> bool:
        """As far as its figures go."""
        values = ((bound, getattr(row, bound.field)) for bound in self._bounds)
        return all(value is None or bound.holds(value) for bound, value in values)

    def front(self) -> list[int]:
        inside = {i: row for i, row in self.measured.items() if self.meets_bounds(row)}
        costs = {
            i: tuple(METRICS[f].cost_sign * getattr(row, f) for f in self._figures)
            for i, row in inside.items()
        }
        best = set(pareto_front(costs.values()))
        return [i for i, cost in costs.items() if cost in best]

    def next(self, seeds: range, spent_share: float, left_s: float) -> Step | None:
        """None if nothing is worth starting, at least until a pending try ends."""
        if not self.screened:
            return self._far_from_those_tried()
        is_open = ~self._mask(
            t.step.candidate
            for t in self._tries
            if t.step.seeds or not t.ok or not self.meets_bounds(t.row)
        )
        is_screened = self._mask(self.screened)
        if not self.measured and not any(t.pending and t.step.seeds for t in self._tries):
            # One route sets the scale of every estimate of Fmax.
            cheapest = _best(is_open & is_screened, 1 / self._size)
            if cheapest is not None:
                return Step(cheapest, seeds)

        screen_s, route_s = self._costs
        pending = self._mask(t.step.candidate for t in self._tries if t.pending)
        if spent_share < SCREENING_SHARE or not self.measured:
            gain = self._gain(over=is_screened | pending)
            affordable = is_open & ~is_screened & (screen_s < left_s)
            if (chosen := _best(affordable, gain / np.sqrt(screen_s))) is not None:
                return Step(chosen)
            if (pending & ~is_screened).any() or not self.measured:
                return None
        cost_s = route_s + np.where(is_screened, 0, screen_s)
        gain = self._gain(over=self._mask(self.measured) | pending)
        if (chosen := _best(is_open & (cost_s < left_s), gain / np.sqrt(cost_s))) is None:
            return None
        return Step(chosen, seeds) if is_screened[chosen] else Step(chosen)

    def _far_from_those_tried(self) -> Step | None:
        """Starts in the middle of the space."""
        tried = [t.step.candidate for t in self._tries]
        features = self._space.features
        distance = self._space.believe(dict.fromkeys(tried, 0), 1).deviation
        score = distance if tried else 1 / (1 + (features**2).sum(1))
        chosen = _best(~self._mask(tried), 1 + score)
        return None if chosen is None else Step(chosen)

    def _mask(self, members: Iterable[int]) -> NDArray[np.bool_]:
        return np.isin(np.arange(self._count), list(members))

    @cached_property
    def _size(self) -> Array:
        return OVERHEAD_LUTS + np.exp(self._mean("luts"))

    @property
    def _costs(self) -> tuple[Array, Array]:
        def like(times: dict[int, float]) -> Array:
            rates = [max(seconds, 0.1) / self._size[i] for i, seconds in times.items()]
            return self._size * fmean(rates or [0])

        screens = {t.step.candidate: t.screen_s for t in self._tries if t.ok}
        return like(screens), like({t.step.candidate: t.route_s for t in self._tries if t.measured})

    def _believe(self, name: str) -> Belief:
        if name != "pace":
            known = {i: _log(_SCREENED[name](row)) for i, row in self.screened.items()}
            return self._space.believe(known, FIGURE_SPREAD)
        levels = _SCREENED["levels"]
        paces = {i: _log((r.fmax_mhz or 0) * levels(r)) for i, r in self.measured.items()}
        trend = self._space.believe(paces, PACE_SPREAD)
        doubt = LEVELS_DOUBT / np.exp(self._belief("levels").mean) * ~self._mask(self.measured)
        return Belief(trend.mean, np.hypot(trend.deviation, doubt))

    def _draw(self, name: str) -> Array:
        belief = self._belief(name)
        noise = np.random.default_rng([*_SCREENED, "pace"].index(name)).standard_normal(SAMPLES)
        return belief.mean + np.outer(noise, belief.deviation)

    def _mean(self, figure: str) -> Array:
        return np.asarray(sum(n * self._belief(p).mean for p, n in POWERS[figure].items()))

    def _samples(self, figure: str) -> Array:
        return np.asarray(sum(n * self._draws(p) for p, n in POWERS[figure].items()))

    def _is_inside(self, logarithms: Callable[[str], Array]) -> NDArray[np.bool_]:
        inside = np.ones_like(logarithms("luts"), dtype=bool)
        for bound in self._bounds:
            if self.measured or "pace" not in POWERS[bound.field]:
                values = np.exp(logarithms(bound.field))
                counted = METRICS[bound.field].decimals is None
                inside &= bound.holds(np.round(2 * values) / 2 if counted else values)
        return inside

    def _gain(self, over: NDArray[np.bool_]) -> Array:
        """Each candidate's expected gain over the front of these, or 0 if it is too small."""
        means = np.array([METRICS[f].cost_sign * self._mean(f) for f in self._figures]).T
        x, y = (METRICS[f].cost_sign * self._samples(f) for f in self._figures)
        inside = self._is_inside(self._mean)
        reference = (means[inside] if inside.any() else means).max(0) + MARGIN
        front = Front(means[over & inside], reference)
        gain: Array = (front.gain(x, y) * self._is_inside(self._samples)).mean(0)
        return np.where(gain > WORTHWHILE_SHARE * front.volume, gain, 0)


def _log(value: float) -> float:
    return log(value or NONE_COUNTS_AS)


def _best(allowed: NDArray[np.bool_], scores: Array) -> int | None:
    scores = np.where(allowed, scores, 0)
    return int(scores.argmax()) if scores.max() > 0 else None
