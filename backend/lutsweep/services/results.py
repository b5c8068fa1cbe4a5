"""Listing result rows."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, exists, func, select

from lutsweep import catalog
from lutsweep.catalog.libraries import load_targets
from lutsweep.db.tables import ResultRecord, SweepPoint
from lutsweep.domain.base import choose
from lutsweep.domain.requests import Name, Names
from lutsweep.domain.rows import Status
from lutsweep.services import sweeps
from lutsweep.services.views import MAX_ID, Page, Paging, ResultView
from lutsweep.settings import Settings

_COLUMNS = {name: ResultRecord.__table__.c[name] for name in ResultView.model_fields}
_SORT_KEYS = {name: column for name, column in _COLUMNS.items() if name != "params"} | {
    "variant": ResultRecord.__table__.c.variant_rank
}
_DEFAULT_ORDER = ("target", "core", "variant", "strategy")


class ResultQuery(Paging):
    sweep: Annotated[int, Field(ge=1, le=MAX_ID)] | None = Field(
        default=None, description="Without one, every row that has a target."
    )
    core: Names = []
    target: Names = []
    status: list[Status] = []
    sort: Name | None = Field(
        default=None, description="A field, or `-field` to descend. Nulls come last."
    )


def find(connection: Connection, query: ResultQuery, settings: Settings) -> Page[ResultView]:
    filters: dict[str, Sequence[str]] = {
        "core": _known(connection, "core", query.core, lambda: catalog.core_names(settings.hdl)),
        "target": _known(
            connection,
            "target",
            query.target,
            lambda: load_targets(settings.cell_libraries).by_name,
        ),
        "status": query.status,
    }
    conditions: list[ColumnElement[bool]] = [
        _COLUMNS[name].in_(values) for name, values in filters.items() if values
    ]
    if query.sweep is None:
        conditions.append(ResultRecord.target.is_not(None))
    else:
        sweeps.require(connection, query.sweep)
        members = select(SweepPoint.point_key).where(SweepPoint.sweep_id == query.sweep)
        conditions.append(ResultRecord.point_key.in_(members))

    order: list[Any] = [_SORT_KEYS[name] for name in _DEFAULT_ORDER]
    if query.sort:
        key = choose("sort field", query.sort.removeprefix("-"), _SORT_KEYS)
        order.insert(0, (key.desc() if query.sort.startswith("-") else key.asc()).nulls_last())

    total = connection.execute(select(func.count(ResultRecord.id)).where(*conditions)).scalar_one()
    found = connection.execute(
        select(*_COLUMNS.values())
        .where(*conditions)
        .order_by(*order, ResultRecord.position, ResultRecord.id)
        .limit(query.limit)
        .offset(query.offset)
    )
    return query.page([ResultView.model_validate(dict(row)) for row in found.mappings()], total)


def _known(
    connection: Connection, field: str, names: list[str], on_offer: Callable[[], Iterable[str]]
) -> list[str]:
    """A misspelt name is an error, not an empty table. A retired one keeps its rows."""

    def known(name: str) -> str:
        if connection.scalar(select(exists().where(_COLUMNS[field] == name))):
            return name
        return choose(field, name, {offered: offered for offered in on_offer()})

    return list(map(known, dict.fromkeys(names)))
