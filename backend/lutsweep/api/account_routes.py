"""Signing in and out, and what every role may do with its own account."""

from datetime import timedelta
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field

from lutsweep.api.dependencies import (
    CSRF_HEADER,
    SESSION_COOKIE,
    CurrentCaller,
    CurrentContext,
    Id,
    Snapshot,
    Transaction,
    csrf_token,
)
from lutsweep.domain.accounts import LOCAL, MAX_PASSWORD, ForbiddenError, Password, Role
from lutsweep.domain.base import Model, Name
from lutsweep.errors import UnauthorisedError
from lutsweep.services import credentials, passwords, users
from lutsweep.services.credentials import NewToken, TokenView
from lutsweep.services.users import UserChanges
from lutsweep.services.views import Page, Paging

router = APIRouter(tags=["account"])

_COOKIE: dict[str, Any] = {"secure": True, "httponly": True, "samesite": "strict"}
Typed = Annotated[str, Field(max_length=MAX_PASSWORD)]


class Login(Model):
    name: Name
    password: Typed


class Session(Model):
    csrf_token: str = Field(description=f"Send it as {CSRF_HEADER} with every change.")


class Me(Model):
    name: str
    role: Role
    has_account: bool = Field(description="False with the service's own token.")


class PasswordChange(Model):
    current: Typed
    new: Password


class TokenRequest(Model):
    label: Annotated[Name, Field(min_length=1)]
    days: int | None = Field(default=None, ge=1, le=3650, description="Null never expires.")


async def _address(request: Request) -> str:
    return request.client.host if request.client else ""


Address = Annotated[str, Depends(_address)]


@router.post("/session", status_code=201)
def sign_in(login: Login, context: CurrentContext, address: Address, response: Response) -> Session:
    """Start a browser's session. Its cookie needs HTTPS, except on this machine."""
    name, life = login.name.strip().lower(), credentials.SESSION_LIFE
    if not passwords.is_right(context.engine, name, login.password, address):
        raise UnauthorisedError("That name and password do not belong together.")
    with context.engine.begin() as connection:
        secret = credentials.issue(connection, name, "session", "", life).secret
    response.set_cookie(SESSION_COOKIE, secret, int(life.total_seconds()), **_COOKIE)
    return Session(csrf_token=csrf_token(secret))


@router.delete("/session", status_code=204)
def sign_out(caller: CurrentCaller, connection: Transaction, response: Response) -> None:
    """End the session that this request came with."""
    if caller.session:
        credentials.revoke(connection, caller, caller.session)
    response.delete_cookie(SESSION_COOKIE, **_COOKIE)


@router.get("/me")
def get_me(caller: CurrentCaller) -> Me:
    """Whom this request came from."""
    return Me(name=caller.name, role=caller.role, has_account=caller is not LOCAL)


@router.put("/me/password", status_code=204)
def change_password(
    change: PasswordChange, caller: CurrentCaller, context: CurrentContext, address: Address
) -> None:
    """Also ends the account's other sessions. Its tokens stay."""
    if not passwords.is_right(context.engine, caller.name, change.current, address):
        raise ForbiddenError("That is not your current password.")
    with context.engine.begin() as connection:
        users.change(connection, caller, caller.name, UserChanges(password=change.new))


@router.get("/tokens")
def list_tokens(
    caller: CurrentCaller, connection: Snapshot, paging: Annotated[Paging, Query()]
) -> Page[TokenView]:
    """Your API tokens; for an admin, everybody's."""
    whose = None if caller.role is Role.ADMIN else caller.name
    return paging.cut(credentials.tokens(connection, whose))


@router.post("/tokens", status_code=201)
def create_token(request: TokenRequest, caller: CurrentCaller, connection: Transaction) -> NewToken:
    """A token acts as its account, with whatever role that has at the time."""
    life = timedelta(days=request.days) if request.days else None
    return credentials.issue(connection, caller.name, "token", request.label, life)


@router.delete("/tokens/{token_id}", status_code=204)
def revoke_token(caller: CurrentCaller, connection: Transaction, token_id: Id) -> None:
    """It stops working at once."""
    credentials.revoke(connection, caller, token_id)
