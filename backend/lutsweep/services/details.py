"""One result row, with the jobs behind it."""

from typing import get_args

from sqlalchemy import Connection, select

from lutsweep.db.tables import JobRecord, PointJob, PointRecord, ResultRecord
from lutsweep.domain.jobs import Stage
from lutsweep.domain.points import Point
from lutsweep.errors import NotFoundError
from lutsweep.services.views import JobView, ResultDetail, ResultView

_COLUMNS = {name: ResultRecord.__table__.c[name] for name in ResultView.model_fields}


def detail(connection: Connection, result_id: int) -> ResultDetail:
    found = connection.execute(
        select(ResultRecord.point_key, ResultRecord.position, PointRecord.definition)
        .add_columns(*_COLUMNS.values())
        .join(PointRecord)
        .where(ResultRecord.id == result_id)
    ).one_or_none()
    if found is None:
        raise NotFoundError(f"There is no result {result_id}.")
    simulations = Point.model_validate(found.definition).simulations
    simulation = simulations[found.position].job if simulations else None
    records = connection.execute(
        select(JobRecord.__table__)
        .join(PointJob)
        .where(PointJob.point_key == found.point_key)
        .where((JobRecord.stage != "simulate") | (JobRecord.key == simulation))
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
