"""Tells from nextpnr's log, while it runs, that a route is not worth waiting for.

Each verdict rests on counts and never on time, so it is the same on every machine.
"""

import re

from lutsweep.domain.jobs import Cause
from lutsweep_worker.workspace import JobFailedError

MIN_PATIENCE = 200_000
PATIENCE_AN_ARC = 4
"""Iterations in which the fewest connections left to route does not fall."""

# The placer's last line of progress is the one that ends in a space.
_PLACED = re.compile(r"wirelen = (\d+) $", re.MULTILINE)
_ARCS = re.compile(r"^Info: Routing (\d+) arcs", re.MULTILINE)
_PROGRESS = re.compile(r"^Info: +(\d+) \|[^|\n]*\|[^|\n]*\| +(\d+)\|", re.MULTILINE)


class CongestedError(Exception):
    """The placement has too much wiring to be routed for speed."""


def check(log: str, max_wirelength: int | None) -> None:
    if max_wirelength and (placed := _PLACED.search(log)) and int(placed[1]) > max_wirelength:
        raise CongestedError
    if not (arcs := _ARCS.search(log)):
        return
    patience = max(MIN_PATIENCE, PATIENCE_AN_ARC * int(arcs[1]))
    fewest, since = int(arcs[1]), 0
    for progress in _PROGRESS.finditer(log):
        iteration, left = int(progress[1]), int(progress[2])
        if left < fewest:
            fewest, since = left, iteration
        elif iteration - since >= patience:
            raise JobFailedError(
                Cause.UNROUTABLE,
                f"The router got no further than {fewest:,} of {int(arcs[1]):,} connections "
                f"left, in {patience:,} more iterations. Try a larger device or another seed.",
            )
