"""The Celery worker: python -m lutsweep_worker JOBS_AT_ONCE"""

import gc
import sys

from lutsweep.context import Context
from lutsweep.db.wake import WAKE_TASK
from lutsweep.settings import Settings
from lutsweep_worker.claims import work_until_idle


def main(jobs_at_once: str) -> None:
    # Nothing connects before its first use, so the pool's children share no socket.
    context = Context.of(Settings())
    _ = context.toolchain.versions  # of the code that is loaded, not of what is on disk later

    def wake() -> None:
        work_until_idle(context)

    context.celery.task(name=WAKE_TASK)(wake)
    gc.freeze()  # or the collector would copy, in every child, the pages that they share
    context.celery.worker_main(
        [
            *("--quiet", "worker", "--concurrency", jobs_at_once, "--loglevel", "WARNING"),
            *("--without-gossip", "--without-mingle", "--without-heartbeat"),
        ]
    )


main(*sys.argv[1:])
