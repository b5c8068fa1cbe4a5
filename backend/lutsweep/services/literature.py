"""Published rows: the five papers', and those that users import."""

from typing import Any

from pydantic import Field
from sqlalchemy import Connection, func, select

from lutsweep.catalog.papers import papers, published_rows
from lutsweep.db.tables import LiteratureRecord, ReportRecord
from lutsweep.domain.accounts import Caller
from lutsweep.domain.base import Model
from lutsweep.errors import InvalidRequestError
from lutsweep.reporting.literature import read_literature
from lutsweep.services.named import Shelf, name_of

SHELF = Shelf("source of literature", LiteratureRecord, papers())


class Source(Model):
    name: str
    title: str
    owner: str | None = Field(default=None, description="Null for a bundled paper.")
    rows: int


class Imported(Source):
    unknown_columns: list[str] = Field(description="Their values are kept in each row's note.")


def sources(connection: Connection) -> list[Source]:
    size = func.jsonb_array_length(LiteratureRecord.rows).label("rows")
    own = select(*LiteratureRecord.__table__.c["name", "title", "owner"], size).order_by("name")
    return [
        Source(name=name, title=paper.title, rows=len(published_rows(name)))
        for name, paper in papers().items()
    ] + [Source(**source) for source in connection.execute(own).mappings()]


def add(connection: Connection, title: str, content: bytes, by: Caller, replace: bool) -> Imported:
    read = read_literature(content)
    name = SHELF.save(connection, title, by, replace=replace, rows=read.rows)
    return Imported(
        name=name,
        title=title.strip(),
        owner=SHELF.get(connection, name).owner,
        rows=len(read.rows),
        unknown_columns=read.unknown_columns,
    )


def remove(connection: Connection, given: str, by: Caller) -> None:
    shows_it = ReportRecord.view.contains({"literature": [name_of(given)]})
    if report := connection.scalar(select(ReportRecord.name).where(shows_it)):
        raise InvalidRequestError(
            f"The report {report} shows these rows. Change or delete it first."
        )
    SHELF.remove(connection, given, by)


def rows(connection: Connection, given: str) -> list[dict[str, Any]]:
    if paper := papers().get(name := name_of(given)):
        title, found = paper.title, published_rows(name)
    else:
        source = SHELF.get(connection, given)
        title, found = source.title, source.rows
    return [
        row | {"source": f"{title}, table {row['table']}" if "table" in row else title}
        for row in found
    ]
