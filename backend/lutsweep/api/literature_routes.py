from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request

from lutsweep.api.dependencies import CurrentContext, Owner, Snapshot
from lutsweep.domain.requests import Name
from lutsweep.services import literature
from lutsweep.services.literature import Imported, Source
from lutsweep.services.views import Page, Paging

router = APIRouter(prefix="/literature", tags=["literature"])

_CSV_BODY = {"requestBody": {"content": {"text/csv": {"schema": {"type": "string"}}}}}


async def _body(request: Request) -> bytes:
    return await request.body()


@router.get("")
def list_literature(connection: Snapshot, paging: Annotated[Paging, Query()]) -> Page[Source]:
    """The sources of published rows, which a comparison can show beside ours."""
    return paging.cut(literature.sources(connection))


@router.post("", status_code=201, openapi_extra=_CSV_BODY)
def import_literature(
    context: CurrentContext,
    owner: Owner,
    content: Annotated[bytes, Depends(_body)],
    title: Annotated[Name, Query()],
    replace: bool = False,
) -> Imported:
    """Import the rows of a CSV file: all of them, or none."""
    with context.engine.begin() as connection:
        return literature.add(connection, title, content, owner, replace)


@router.delete("/{name}", status_code=204)
def delete_literature(context: CurrentContext, name: Annotated[Name, Path()]) -> None:
    """Forget an imported source."""
    with context.engine.begin() as connection:
        literature.remove(connection, name)
