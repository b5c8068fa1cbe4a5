from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request

from lutsweep.api.dependencies import CurrentCaller, Snapshot, Transaction
from lutsweep.domain.base import Name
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
    content: Annotated[bytes, Depends(_body)],
    connection: Transaction,
    caller: CurrentCaller,
    title: Annotated[Name, Query()],
    replace: bool = False,
) -> Imported:
    """Import the rows of a CSV file: all of them, or none."""
    return literature.add(connection, title, content, caller, replace)


@router.delete("/{name}", status_code=204)
def delete_literature(
    connection: Transaction, caller: CurrentCaller, name: Annotated[Name, Path()]
) -> None:
    """Forget an imported source."""
    literature.remove(connection, name, caller)
