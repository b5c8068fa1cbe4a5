import logging
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)


@contextmanager
def optional(what: str) -> Iterator[None]:
    """For work that only illustrates a job, and so must never cost it its measurement."""
    try:
        yield
    except Exception:
        logger.exception("A job goes on without its %s", what)
