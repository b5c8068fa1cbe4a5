from collections.abc import Iterable

from sqlalchemy import ColumnElement, Engine, Text, any_, create_engine, literal
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import InstrumentedAttribute


def connect(database_url: str) -> Engine:
    return create_engine(database_url, pool_pre_ping=True, connect_args={"connect_timeout": 5})


def among(column: InstrumentedAttribute[str], keys: Iterable[str]) -> ColumnElement[bool]:
    """IN, as one array: PostgreSQL takes at most 65,535 parameters a statement."""
    return column == any_(literal(list(keys), ARRAY(Text)))
