"""API tokens and browser sessions."""

from datetime import datetime, timedelta
from secrets import token_urlsafe
from typing import Literal

from pydantic import Field
from sqlalchemy import Connection, delete, func, insert, or_, select

from lutsweep.db.accounts import CredentialRecord as Credential
from lutsweep.db.accounts import UserRecord
from lutsweep.domain.accounts import LOCAL, Caller, Role
from lutsweep.domain.base import Model
from lutsweep.domain.digest import digest_bytes
from lutsweep.errors import InvalidRequestError, NotFoundError

SESSION_LIFE = timedelta(days=14)
MAX_TOKENS = 100

Kind = Literal["token", "session"]
_SHOWN = Credential.__table__.c["id", "user", "label", "created_at", "expires_at"]
_UNEXPIRED = or_(Credential.expires_at.is_(None), Credential.expires_at > func.now())


class TokenView(Model):
    id: int
    user: str
    label: str
    created_at: datetime
    expires_at: datetime | None


class NewToken(TokenView):
    secret: str = Field(description="Shown this once.")


def issue(
    connection: Connection, user: str, kind: Kind, label: str, life: timedelta | None
) -> NewToken:
    if user == LOCAL.name:
        raise InvalidRequestError("Tokens belong to accounts. Sign in with one to make a token.")
    connection.execute(delete(Credential).where(Credential.user == user, ~_UNEXPIRED))
    if kind == "token" and len(tokens(connection, user)) >= MAX_TOKENS:
        raise InvalidRequestError(f"An account has at most {MAX_TOKENS} tokens. Revoke one.")
    # With 256 random bits there is nothing to guess, so a fast hash will do.
    secret = f"lut_{token_urlsafe(32)}"
    values = {"user": user, "kind": kind, "label": label, "digest": digest_bytes(secret.encode())}
    new = insert(Credential).values(**values, expires_at=life and func.now() + life)
    return NewToken(**connection.execute(new.returning(*_SHOWN)).mappings().one(), secret=secret)


def holder(connection: Connection, kind: Kind, secret: str) -> Caller | None:
    found = connection.execute(
        select(UserRecord.name, UserRecord.role, Credential.id)
        .join(Credential)
        .where(Credential.digest == digest_bytes(secret.encode()), Credential.kind == kind)
        .where(_UNEXPIRED, ~UserRecord.disabled)
    ).one_or_none()
    if found is None:
        return None
    return Caller(found.name, Role(found.role), found.id if kind == "session" else None)


def tokens(connection: Connection, user: str | None) -> list[TokenView]:
    """Without a user, everybody's."""
    query = select(*_SHOWN).where(Credential.kind == "token", _UNEXPIRED).order_by(Credential.id)
    found = connection.execute(query.where(Credential.user == user) if user else query)
    return [TokenView(**token) for token in found.mappings()]


def revoke(connection: Connection, caller: Caller, id: int) -> None:
    which = delete(Credential).where(Credential.id == id)
    own = which if caller.role is Role.ADMIN else which.where(Credential.user == caller.name)
    if not connection.execute(own).rowcount:
        raise NotFoundError(f"You have no token {id}.")


def end_sessions(connection: Connection, user: str, *, but: int | None = None) -> None:
    sessions = (Credential.user == user) & (Credential.kind == "session")
    connection.execute(delete(Credential).where(sessions, Credential.id.is_distinct_from(but)))
