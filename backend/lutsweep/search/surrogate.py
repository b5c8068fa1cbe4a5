"""Guesses a figure at every point of a parameter space from a few: a Gaussian process."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lutsweep.domain.cores import Value, spell

Array = NDArray[np.float64]

# The shares of the variance: a trend in each feature, a curve in each, and their interplay.
TREND, CURVE, INTERPLAY, NOISE = 1.0, 0.06, 0.06, 0.002
CURVE_LENGTH, INTERPLAY_LENGTH = 0.5, 0.7
UNKNOWN_MEAN = 100
PRIOR_WEIGHT = 2


@dataclass(frozen=True)
class Belief:
    mean: Array
    deviation: Array


class Space:
    def __init__(self, points: Sequence[Mapping[str, Value]]) -> None:
        names = dict.fromkeys(name for point in points for name in point)
        columns = [c for name in names for c in _features([p.get(name, "") for p in points])]
        self.features: Array = np.array(columns).reshape(len(columns), len(points)).T

    def believe(self, known: Mapping[int, float], spread: float) -> Belief:
        """`spread` is the standard deviation to expect of the figure, before any is known."""
        places, values = list(known), np.array(list(known.values()))
        centre = values.mean() if places else 0
        across = self._covariance(self.features[places])
        inverse = np.linalg.inv(across[places] + NOISE * np.eye(len(places)))
        weights = inverse @ (values - centre)
        fit = weights @ (values - centre)
        scale = (PRIOR_WEIGHT * spread**2 + fit) / (PRIOR_WEIGHT + max(len(places) - 1, 0))
        count = self.features.shape[1]
        prior = UNKNOWN_MEAN + TREND * (self.features**2).sum(1) + CURVE * count + INTERPLAY + NOISE
        variance = np.minimum(prior - ((across @ inverse) * across).sum(1), 1)
        mean, deviation = centre + across @ weights, np.sqrt(scale * np.maximum(variance, 0))
        mean[places], deviation[places] = values, 0
        return Belief(mean, deviation)

    def _covariance(self, others: Array) -> Array:
        total: Array = UNKNOWN_MEAN + TREND * self.features @ others.T
        distance = np.zeros_like(total)
        for ours, theirs in zip(self.features.T, others.T, strict=True):
            squared = np.subtract.outer(ours, theirs) ** 2
            total += CURVE * np.exp(-squared / (2 * CURVE_LENGTH**2))
            distance += squared
        return total + INTERPLAY * np.exp(-distance / (2 * INTERPLAY_LENGTH**2))


def _features(values: Sequence[Value]) -> Iterator[Array]:
    """Each within ±0.5. A value such as ppl5 is a kind and a size, and sizes are logarithmic."""
    parts = [re.fullmatch(r"(.*?)(\d{0,18})", spell(value), re.DOTALL) for value in values]
    kinds = np.array([part[1] for part in parts if part])
    sizes = np.array([float(part[2] or 1) for part in parts if part])
    distinct = np.unique(kinds)
    for kind in distinct[1:] if len(distinct) <= 2 else distinct:
        yield (kinds == kind) - 0.5
    sizes = np.log(sizes + (sizes.min() == 0))
    if span := np.ptp(sizes):
        yield (sizes - sizes.min()) / span - 0.5
