from typing import Annotated

from fastapi import APIRouter, Path
from fastapi.responses import PlainTextResponse

from lutsweep.api.dependencies import CurrentContext, Snapshot
from lutsweep.services import core_history
from lutsweep.services.core_history import History, Overview, RevisionDiff

router = APIRouter(prefix="/cores/{name}", tags=["catalog"])

Prefix = Annotated[str, Path(description="A revision, or the start of one.")]


@router.get("/overview")
def get_core_overview(context: CurrentContext, connection: Snapshot, name: str) -> Overview:
    """The newest revision's files, and its ports and modules once it has been synthesised."""
    return core_history.overview(context, connection, name)


@router.get("/sources/{path:path}", response_class=PlainTextResponse)
def get_core_source(context: CurrentContext, name: str, path: str) -> PlainTextResponse:
    """A file of the newest revision."""
    return PlainTextResponse(core_history.source(context, name, path))


@router.get("/history")
def get_core_history(context: CurrentContext, connection: Snapshot, name: str) -> History:
    """How area and Fmax moved across the core's revisions."""
    return core_history.core_history(context, connection, name)


@router.get("/diff/{before}/{after}")
def diff_revisions(
    context: CurrentContext, connection: Snapshot, name: str, before: Prefix, after: Prefix
) -> RevisionDiff:
    """What changed in the sources between two revisions, and the results that both have."""
    return core_history.diff_revisions(context, connection, name, before, after)
