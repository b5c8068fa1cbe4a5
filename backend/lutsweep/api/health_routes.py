"""For load balancers and container engines. These need no login, so they tell nothing else."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from lutsweep.api.dependencies import CurrentContext

router = APIRouter(include_in_schema=False)


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def alive() -> PlainTextResponse:
    return PlainTextResponse("ok")


@router.api_route("/readyz", methods=["GET", "HEAD"])
def ready(context: CurrentContext) -> PlainTextResponse:
    try:
        with context.engine.connect() as connection:
            connection.execute(select(1))
    except DBAPIError:
        return PlainTextResponse("not ready", 503)
    return PlainTextResponse("ok")
