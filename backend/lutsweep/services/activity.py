"""What a sweep is doing at this moment."""

from pydantic import Field
from sqlalchemy import Connection, func, select

from lutsweep.db.tables import JobRecord, PointJob, PointRecord, ResultRecord, SweepPoint
from lutsweep.domain.base import Model
from lutsweep.domain.jobs import JobState, Stage
from lutsweep.services import estimates, fleet, sweeps
from lutsweep.services.fleet import Stranded

_NAMES = ("core", "variant", "target")


class RunningJob(Model):
    key: str
    stage: Stage
    seed: int | None
    elapsed_s: float
    result: int | None = Field(description="One of the rows that wait for it. A search has none.")
    core: str
    variant: str
    target: str | None


class Activity(Model):
    estimated_s: float | None = Field(description="The time left, with the workers to itself.")
    running: list[RunningJob]
    stranded: list[Stranded]
    retryable_points: int = Field(description="How many points a retry would run again.")


def activity(connection: Connection, sweep_id: int) -> Activity:
    sweeps.require(connection, sweep_id)
    found = connection.execute(
        select(JobRecord.key, JobRecord.stage)
        .add_columns(
            JobRecord.spec["seed"].as_integer().label("seed"),
            func.extract("epoch", func.clock_timestamp() - JobRecord.started_at).label("elapsed_s"),
            ResultRecord.id.label("result"),
        )
        .add_columns(*(PointRecord.definition[name].as_string().label(name) for name in _NAMES))
        .select_from(JobRecord)
        .join(PointJob)
        .join(PointRecord)
        .join(SweepPoint, SweepPoint.point_key == PointJob.point_key)
        .outerjoin(ResultRecord, ResultRecord.point_key == PointJob.point_key)
        .where(JobRecord.state == JobState.RUNNING, SweepPoint.sweep_id == sweep_id)
        .order_by(JobRecord.started_at)
    )
    running = {job.key: RunningJob(**job) for job in found.mappings()}
    retryable = select(func.count()).select_from(sweeps.retryable(sweep_id).subquery())
    return Activity(
        estimated_s=estimates.seconds_left(connection, sweep_id),
        running=list(running.values()),
        stranded=fleet.stranded(connection, sweep_id),
        retryable_points=connection.execute(retryable).scalar_one(),
    )
