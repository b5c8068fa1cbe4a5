"""Wake-ups for the workers. They carry no data, and a lost one is soon sent again."""

import logging

from celery import Celery
from kombu.exceptions import OperationalError

WAKE_TASK = "lutsweep.wake"
WAKE_EXPIRES_S = 10
ANY_WORKER = "lutsweep"

logger = logging.getLogger(__name__)


def celery_app(broker_url: str) -> Celery:
    app = Celery("lutsweep", broker=broker_url)
    app.conf.update(
        task_ignore_result=True,
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_max_memory_per_child=130_000,  # kB: gives back what a large netlist took
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,  # by default a worker gives up after 100 tries
        broker_transport_options={
            # Without these, a Redis that is frozen or gone blocks whoever publishes.
            "socket_timeout": 2,
            "socket_connect_timeout": 2,
            "max_retries": 0,
        },
    )
    return app


def wake(app: Celery, channel: str = ANY_WORKER) -> None:
    """Wake one worker. It wakes the next when it finds work."""
    try:
        app.send_task(WAKE_TASK, queue=channel, expires=WAKE_EXPIRES_S, ignore_result=True)
    except OperationalError as error:
        logger.warning("No wake-up was sent, because Redis did not answer: %s", error)
