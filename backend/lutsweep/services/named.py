"""Things that users save under a name: reports and literature."""

import re
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, delete, func, select, true
from sqlalchemy.dialects.postgresql import insert

from lutsweep.db.tables import LiteratureRecord, ReportRecord
from lutsweep.domain.accounts import Caller, Role
from lutsweep.errors import InvalidRequestError, LutsweepError, NotFoundError, UnknownChoiceError

MAX_NAMES_OFFERED = 50


class NameTakenError(LutsweepError):
    code = "name_taken"
    http_status = 409


def name_of(title: str) -> str:
    """What stands for a title in addresses and commands."""
    if name := re.sub(r"[\W_]+", "-", title.casefold()).strip("-"):
        return name
    raise InvalidRequestError(f"A name needs a letter or a digit, and {title!r} has none.")


class Shelf:
    def __init__(
        self, noun: str, table: type[ReportRecord | LiteratureRecord], built_in: Collection[str]
    ) -> None:
        self._noun = noun
        self._table = table
        self._built_in = built_in

    def save(
        self, connection: Connection, title: str, by: Caller, *, replace: bool, **values: Any
    ) -> str:
        name = self._own(name_of(title))
        values |= {"title": title.strip(), "saved_at": func.now()}
        new = insert(self._table).values(name=name, owner=by.name, **values)
        if replace:
            new = new.on_conflict_do_update(
                index_elements=["name"],
                set_=values,
                where=true() if by.role is Role.ADMIN else self._table.owner == by.name,
            )
        else:
            new = new.on_conflict_do_nothing()
        if connection.scalar(new.returning(self._table.name)) is None:
            if replace:
                by.require_own(self.get(connection, name).owner, f"the {self._noun} {name}")
            raise NameTakenError(
                f"There already is a {self._noun} named {name}. Replace it, or pick another name."
            )
        return name

    def get(self, connection: Connection, given: str) -> Any:
        own = select(self._table.__table__).where(self._table.name == name_of(given))
        if found := connection.execute(own).one_or_none():
            return found
        names = connection.scalars(select(self._table.name).limit(MAX_NAMES_OFFERED))
        raise NotFoundError(str(UnknownChoiceError(self._noun, given, [*self._built_in, *names])))

    def remove(self, connection: Connection, given: str, by: Caller) -> str:
        name = self._own(name_of(given))
        by.require_own(self.get(connection, name).owner, f"the {self._noun} {name}")
        connection.execute(delete(self._table).where(self._table.name == name))
        return name

    def _own(self, name: str) -> str:
        if name in self._built_in:
            raise InvalidRequestError(f"The {self._noun} {name} is built in, and cannot change.")
        return name
