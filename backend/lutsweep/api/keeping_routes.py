from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from lutsweep.api.dependencies import (
    Admin,
    CurrentCaller,
    CurrentContext,
    Owner,
    Snapshot,
    Transaction,
)
from lutsweep.domain.transfer import Origin
from lutsweep.services import cleanup, transfers
from lutsweep.services.cleanup import CleanUp, Deleted
from lutsweep.services.transfers import ExportQuery, ImportCounts

router = APIRouter(tags=["keeping"])


class ResultsFile(Response):
    media_type = "application/jsonl"


_FILE = {"schema": {"type": "string", "format": "binary"}}
_FILE_BODY = {"requestBody": {"content": {"application/octet-stream": _FILE}}}


async def _body(request: Request) -> bytes:
    return await request.body()


@router.get("/export", response_class=ResultsFile)
def export_results(
    connection: Snapshot, context: CurrentContext, query: Annotated[ExportQuery, Query()]
) -> ResultsFile:
    """Finished rows with their provenance, as a file that another installation can import."""
    return ResultsFile(transfers.export(connection, context, query))


@router.post("/imports", openapi_extra=_FILE_BODY)
def import_results(
    context: CurrentContext, owner: Owner, content: Annotated[bytes, Depends(_body)]
) -> ImportCounts:
    """Add the rows of an export, labelled with their origin. Those already here are passed over."""
    return transfers.import_rows(context, content, owner)


@router.delete("/imports")
def remove_imports(
    connection: Transaction, caller: CurrentCaller, origin: Annotated[Origin, Query()]
) -> dict[str, int]:
    """Remove the rows that you imported from an origin. An admin removes everyone's."""
    return {"removed": transfers.remove(connection, origin, caller)}


@router.post("/clean-up")
def clean_up(context: CurrentContext, request: CleanUp, _: Admin) -> Deleted:
    """Delete old jobs' logs and intermediate netlists. Every figure and source stays."""
    return cleanup.clean_up(context, request)
