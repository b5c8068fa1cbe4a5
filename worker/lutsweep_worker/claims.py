"""The claim loop: take the longest job, keep its lease, record its outcome, and repeat."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import Event, Thread

from sqlalchemy.exc import OperationalError

from lutsweep.context import Context
from lutsweep.db import live_logs, queue
from lutsweep.db.queue import Claim, Outcome
from lutsweep.db.wake import wake
from lutsweep_worker.execution import execute
from lutsweep_worker.log_tail import LogTail
from lutsweep_worker.workspace import JobWithdrawnError

RENEW_EVERY_S = 1  # also how long a cancelled job may run on
SHARE_LOG_EVERY_S = 1

logger = logging.getLogger(__name__)


def work_until_idle(context: Context) -> None:
    lease = timedelta(seconds=context.settings.lease_s)
    while claim := queue.claim_next(context.engine, lease):
        # The lease comes first: publishing may wait for a Redis that does not answer.
        with (
            _lease_kept(context, claim, lease) as withdrawn,
            _log_shared(context, claim) as log,
            suppress(JobWithdrawnError),
        ):
            wake(context.celery)
            outcome = execute(
                claim.spec, context.settings, context.toolchain, withdrawn, log.follow
            )
            _record(context, claim, outcome, withdrawn)


@contextmanager
def _lease_kept(context: Context, claim: Claim, lease: timedelta) -> Iterator[Event]:
    """Gives an event that is set once the job is no longer this worker's."""
    withdrawn, done = Event(), Event()

    def renew() -> None:
        while not done.wait(RENEW_EVERY_S):
            # While PostgreSQL is away nobody can take the job over, so the work goes on.
            with suppress(OperationalError):
                if not queue.renew(context.engine, claim, lease):
                    withdrawn.set()
                    return

    Thread(target=renew, daemon=True).start()
    try:
        yield withdrawn
    finally:
        done.set()


@contextmanager
def _log_shared(context: Context, claim: Claim) -> Iterator[LogTail]:
    log, done = LogTail(), Event()

    def share() -> None:
        while not done.wait(SHARE_LOG_EVERY_S):
            if tail := log.if_grown():
                with suppress(OperationalError), context.engine.begin() as connection:
                    live_logs.write(connection, claim.key, claim.attempt, tail)
        with suppress(OperationalError), context.engine.begin() as connection:
            live_logs.discard(connection, claim.key, claim.attempt)

    Thread(target=share, daemon=True).start()
    try:
        yield log
    finally:
        done.set()


def _record(context: Context, claim: Claim, outcome: Outcome, withdrawn: Event) -> None:
    while not withdrawn.is_set():
        try:
            queue.finish(context.engine, claim, outcome)
            return
        except OperationalError as error:
            logger.warning("Cannot record job %s yet: %s", claim.key[:12], error.orig)
            time.sleep(RENEW_EVERY_S)
