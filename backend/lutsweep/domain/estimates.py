"""Guesses how long jobs will take, from those most like them that were timed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from heapq import heapreplace, nsmallest
from itertools import accumulate
from math import log
from statistics import median, quantiles

from lutsweep.domain.jobs import Stage

NEIGHBOURS = 5
MIN_TRIALS = 10
MAX_TRIALS = 100
# What an earlier job must share with the new one. The first of these that finds any is used.
_LIKENESSES = (
    ("core", "variant", "target", "strategy"),
    ("core", "variant", "strategy"),
    ("core", "target", "strategy"),
    ("core",),
    ("target",),
    (),
)
# The power of a design's size with which time grows. Start-up is much of the early stages'.
_GROWTH: dict[Stage, float] = {"simulate": 0.5, "synthesise": 0.5, "route": 1}


@dataclass(frozen=True)
class Work:
    stage: Stage
    core: str
    variant: str
    target: str | None
    strategy: str | None
    size: float
    """A route's LUTs. Before that, the manifest's rough factor on the variant's size."""


@dataclass(frozen=True)
class Timing:
    work: Work
    start: float
    end: float
    luts: int | None


class _Neighbours:
    def __init__(self, samples: Iterable[tuple[Work, float]], growth: float) -> None:
        self._growth = growth
        self._alike: dict[object, list[tuple[Work, float]]] = defaultdict(list)
        for work, value in samples:
            for key in _keys(work):
                self._alike[key].append((work, value))
        self._scaled = cache(self._scale)

    def guess(self, work: Work, *, unseen: bool = False) -> float | None:
        """With `unseen`, as if this variant had never been run."""
        hidden = (work.core, work.variant) if unseen else None
        guesses = (
            self._scaled(key, work.size, hidden) for key in _keys(work) if key in self._alike
        )
        return next((guess for guess in guesses if guess is not None), None)

    def _scale(self, key: object, size: float, hidden: tuple[str, str] | None) -> float | None:
        known = [(w.size, value) for w, value in self._alike[key] if (w.core, w.variant) != hidden]
        nearest = nsmallest(NEIGHBOURS, known, key=lambda sample: abs(log(sample[0] / size)))
        return median(v * (size / s) ** self._growth for s, v in nearest) if nearest else None


def _keys(work: Work) -> list[object]:
    return [(names, *(getattr(work, name) for name in names)) for names in _LIKENESSES]


class Estimator:
    def __init__(self, newest_first: Sequence[Timing]) -> None:
        self.timings = newest_first
        self._seconds = {
            stage: _Neighbours(
                ((t.work, t.end - t.start) for t in newest_first if t.work.stage == stage), growth
            )
            for stage, growth in _GROWTH.items()
        }
        syntheses = [t for t in newest_first if t.work.stage == "synthesise"]
        self._luts = _Neighbours(((t.work, t.luts) for t in syntheses if t.luts), growth=1)
        self.syntheses = {(t.work.core, t.work.variant): t.work for t in syntheses}

    def seconds(self, work: Work, *, unseen: bool = False) -> float | None:
        return self._seconds[work.stage].guess(work, unseen=unseen)

    def route_seconds(self, synthesis: Work, *, unseen: bool = False) -> float | None:
        """For a design whose area is not known yet."""
        luts = self._luts.guess(synthesis, unseen=unseen)
        return luts and self.seconds(replace(synthesis, stage="route", size=luts), unseen=unseen)

    def most_at_once(self) -> int:
        events = sorted(e for t in self.timings for e in ((t.start, 1), (t.end, -1)))
        return max(accumulate(change for _, change in events), default=1)

    def guess_as_new(self, work: Work, synthesis: Work | None) -> float | None:
        """What a job would have been guessed to take, had its variant never been run."""
        if work.stage == "route" and synthesis:
            return self.route_seconds(replace(work, size=synthesis.size), unseen=True)
        return self.seconds(work, unseen=True)

    def error_factor(self) -> float | None:
        """Four in five recent jobs are within this factor of their guess as a new variant."""
        factors = []
        for timing in self.timings[:MAX_TRIALS]:
            work = timing.work
            guess = self.guess_as_new(work, self.syntheses.get((work.core, work.variant)))
            if guess and (ratio := (timing.end - timing.start) / guess):
                factors.append(max(ratio, 1 / ratio))
        return four_in_five(factors) if len(factors) >= MIN_TRIALS else None


def four_in_five(values: Iterable[float]) -> float:
    return quantiles(values, n=5, method="inclusive")[-1]


@dataclass(frozen=True)
class Task:
    seconds: float
    running: bool = False
    after: tuple[str, ...] = ()
    """The tasks that must end first. These wait for none themselves."""


def makespan(tasks: dict[str, Task], workers: int) -> float:
    """Plays the queue through: what runs goes on, then the early stages, then the longest route."""
    free, ends = [0.0] * workers, dict[str, float]()
    for key in sorted(
        tasks, key=lambda k: (not tasks[k].running, tasks[k].after != (), -tasks[k].seconds)
    ):
        start = max([free[0], *(ends[earlier] for earlier in tasks[key].after)])
        ends[key] = start + tasks[key].seconds
        heapreplace(free, ends[key])
    return max(free)
