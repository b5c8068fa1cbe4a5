from collections.abc import Iterator
from secrets import compare_digest
from typing import Annotated, cast

from fastapi import Depends, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from sqlalchemy import Connection

from lutsweep.context import Context
from lutsweep.errors import UnauthorisedError
from lutsweep.services.views import MAX_ID

LOCAL_OWNER = "local"


async def _context(request: Request) -> Context:
    return cast(Context, request.app.state.context)


CurrentContext = Annotated[Context, Depends(_context)]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _snapshot(context: CurrentContext) -> Iterator[Connection]:
    # One answer takes several queries, which must agree although workers keep finishing jobs.
    with context.engine.connect() as connection:
        yield connection.execution_options(isolation_level="REPEATABLE READ")


async def authenticate(context: CurrentContext, bearer: _Bearer) -> str:
    expected = context.settings.token.get_secret_value()
    if bearer is None or not compare_digest(bearer.credentials.encode(), expected.encode()):
        raise UnauthorisedError(
            "This needs the service's token, as 'Authorization: Bearer TOKEN'. "
            "It is in the link that 'lutsweep up' prints, and in client.json in the data folder."
        )
    return LOCAL_OWNER


Snapshot = Annotated[Connection, Depends(_snapshot, scope="function")]
Owner = Annotated[str, Depends(authenticate)]
Id = Annotated[int, Path(ge=1, le=MAX_ID)]
