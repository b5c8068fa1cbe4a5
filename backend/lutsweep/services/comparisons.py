"""The explorer: a view's table and plot."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from sqlalchemy import Connection

from lutsweep.context import Context
from lutsweep.db.tables import ResultRecord
from lutsweep.domain.rows import UNFINISHED
from lutsweep.errors import InvalidRequestError, NotFoundError
from lutsweep.reporting import layout, plots
from lutsweep.reporting.document import Comparison
from lutsweep.reporting.fields import Records
from lutsweep.reporting.table import Table
from lutsweep.reporting.view import Bound, View, condition
from lutsweep.services import literature
from lutsweep.services.results import COLUMNS, Record, Rows, conditions, few_for

MAX_PIVOT_ROWS = 10_000
_PLOTTED = ("id", "status", "strategy_version", "params", "imported_from", *layout.IDENTITY)
_SEEDS = ("fmax_mhz", "fmax_min_mhz", "fmax_max_mhz", "seeds", "seed_fmax_mhz")


def row(connection: Connection, result_id: int) -> Record:
    for record in Rows(connection, [ResultRecord.id == result_id]).all():
        return record
    raise NotFoundError(f"There is no result {result_id}.")


def figures(connection: Connection, result_id: int, against: int | None) -> Table:
    other = row(connection, against) if against else None
    return layout.side_by_side(row(connection, result_id), other)


class Explorer:
    def __init__(self, connection: Connection, context: Context, view: View) -> None:
        self.view = view
        self._few = few_for(view)
        self._connection = connection
        where = conditions(connection, context, view)
        if not (view.history or view.sweep):
            where.append(~ResultRecord.superseded)
        group = layout.dimension("grouping", view.group)
        sort = view.sort if layout.sorts_rows(view) else "variant" if view.across else None
        self._rows = Rows(connection, where, sort, group.id if group else None)

    def count(self, at_most: int) -> int:
        return self._rows.count(at_most)

    def page(self, offset: int, limit: int) -> Comparison:
        view = self.view
        if view.across:
            if self.count(MAX_PIVOT_ROWS + 1) > MAX_PIVOT_ROWS:
                raise InvalidRequestError(
                    f"A pivot takes at most {MAX_PIVOT_ROWS:,} rows. Narrow the filters."
                )
            records = self._rows.all()
            lines = slice(offset, offset + limit)
            table, total = layout.pivoted(view, records, self.baseline, lines)
        else:
            records, total = self._rows.page(offset, limit, self._few)
            last_page = offset + limit >= total and total <= self._few
            table = layout.flat(view, records, self.baseline, self.published if last_page else ())
        return Comparison(
            table=table,
            total=min(total, self._few),
            more=total > self._few,
            limit=limit,
            offset=offset,
            live=any(record["status"] in UNFINISHED for record in records),
        )

    def plot(self) -> plots.Plot:
        axes = [axis.id for axis in plots.axes_of(self.view) if axis and axis.id in COLUMNS]
        fields = dict.fromkeys([*_PLOTTED, *axes, *_SEEDS * (self.view.plot in ("bars", "seeds"))])
        if self.view.plot != "scaling" and not (self.view.group or "").startswith("param."):
            del fields["params"]  # parsing them is half the time of a large plot
        records, count = self._rows.page(0, plots.MAX_POINTS, self._few, fields)
        truncated = count > plots.MAX_POINTS
        return plots.plot(self.view, [*records, *self.published], truncated=truncated)

    def stream(self) -> Iterator[Sequence[Any]]:
        return self._rows.stream()

    @cached_property
    def baseline(self) -> layout.Baseline:
        if self.view.baseline is None:
            return layout.Baseline(self.view, [])
        pinned = row(self._connection, self.view.baseline)
        free = layout.free_dimensions(self.view)
        same = [COLUMNS[name] == pinned[name] for name in layout.IDENTITY if name not in free]
        peers = Rows(self._connection, [*same, ~ResultRecord.superseded], "id")
        return layout.Baseline(self.view, [*peers.all(), pinned])

    @cached_property
    def published(self) -> Records:
        """The bounds on figures apply to these too. Their names are not ours, so those do not."""
        bounds = [term for term in map(condition, self.view.where) if isinstance(term, Bound)]
        return [
            record
            for name in dict.fromkeys(self.view.literature)
            for record in literature.rows(self._connection, name)
            if all(
                bound.field not in record or bound.holds(record[bound.field]) for bound in bounds
            )
        ]
