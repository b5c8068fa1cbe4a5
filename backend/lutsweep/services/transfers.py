"""Exporting results, and importing those of other installations."""

import socket
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field
from sqlalchemy import Connection, delete, func, select
from sqlalchemy.dialects.postgresql import insert

from lutsweep.context import Context
from lutsweep.db import graph
from lutsweep.db.connection import among
from lutsweep.db.imports import ImportRecord
from lutsweep.db.superseding import mark_superseded
from lutsweep.db.tables import JobRecord, PointJob, PointRecord, ResultRecord
from lutsweep.domain import transfer
from lutsweep.domain.accounts import Caller
from lutsweep.domain.base import Model
from lutsweep.domain.jobs import TRANSIENT_CAUSES
from lutsweep.domain.points import Point
from lutsweep.domain.rows import Row, Status
from lutsweep.domain.transfer import Entry, Origin, Provenance
from lutsweep.errors import NotFoundError
from lutsweep.reporting.view import Selection
from lutsweep.services import details
from lutsweep.services.details import Measurement
from lutsweep.services.results import Condition, conditions

BATCH = 200

# A failure is a result too, unless it may say more of the machine than of the design.
_SETTLED = ResultRecord.target.is_not(None) & (
    (ResultRecord.status == Status.OK)
    | ((ResultRecord.status == Status.FAILED) & ResultRecord.cause.not_in(TRANSIENT_CAUSES))
)


class ExportQuery(Selection):
    history: bool = Field(default=False, description="Also the rows that newer ones supersede.")
    origin: Origin | None = Field(
        default=None, description="What to call this installation. By default, its host's name."
    )


class ImportCounts(Model):
    added: int
    known: int = Field(description="Imported before, or measured here.")


def export(connection: Connection, context: Context, query: ExportQuery) -> bytes:
    where = [*conditions(connection, context, query), _SETTLED]
    if not (query.history or query.sweep):
        where.append(~ResultRecord.superseded)
    ids = _ids(connection, *where, limit=transfer.MAX_ROWS + 1)
    transfer.check_size(rows=len(ids))
    if not ids:
        raise NotFoundError("No finished row matches, so there is nothing to export.")
    return transfer.write(_entries(connection, ids, query.origin or socket.gethostname()))


def import_rows(context: Context, content: bytes, owner: str) -> ImportCounts:
    given = transfer.read(content)
    with context.engine.begin() as connection:
        entries = {entry.key: entry for entry in given}
        for own in _entries(connection, _measured_with(connection, given), "here"):
            entries.pop(own.key, None)
        fresh = _add_points(connection, entries) if entries else set()
        if added := {key: entry for key, entry in entries.items() if key in fresh}:
            connection.execute(insert(ResultRecord), [_result(*item) for item in added.items()])
            connection.execute(
                insert(ImportRecord).values(owner=owner),
                [
                    {"point_key": key, "provenance": entry.provenance.model_dump(mode="json")}
                    for key, entry in added.items()
                ],
            )
            graph.lock(connection)
            mark_superseded(connection, added)
    return ImportCounts(added=len(added), known=len(given) - len(added))


def remove(connection: Connection, origin: str, caller: Caller) -> int:
    """Takes back the rows imported from one origin: the caller's own, or for an admin all."""
    graph.lock(connection)
    imported = select(ImportRecord.point_key, ImportRecord.owner, ResultRecord.imported_from).join(
        ResultRecord, ResultRecord.point_key == ImportRecord.point_key
    )
    found = connection.execute(imported).all()
    keys = {key for key, owner, source in found if source == origin and caller.may_change(owner)}
    if not keys:
        raise NotFoundError(f"You have imported no rows from {origin!r}.")
    for column in (ImportRecord.point_key, ResultRecord.point_key, PointRecord.key):
        connection.execute(delete(column.class_).where(among(column, keys)))
    mark_superseded(connection, {key for key, *_ in found} - keys)
    return len(keys)


def _ids(connection: Connection, *where: Condition, limit: int | None = None) -> Sequence[int]:
    return connection.scalars(select(ResultRecord.id).where(*where).limit(limit)).all()


def _measured_with(connection: Connection, entries: Sequence[Entry]) -> Sequence[int]:
    """The rows here that may be these very measurements, come back."""
    times = [entry.provenance.measured_at for entry in entries]
    points = select(PointJob.point_key).join(JobRecord)
    ended_then = points.where(JobRecord.finished_at == func.any(times))
    return _ids(connection, ResultRecord.point_key.in_(ended_then), _SETTLED) if times else []


def _entries(connection: Connection, ids: Sequence[int], origin: str) -> Iterator[Entry]:
    for start in range(0, len(ids), BATCH):
        for found in details.measurements(connection, ids[start : start + BATCH]):
            yield Entry(
                row=Row(**found.row.model_dump(exclude={"id", "imported_from"})),
                variant_rank=found.variant_rank,
                provenance=found.provenance or _provenance(found, origin),
            )


def _provenance(found: Measurement, origin: str) -> Provenance:
    routes = [job for job in found.jobs if job.stage == "route"]
    return Provenance(
        origin=origin,
        measured_at=max(job.finished_at for job in found.jobs if job.finished_at),
        sources=found.sources,
        tools={job.stage: job.tools for job in found.jobs},
        route_seeds=[job.spec["seed"] for job in routes if job.figures],
        route_cpu_s=[round(job.tool_cpu_s or 0, 1) for job in routes if job.figures],
        route_arguments=routes[0].spec["arguments"] if routes else [],
    )


def _add_points(connection: Connection, entries: dict[str, Entry]) -> set[str]:
    """Gives the keys that were new. In one order, so that two imports at once cannot deadlock."""

    def definition(entry: Entry) -> dict[str, Any]:
        named = entry.row.model_dump(include=set(Point.model_fields) - {"best_of"})
        return Point(**named, variant_rank=entry.variant_rank, simulations=[]).model_dump()

    add = insert(PointRecord).on_conflict_do_nothing().returning(PointRecord.key)
    points = [{"key": key, "definition": definition(entries[key])} for key in sorted(entries)]
    return set(connection.scalars(add, points))


def _result(key: str, entry: Entry) -> dict[str, Any]:
    return entry.row.model_dump(mode="json") | {
        "point_key": key,
        "position": 0,
        "variant_rank": entry.variant_rank,
        "imported_from": entry.provenance.origin,
        "last_sweep": int(entry.provenance.measured_at.timestamp()),
    }
