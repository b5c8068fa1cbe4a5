"""Reading result rows, and the jobs behind each."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, func, select

from lutsweep import catalog
from lutsweep.db.tables import JobRecord, PointJob, PointRecord, ResultRecord, SweepPoint
from lutsweep.domain.base import choose
from lutsweep.domain.jobs import Stage
from lutsweep.domain.points import Point
from lutsweep.domain.requests import Name, Names
from lutsweep.domain.rows import Status
from lutsweep.errors import NotFoundError
from lutsweep.services import sweeps
from lutsweep.services.views import MAX_ID, JobView, Page, Paging, ResultDetail, ResultView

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


def find(connection: Connection, query: ResultQuery, hdl: Path) -> Page[ResultView]:
    cores = {name: name for name in catalog.core_names(hdl)}
    filters: dict[str, Sequence[str]] = {
        "core": [choose("core", name, cores) for name in query.core],
        "target": [choose("target", name, catalog.targets()).name for name in query.target],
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


def detail(connection: Connection, result_id: int) -> ResultDetail:
    found = connection.execute(
        select(ResultRecord.point_key, ResultRecord.position, PointRecord.definition)
        .add_columns(*_COLUMNS.values())
        .join(PointRecord)
        .where(ResultRecord.id == result_id)
    ).one_or_none()
    if found is None:
        raise NotFoundError(f"There is no result {result_id}.")
    simulation = Point.model_validate(found.definition).simulations[found.position]
    records = connection.execute(
        select(JobRecord.__table__)
        .join(PointJob)
        .where(PointJob.point_key == found.point_key)
        .where((JobRecord.stage != "simulate") | (JobRecord.key == simulation.job))
    )
    jobs = [
        JobView.model_validate(
            {name: record[name] for name in JobView.model_fields if name in record}
            | {
                "seed": record["spec"].get("seed"),
                "tools": record["spec"]["tools"],
                "artifacts": sorted(record["artifacts"] or {}),
            }
        )
        for record in records.mappings()
    ]
    jobs.sort(key=lambda job: (get_args(Stage).index(job.stage), job.seed))
    return ResultDetail(**{name: getattr(found, name) for name in _COLUMNS}, jobs=jobs)


def artifact_digest(connection: Connection, job_key: str, name: str) -> str:
    artifacts = connection.scalar(select(JobRecord.artifacts).where(JobRecord.key == job_key))
    if not artifacts or name not in artifacts:
        raise NotFoundError(f"Job {job_key[:12]} has no file named {name!r}.")
    return str(artifacts[name])
