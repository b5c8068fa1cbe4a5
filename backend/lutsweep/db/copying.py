"""Whole tables, out of PostgreSQL and into it. They are found in its catalogue, so none is missed.

COPY's text format is the same in every major version, and needs no tool of the server's version.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import cast

from psycopg import Copy, Cursor
from psycopg.sql import SQL, Composed, Identifier
from sqlalchemy import Connection, inspect, text

_ALEMBIC = "alembic_version"


def tables(connection: Connection) -> dict[str, list[str]]:
    """Their stored columns, by name. Each table comes after those that it refers to."""
    catalogue = inspect(connection)
    return {
        name: [column["name"] for column in catalogue.get_columns(name) if "computed" not in column]
        for name, _ in catalogue.get_sorted_table_and_fkc_names()
        if name and name != _ALEMBIC
    }


def sequences(connection: Connection) -> dict[str, int]:
    used = text(
        "SELECT sequencename, last_value FROM pg_sequences "
        "WHERE schemaname = current_schema() AND last_value IS NOT NULL"
    )
    return dict(connection.execute(used).all())


def set_sequences(connection: Connection, values: Mapping[str, int]) -> None:
    for name, value in values.items():
        advance = text("SELECT setval(quote_ident(:name), :value)")
        connection.execute(advance, {"name": name, "value": value})


def read(connection: Connection, table: str, columns: Sequence[str]) -> Iterator[bytes]:
    """One row at a time."""
    with _copy(connection, table, columns, SQL("TO STDOUT")) as copy:
        yield from map(bytes, copy)


def write(
    connection: Connection, table: str, columns: Sequence[str], content: Iterable[bytes]
) -> None:
    with _copy(connection, table, columns, SQL("FROM STDIN")) as copy:
        for piece in content:
            copy.write(piece)


def filled_tables(connection: Connection) -> list[str]:
    any_row = SQL("SELECT FROM {} LIMIT 1")
    return [
        name
        for name in sorted(tables(connection))
        if _cursor(connection).execute(any_row.format(Identifier(name))).rowcount
    ]


def empty_tables(connection: Connection) -> None:
    _cursor(connection).execute(SQL("TRUNCATE {}").format(_listed(tables(connection))))


def drop_tables(connection: Connection) -> None:
    every = _listed([*tables(connection), _ALEMBIC])
    _cursor(connection).execute(SQL("DROP TABLE IF EXISTS {} CASCADE").format(every))


def other_clients(connection: Connection) -> int:
    others = text(
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
        "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
    )
    return int(connection.execute(others).scalar_one())


def _copy(
    connection: Connection, table: str, columns: Sequence[str], direction: SQL
) -> AbstractContextManager[Copy]:
    # A server's own defaults could round figures, or write dates that another would misread.
    for setting in ("extra_float_digits = 3", "DateStyle = ISO", "statement_timeout = 0"):
        connection.exec_driver_sql(f"SET LOCAL {setting}")
    statement = SQL("COPY {} ({}) {} (ENCODING 'UTF8')")
    return _cursor(connection).copy(
        statement.format(Identifier(table), _listed(columns), direction)
    )


def _listed(names: Iterable[str]) -> Composed:
    return SQL(", ").join(map(Identifier, names))


def _cursor(connection: Connection) -> Cursor:
    return cast(Cursor, connection.connection.cursor())
