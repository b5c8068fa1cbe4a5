from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from lutsweep.api.dependencies import Snapshot
from lutsweep.services import fleet, metrics
from lutsweep.services.fleet import Fleet

router = APIRouter(tags=["workers"])


@router.get("/workers")
def get_workers(connection: Snapshot) -> Fleet:
    """The workers, each user's share of the queue and of CPU time, and jobs that none can take."""
    return fleet.overview(connection)


@router.get("/metrics", response_class=PlainTextResponse)
def get_metrics(connection: Snapshot) -> PlainTextResponse:
    """The figures of `/workers`, for Prometheus."""
    text = metrics.exposition(fleet.overview(connection))
    return PlainTextResponse(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)
