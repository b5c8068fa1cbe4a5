"""A worker's main process: it joins, shows that it is alive, and keeps a pool for the jobs."""

import gc
import logging
import os
import socket
import time
from contextlib import suppress
from datetime import timedelta
from threading import Lock, Thread
from uuid import uuid4

import psutil
from celery import signals
from sqlalchemy.exc import DBAPIError

from lutsweep.context import Context
from lutsweep.db import queue, workers
from lutsweep.db.connection import connect
from lutsweep.db.wake import ANY_WORKER, WAKE_TASK
from lutsweep.db.workers import Worker
from lutsweep.domain.needs import Offer
from lutsweep.logs import configure_logging
from lutsweep.settings import Settings
from lutsweep_worker.claims import work_until_idle
from lutsweep_worker.offer import tools_on_offer

REPORTS_A_LEASE = 5
ALIVE = "worker-alive"
"""Touched in the data folder whenever PostgreSQL has heard from the worker."""

logger = logging.getLogger(__name__)


def serve_jobs(
    settings: Settings, slots: int | None, name: str | None = None, *, local: bool = False
) -> None:
    configure_logging(settings)
    slots = slots or len(os.sched_getaffinity(0))
    if not (local or "job_memory_mb" in settings.model_fields_set):
        share_mb = psutil.virtual_memory().total // 2**20 // slots
        settings.job_memory_mb = min(settings.job_memory_mb, share_mb)
    # Nothing connects before its first use, so the pool's children share no socket.
    context = Context.of(settings)
    # Now, for the versions of the code that is loaded, and not of what is on disk later.
    offer = Offer(tools_on_offer(context.toolchain), settings.job_memory_mb)
    worker = Worker(uuid4().hex, name or socket.gethostname(), slots, offer, local)
    logger.info("Joining", extra={"worker": worker.name, "slots": slots, **vars(offer)})
    if failure := context.toolchain.bubblewrap_failure:
        logger.warning("This host cannot confine native tools", extra={"reason": failure})

    def wake() -> None:
        work_until_idle(context, worker)

    presence = _Presence(settings, worker)
    context.celery.task(name=WAKE_TASK)(wake)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # or Celery sets up its own
    signals.worker_ready.connect(lambda **_: presence.start(), weak=False)
    signals.worker_shutting_down.connect(lambda **_: presence.leave(), weak=False)
    gc.freeze()  # or the collector would copy, in every child, the pages that they share
    context.celery.worker_main(
        [
            *("--quiet", "worker", "--concurrency", str(slots)),
            *("--queues", f"{ANY_WORKER},{worker.channel}"),
            *("--without-gossip", "--without-mingle", "--without-heartbeat"),
        ]
    )


class _Presence(Thread):
    def __init__(self, settings: Settings, worker: Worker) -> None:
        super().__init__(daemon=True)
        self._settings, self._worker = settings, worker
        # Its own, because children that are forked later must find the context's pool empty.
        self._engine = connect(settings.database_url.get_secret_value())
        self._reporting = Lock()

    def run(self) -> None:
        lease = timedelta(seconds=self._settings.lease_s)
        while True:
            try:
                with self._reporting, self._engine.connect() as connection:
                    connection.execution_options(isolation_level="AUTOCOMMIT")
                    workers.report(connection, self._worker, lease)
                (self._settings.home / ALIVE).touch()
            except (DBAPIError, OSError) as error:
                logger.warning("Cannot report to the service", extra={"reason": str(error)})
            time.sleep(self._settings.lease_s / REPORTS_A_LEASE)

    def leave(self) -> None:
        """A job may need hours more, so it goes back to the queue. Its tools end with the pool."""
        for child in psutil.Process().children():
            with suppress(psutil.NoSuchProcess):
                child.kill()
        with suppress(DBAPIError), self._reporting, self._engine.begin() as connection:
            queue.dismiss(connection, self._worker)
        logger.info("Left", extra={"worker": self._worker.name})
        os._exit(0)
