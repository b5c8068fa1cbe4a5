"""Making and changing accounts."""

from datetime import datetime

from sqlalchemy import Connection, select, update
from sqlalchemy.dialects.postgresql import insert

from lutsweep.db.accounts import UserRecord
from lutsweep.domain.accounts import LOCAL, Caller, Password, Role, UserName
from lutsweep.domain.base import Model
from lutsweep.errors import InvalidRequestError, NotFoundError
from lutsweep.services import credentials, passwords
from lutsweep.services.named import NameTakenError

_SHOWN = UserRecord.__table__.c["name", "role", "disabled", "created_at"]


class UserView(Model):
    name: str
    role: Role
    disabled: bool
    created_at: datetime


class NewUser(Model):
    name: UserName
    password: Password
    role: Role = Role.MEMBER


class UserChanges(Model):
    role: Role | None = None
    password: Password | None = None
    disabled: bool | None = None


def every(connection: Connection) -> list[UserView]:
    found = connection.execute(select(*_SHOWN).order_by(UserRecord.name))
    return [UserView(**user) for user in found.mappings()]


def caller_named(connection: Connection, name: str) -> Caller:
    if name == LOCAL.name:
        return LOCAL
    role = connection.scalar(select(UserRecord.role).where(UserRecord.name == name))
    return Caller(name, Role(role or Role.VIEWER))


def add(connection: Connection, user: NewUser) -> UserView:
    values = {
        "name": user.name,
        "role": user.role,
        "password_hash": passwords.hashed(user.password),
    }
    new = insert(UserRecord).values(values).on_conflict_do_nothing().returning(*_SHOWN)
    if user.name != LOCAL.name and (added := connection.execute(new).mappings().one_or_none()):
        return UserView(**added)
    raise NameTakenError(f"The name {user.name} is taken.")


def change(connection: Connection, by: Caller, name: str, changes: UserChanges) -> UserView:
    if name == by.name and (changes.disabled or changes.role not in (None, by.role)):
        raise InvalidRequestError("Ask another admin: you cannot disable or demote yourself.")
    values = {"name": name} | changes.model_dump(exclude_none=True, exclude={"password"})
    if changes.password:
        values["password_hash"] = passwords.hashed(changes.password)
    changed = update(UserRecord).where(UserRecord.name == name).values(values).returning(*_SHOWN)
    if (user := connection.execute(changed).mappings().one_or_none()) is None:
        raise NotFoundError(f"There is no account named {name}.")
    if changes.password or changes.disabled:
        credentials.end_sessions(connection, name, but=by.session)
    return UserView(**user)
