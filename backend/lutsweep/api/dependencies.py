from collections.abc import Iterator
from secrets import compare_digest
from typing import Annotated, cast

from fastapi import Depends, Path, Request
from fastapi.security import APIKeyCookie, HTTPAuthorizationCredentials, HTTPBearer
from pydantic import Field, TypeAdapter, ValidationError
from sqlalchemy import Connection

from lutsweep.context import Context
from lutsweep.domain.accounts import LOCAL, Caller, ForbiddenError, Role
from lutsweep.domain.digest import digest_bytes
from lutsweep.errors import InvalidRequestError, UnauthorisedError
from lutsweep.services import credentials, ownership
from lutsweep.services.views import MAX_ID

SESSION_COOKIE = "__Host-lutsweep"
CSRF_HEADER = "X-CSRF-Token"

_ID: TypeAdapter[int] = TypeAdapter(Annotated[int, Field(ge=1, le=MAX_ID)])


async def _context(request: Request) -> Context:
    return cast(Context, request.app.state.context)


CurrentContext = Annotated[Context, Depends(_context)]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
_Session = Annotated[str | None, Depends(APIKeyCookie(name=SESSION_COOKIE, auto_error=False))]


def _snapshot(context: CurrentContext) -> Iterator[Connection]:
    # One answer takes several queries, which must agree although workers keep finishing jobs.
    with context.engine.connect() as connection:
        yield connection.execution_options(isolation_level="REPEATABLE READ")


def _transaction(context: CurrentContext) -> Iterator[Connection]:
    with context.engine.begin() as connection:
        yield connection


def csrf_token(session: str) -> str:
    """Another site can make a browser send the cookie, but can neither read nor derive this."""
    return digest_bytes(f"csrf {session}".encode())


def authenticate(
    request: Request, context: CurrentContext, bearer: _Bearer, session: _Session
) -> Caller:
    own = context.settings.token.get_secret_value()
    if bearer and own and compare_digest(bearer.credentials.encode(), own.encode()):
        return LOCAL
    caller = None
    if secret := bearer.credentials if bearer else session:
        with context.engine.connect() as connection:
            caller = credentials.holder(connection, "token" if bearer else "session", secret)
    if caller is None:
        raise UnauthorisedError(
            "Sign in, or send a token as 'Authorization: Bearer TOKEN'. In local mode it is in "
            "the link that 'lutsweep up' prints, and in client.json in the data folder."
        )
    if session and caller.session and request.method != "GET":
        sent = request.headers.get(CSRF_HEADER, "")
        if not compare_digest(sent.encode(), csrf_token(session).encode()):
            raise ForbiddenError(f"A browser's change needs its {CSRF_HEADER}. Sign in again.")
    return caller


CurrentCaller = Annotated[Caller, Depends(authenticate)]


def authorise(request: Request, context: CurrentContext, caller: CurrentCaller) -> None:
    """The rule for every route, so that a new one is guarded without saying so."""
    if request.method == "GET":
        return
    caller.require(Role.MEMBER)
    if (given := request.path_params.get("sweep_id")) and caller.role is not Role.ADMIN:
        sweep = sweep_id(given)
        with context.engine.connect() as connection:
            caller.require_own(ownership.sweep_owner(connection, sweep), f"sweep {sweep}")


def sweep_id(given: str) -> int:
    try:
        return _ID.validate_python(given)
    except ValidationError:
        raise InvalidRequestError(f"A sweep's id is a positive number, not {given!r}.") from None


async def _admin(caller: CurrentCaller) -> Caller:
    caller.require(Role.ADMIN)
    return caller


async def _name(caller: CurrentCaller) -> str:
    return caller.name


Snapshot = Annotated[Connection, Depends(_snapshot, scope="function")]
Transaction = Annotated[Connection, Depends(_transaction, scope="function")]
Admin = Annotated[Caller, Depends(_admin)]
Owner = Annotated[str, Depends(_name)]
Id = Annotated[int, Path(ge=1, le=MAX_ID)]
