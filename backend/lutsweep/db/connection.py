from collections.abc import Iterable

from pydantic_core import to_json
from sqlalchemy import (
    ColumnElement,
    Engine,
    Text,
    TextClause,
    any_,
    bindparam,
    create_engine,
    literal,
    make_url,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import InstrumentedAttribute

from lutsweep.errors import InvalidRequestError

# Each end gives up on a host that has been cut off. The server then frees its locks, and the
# client connects afresh, where TCP alone would keep both waiting for a quarter of an hour.
_SILENCE = {"keepalives_idle": 4, "keepalives_interval": 2, "keepalives_count": 3}
_SILENCE_MS = 10_000


def connect(database_url: str) -> Engine:
    server = [f"-c tcp_{name}={value}" for name, value in _SILENCE.items()]
    try:
        url = make_url(database_url).set(drivername="postgresql+psycopg")
    except (ArgumentError, ValueError):
        raise InvalidRequestError(
            "Set LUTSWEEP_DATABASE_URL to postgresql://USER:PASSWORD@HOST:PORT/DATABASE."
        ) from None
    return create_engine(
        url,
        pool_pre_ping=True,
        connect_args={
            **_SILENCE,
            "connect_timeout": 5,
            "tcp_user_timeout": _SILENCE_MS,
            "options": " ".join(server),
        },
    )


def among(
    column: InstrumentedAttribute[str], keys: Iterable[str] | None = None
) -> ColumnElement[bool]:
    """IN, as one array: PostgreSQL takes at most 65,535 parameters a statement.

    Without `keys`, a statement can be built once, and be given the parameter "keys" each time.
    """
    array = ARRAY(Text)
    return column == any_(
        bindparam("keys", type_=array) if keys is None else literal([*keys], array)
    )


def insertion(table: str, columns: Iterable[str], on_conflict: str = "DO NOTHING") -> TextClause:
    """Takes all its rows as one parameter, which is several times as fast as one for each value."""
    names = ", ".join(columns)
    return text(f"""
        INSERT INTO {table} ({names})
        SELECT {names} FROM json_populate_recordset(CAST(NULL AS {table}), CAST(:rows AS json))
        ON CONFLICT {on_conflict}
    """)


def as_rows(records: object) -> dict[str, str]:
    """The parameter of an insertion."""
    return {"rows": to_json(records).decode()}
