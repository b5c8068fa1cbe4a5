"""Makes up for dead workers and lost wake-ups."""

import logging
from threading import Event

from sqlalchemy.exc import DBAPIError

from lutsweep.context import Context
from lutsweep.db import queue
from lutsweep.db.wake import wake

INTERVAL_S = 2

logger = logging.getLogger(__name__)


def sweep_until(stop: Event, context: Context) -> None:
    while not stop.is_set():
        try:
            with context.engine.begin() as connection:
                queue.requeue_expired(connection)
                work_waits = queue.has_queued_jobs(connection)
            if work_waits:
                wake(context.celery)
        except DBAPIError as error:
            logger.warning("PostgreSQL did not answer: %s", error.orig)
        except Exception:
            logger.exception("The sweeper failed, and will try again")
        stop.wait(INTERVAL_S)
