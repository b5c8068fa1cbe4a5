from typing import Annotated

from fastapi import APIRouter, Path
from fastapi.responses import PlainTextResponse

from lutsweep.api.dependencies import CurrentContext, Id, Snapshot
from lutsweep.services import details
from lutsweep.services.views import ResultDetail

router = APIRouter(tags=["results"])


@router.get("/results/{result_id}")
def get_result(connection: Snapshot, result_id: Id) -> ResultDetail:
    """A row with the jobs behind it: their inputs, tool versions, figures and files."""
    return details.detail(connection, result_id)


@router.get("/jobs/{key}/artifacts/{name}", response_class=PlainTextResponse)
def get_artifact(
    connection: Snapshot,
    context: CurrentContext,
    key: Annotated[str, Path(pattern="^[0-9a-f]{64}$")],
    name: str,
) -> PlainTextResponse:
    """A log, script, netlist or report of a job that has ended."""
    return PlainTextResponse(context.store.get(details.artifact_digest(connection, key, name)))
