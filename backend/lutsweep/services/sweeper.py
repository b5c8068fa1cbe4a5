"""Makes up for dead workers and lost wake-ups."""

import logging
from threading import Event

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from lutsweep.context import Context
from lutsweep.db import queue, scheduling, workers
from lutsweep.db.wake import wake

INTERVAL_S = 2

logger = logging.getLogger(__name__)


def sweep_until(stop: Event, context: Context) -> None:
    # Nobody could renew a lease while PostgreSQL was away, so workers first get a round to do so.
    answered_before = False
    while not stop.is_set():
        try:
            with context.engine.begin() as connection:
                if answered_before:
                    queue.requeue_expired(connection)
                    workers.forget_the_long_silent(connection)
                channels = _channels_with_work(connection)
            answered_before = True
            for channel in channels:
                wake(context.celery, channel)
        except DBAPIError as error:
            answered_before = False
            logger.warning("PostgreSQL did not answer: %s", error.orig)
        except Exception:
            logger.exception("The sweeper failed, and will try again")
        stop.wait(INTERVAL_S)


def _channels_with_work(connection: Connection) -> set[str]:
    demands, busy = scheduling.demands(connection), scheduling.running_by_worker(connection)
    return {
        worker.channel
        for worker in workers.live(connection)
        if busy[worker.id] < worker.slots and any(worker.takes(*demand) for demand in demands)
    }
