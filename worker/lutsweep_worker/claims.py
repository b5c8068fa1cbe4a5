"""The claim loop: take the next job, keep its lease, record its outcome, and repeat."""

import logging
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import Event, Thread

from sqlalchemy.exc import DBAPIError, OperationalError

from lutsweep.context import Context
from lutsweep.db import live_logs, queue
from lutsweep.db.queue import Claim, Outcome
from lutsweep.db.wake import wake
from lutsweep.db.workers import Worker
from lutsweep.domain.jobs import Failure
from lutsweep.storage import StorageUnavailableError
from lutsweep_worker.execution import execute
from lutsweep_worker.log_tail import LogTail
from lutsweep_worker.workspace import JobWithdrawnError

RENEW_EVERY_S = 1  # also how long a cancelled job may run on
SHARE_LOG_EVERY_S = 1
MIN_FREE_BYTES = 100 * 2**20

logger = logging.getLogger(__name__)


def work_until_idle(context: Context, worker: Worker) -> None:
    lease, may_be_more = timedelta(seconds=context.settings.lease_s), True
    while claim := _claim(context, worker, lease):
        try:
            # The lease comes first: publishing may wait for a Redis that does not answer.
            with (
                _lease_kept(context, claim, lease) as withdrawn,
                _log_shared(context, claim) as log,
            ):
                if may_be_more:
                    wake(context.celery)
                outcome = execute(
                    claim.spec, context.settings, context.toolchain, withdrawn, log.follow
                )
                _record(context, claim, outcome, withdrawn)
        except JobWithdrawnError:
            logger.info("A job was withdrawn", extra=_about(claim))
        except StorageUnavailableError as error:
            logger.warning("A job is left to others", extra=_about(claim) | {"reason": str(error)})
            _wait_for_storage(context)
        may_be_more = claim.spec.stage != "route"  # no job follows from a route


def _claim(context: Context, worker: Worker, lease: timedelta) -> Claim | None:
    # A host with a full disk would fail the whole queue faster than the others can run it.
    if not worker.local and shutil.disk_usage(context.settings.home).free < MIN_FREE_BYTES:
        logger.warning("The disk is nearly full, so no job is taken")
        return None
    with _despite_outage():
        return queue.claim_next(context.engine, worker, lease)
    return None


def _wait_for_storage(context: Context) -> None:
    while True:
        time.sleep(context.settings.lease_s)
        with suppress(StorageUnavailableError):
            context.store.put(b"")
            return


@contextmanager
def _despite_outage() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        if not (error.connection_invalidated or isinstance(error, OperationalError)):
            raise
        logger.warning("PostgreSQL did not answer", extra={"reason": str(error.orig)})


def _about(claim: Claim) -> dict[str, object]:
    return {"job": claim.key, "attempt": claim.attempt, "stage": claim.spec.stage}


@contextmanager
def _lease_kept(context: Context, claim: Claim, lease: timedelta) -> Iterator[Event]:
    """Gives an event that is set once the job is no longer this worker's."""
    withdrawn, done = Event(), Event()

    def renew() -> None:
        while not done.wait(RENEW_EVERY_S):
            # While PostgreSQL is away nobody can take the job over, so the work goes on.
            with _despite_outage():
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
        shared = False
        while not done.wait(SHARE_LOG_EVERY_S):
            if tail := log.if_grown():
                shared = True
                with _despite_outage(), context.engine.begin() as connection:
                    live_logs.write(connection, claim.key, claim.attempt, tail)
        if shared:
            with _despite_outage(), context.engine.begin() as connection:
                live_logs.discard(connection, claim.key, claim.attempt)

    Thread(target=share, daemon=True).start()
    try:
        yield log
    finally:
        done.set()


def _record(context: Context, claim: Claim, outcome: Outcome, withdrawn: Event) -> None:
    while not withdrawn.is_set():
        with _despite_outage():
            recorded = queue.finish(context.engine, claim, outcome)
            cause = outcome.result.cause if isinstance(outcome.result, Failure) else None
            facts = {"recorded": recorded, "cause": cause, "cpu_s": round(outcome.tool_cpu_s, 3)}
            logger.info("A job ended", extra=_about(claim) | facts)
            return
        time.sleep(RENEW_EVERY_S)
