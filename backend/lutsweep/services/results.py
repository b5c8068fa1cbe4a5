"""Finding result rows: filtered, sorted and paged, quickly among millions."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, false, func, or_, select

from lutsweep.catalog.libraries import load_targets
from lutsweep.catalog.targets import strategies
from lutsweep.context import Context
from lutsweep.db.tables import ResultRecord, SweepPoint
from lutsweep.domain.base import choose
from lutsweep.errors import UnknownChoiceError
from lutsweep.reporting.fields import FIELDS, PARAMETER
from lutsweep.reporting.view import Bound, Selection, condition
from lutsweep.services import cores, sweeps
from lutsweep.services.views import Page, Paging, ResultView

# Up to this many rows, sorting them all is quick. An index could be slower: the rows that pass
# a filter may all lie at its far end.
FEW = 30_000
# That is the rule for the rows of one design, and they also lie together on disk.
FEW_OF_ONE_DESIGN = 150_000

_TABLE = ResultRecord.__table__.c
COLUMNS = {name: _TABLE[name] for name in ResultView.model_fields}
_SORT_KEYS: dict[str, ColumnElement[Any] | None] = (
    dict.fromkeys(FIELDS)  # those that only published rows have
    | {name: column for name, column in COLUMNS.items() if name != "params"}
    | {"variant": _TABLE.variant_rank}
)
_DEFAULT_ORDER = _TABLE["target", "core", "variant_rank", "strategy", "position", "id"]

Condition = ColumnElement[bool]
Record = dict[str, Any]


class ResultQuery(Paging, Selection):
    pass


def find(connection: Connection, context: Context, query: ResultQuery) -> Page[ResultView]:
    rows = Rows(connection, conditions(connection, context, query), query.sort)
    few = few_for(query)
    found, count = rows.page(query.offset, query.limit, few)
    total = count if count <= few else rows.count()
    return query.page([ResultView.model_validate(record) for record in found], total)


def few_for(selection: Selection) -> int:
    return FEW_OF_ONE_DESIGN if selection.core or selection.algorithm else FEW


def conditions(connection: Connection, context: Context, selection: Selection) -> list[Condition]:
    def manifests() -> list[Any]:
        return [core.manifest for core in cores.available(context).values()]

    on_offer: dict[str, Callable[[], Iterable[str]]] = {
        "core": lambda: cores.available(context),
        "target": lambda: load_targets(context.settings.cell_libraries).by_name,
        "algorithm": lambda: (w.algorithm for m in manifests() for w in m.workloads),
        "strategy": strategies,
    }
    found: list[Condition] = [
        COLUMNS[name].in_(_known(connection, name, names, offered))
        for name, offered in on_offer.items()
        if (names := getattr(selection, name))
    ]
    if selection.status:
        found.append(ResultRecord.status.in_(selection.status))

    for term in map(condition, selection.where):
        if isinstance(term, Bound):
            column = COLUMNS.get(term.field)
            found.append(false() if column is None else term.holds(column))
            continue
        values = ResultRecord.param_values
        found.append(or_(*(values.contains({term.name: v}) for v in _readings(term.values))))
        if not connection.scalar(select(exists().where(values.has_key(term.name)))):
            names = dict.fromkeys(p.name for manifest in manifests() for p in manifest.parameters)
            if term.name not in names:
                raise UnknownChoiceError("parameter", term.name, names)

    if selection.sweep is None:
        return [*found, ResultRecord.target.is_not(None)]
    sweeps.require(connection, selection.sweep)
    members = select(SweepPoint.point_key).where(SweepPoint.sweep_id == selection.sweep)
    return [*found, ResultRecord.point_key.in_(members)]


def _readings(texts: Iterable[str]) -> Iterator[object]:
    """In a URL, 8 may be a number or a name."""
    for text in texts:
        yield text
        with suppress(ValueError):
            if isinstance(value := json.loads(text.lower()[:100]), int):
                yield value


def _known(
    connection: Connection, field: str, names: list[str], on_offer: Callable[[], Iterable[str]]
) -> list[str]:
    """A misspelt name is an error, not an empty table. A retired one keeps its rows."""

    def known(name: str) -> str:
        column = COLUMNS[field]
        # Unlike EXISTS, a minimum always comes from the index.
        if connection.scalar(select(func.min(column)).where(column >= name)) == name:
            return name
        return choose(field, name, {offered: offered for offered in on_offer()})

    return list(map(known, dict.fromkeys(names)))


def _sort_key(name: str) -> ColumnElement[Any] | None:
    if name.startswith(PARAMETER):
        return ResultRecord.param_values[name.removeprefix(PARAMETER)]
    return choose("sort field", name, _SORT_KEYS)


class Rows:
    """The rows that meet some conditions, by section and then in the order asked for."""

    def __init__(
        self,
        connection: Connection,
        where: Sequence[Condition],
        sort: str | None = None,
        group: str | None = None,
    ) -> None:
        # The best plan depends on the values, and a bitmap over a million rows needs the memory.
        for setting in ("plan_cache_mode = force_custom_plan", "work_mem = '32MB'"):
            connection.exec_driver_sql(f"SET LOCAL {setting}")
        self._connection = connection
        self._where = where
        self._descends = bool(sort and sort.startswith("-"))
        self._key = _sort_key(sort.removeprefix("-")) if sort else None
        self._group = _sort_key(group) if group else None

    def count(self, at_most: int | None = None, *also: Condition) -> int:
        matches = select(1).select_from(ResultRecord).where(*self._where, *also).limit(at_most)
        counted = select(func.count()).select_from(matches.subquery())
        return self._connection.execute(counted).scalar_one()

    def page(
        self, offset: int, limit: int, few: int = FEW, fields: Iterable[str] = COLUMNS
    ) -> tuple[list[Record], int]:
        """Also gives the number of rows on all pages, or `few` + 1 if there are more."""
        ids, count = self._sorted_ids(offset, limit, few)
        if count > few:
            ids = self._indexed_ids(offset, limit)
        wanted = select(*(COLUMNS[name] for name in fields))
        found = self._connection.execute(wanted.where(ResultRecord.id == func.any(ids)))
        names = list(found.keys())
        records = (dict(zip(names, values, strict=True)) for values in found)
        by_id = {record["id"]: record for record in records}
        return [by_id[id] for id in ids], count

    def all(self) -> list[Record]:
        """For conditions that only a few rows can meet."""
        return self.page(0, FEW)[0]

    def stream(self) -> Iterator[Sequence[Any]]:
        """The values of COLUMNS, through a cursor on the server."""
        every = select(*COLUMNS.values()).where(*self._where).order_by(*self._order(_TABLE))
        return iter(self._connection.execute(every.execution_options(yield_per=2000)))

    def _order(self, columns: Any, key: Any = None, group: Any = None) -> list[Any]:
        key, group = (self._key, self._group) if columns is _TABLE else (key, group)
        order = [] if group is None else [group]
        if key is not None:
            order.append((key.desc() if self._descends else key.asc()).nulls_last())
        return order + [columns[column.name] for column in _DEFAULT_ORDER]

    def _sorted_ids(self, offset: int, limit: int, few: int) -> tuple[list[int], int]:
        keys = {"sort_key": self._key, "group_key": self._group}
        labelled = [key.label(name) for name, key in keys.items() if key is not None]
        matches = select(*_DEFAULT_ORDER, *labelled).where(*self._where).limit(few + 1).subquery()
        order = self._order(matches.c, *map(matches.c.get, keys))
        counted = select(matches.c.id, func.count().over()).order_by(*order)
        found = self._connection.execute(counted.offset(offset).limit(limit)).all()
        return [id for id, _ in found], found[0][1] if found else self.count(few + 1)

    def _indexed_ids(self, offset: int, limit: int) -> list[int]:
        key, ids = self._key, select(ResultRecord.id).where(*self._where)
        if key is None or self._group is not None:
            return self._ids(ids.order_by(*self._order(_TABLE)), offset, limit)
        # One index serves both directions only if the rows without the key are fetched apart.
        order = (key.desc(), ResultRecord.id.desc()) if self._descends else (key, ResultRecord.id)
        found = self._ids(ids.where(key.is_not(None)).order_by(*order), offset, limit)
        if len(found) == limit:
            return found
        skipped = 0 if found else offset - self.count(offset, key.is_not(None))
        rest = ids.where(key.is_(None)).order_by(*_DEFAULT_ORDER)
        return found + self._ids(rest, skipped, limit - len(found))

    def _ids(self, query: Any, offset: int, limit: int) -> list[int]:
        return list(self._connection.scalars(query.offset(offset).limit(limit)))
