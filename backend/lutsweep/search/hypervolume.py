"""The area that a set of points dominates, in two figures where less is better."""

import numpy as np

from lutsweep.reporting.plots import pareto_front
from lutsweep.search.surrogate import Array


class Front:
    def __init__(self, points: Array, reference: Array) -> None:
        """Only what is better than `reference` in both figures counts."""
        inside = points[(points < reference).all(1)]
        xs, ys = np.array(pareto_front(map(tuple, inside))).reshape(-1, 2).T
        # What is not dominated, as upright strips.
        self._lefts, self._rights = np.append(-np.inf, xs), np.append(xs, reference[0])
        self._tops = np.append(reference[1], ys)
        self.volume = float((self._rights[1:] - xs) @ (reference[1] - ys))

    def gain(self, x: Array, y: Array) -> Array:
        """What each of these points would add, were it the only one added."""
        total = np.zeros_like(x)
        for left, right, top in zip(self._lefts, self._rights, self._tops, strict=True):
            total += np.maximum(right - np.maximum(left, x), 0) * np.maximum(top - y, 0)
        return total
