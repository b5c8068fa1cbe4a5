"""Claiming, leasing and finishing jobs.

Every claim raises the job's attempt number, and only the holder of the current number can renew
or finish it. So a job is recorded once, however many workers have died on it.
"""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, Connection, Engine, and_, exists, func, select, update

from lutsweep.db import graph
from lutsweep.db.tables import JobRecord
from lutsweep.domain.figures import Figures
from lutsweep.domain.jobs import SPEC_ADAPTER, Cause, Failure, JobState, Spec

MAX_LOST_LEASES = 3


@dataclass(frozen=True)
class Claim:
    key: str
    attempt: int
    spec: Spec


@dataclass(frozen=True)
class Outcome:
    result: Figures | Failure
    artifacts: dict[str, str]
    tool_cpu_s: float


def _held(claim: Claim) -> ColumnElement[bool]:
    return and_(
        JobRecord.key == claim.key,
        JobRecord.attempt == claim.attempt,
        JobRecord.state == JobState.RUNNING,
    )


def claim_next(engine: Engine, lease: timedelta) -> Claim | None:
    longest = (
        select(JobRecord.key)
        .where(JobRecord.state == JobState.QUEUED)
        .order_by(JobRecord.priority.desc())
        .limit(1)
        .with_for_update(skip_locked=True, key_share=True)
        .scalar_subquery()
    )
    with engine.begin() as connection:
        graph.lock(connection)
        job = connection.execute(
            update(JobRecord)
            .where(JobRecord.key == longest)
            .values(
                state=JobState.RUNNING,
                attempt=JobRecord.attempt + 1,
                started_at=func.clock_timestamp(),
                lease_ends_at=func.clock_timestamp() + lease,
            )
            .returning(JobRecord.key, JobRecord.attempt, JobRecord.spec)
        ).one_or_none()
        if job is None:
            return None
        graph.job_changed(connection, [job.key])
    return Claim(job.key, job.attempt, SPEC_ADAPTER.validate_python(job.spec))


def renew(engine: Engine, claim: Claim, lease: timedelta) -> bool:
    """False once the job has been cancelled or given to another worker."""
    with engine.begin() as connection:
        extend = update(JobRecord).where(_held(claim)).values(lease_ends_at=func.now() + lease)
        return bool(connection.execute(extend).rowcount)


def finish(engine: Engine, claim: Claim, outcome: Outcome) -> bool:
    result = outcome.result
    verdict = (
        {"state": JobState.FAILED, "cause": result.cause, "error": result.message}
        if isinstance(result, Failure)
        else {"state": JobState.DONE, "figures": result.model_dump(mode="json")}
    )
    with engine.begin() as connection:
        graph.lock(connection)
        recorded = connection.execute(
            update(JobRecord)
            .where(_held(claim))
            .values(
                **verdict,
                artifacts=outcome.artifacts,
                tool_cpu_s=outcome.tool_cpu_s,
                finished_at=func.clock_timestamp(),
            )
        ).rowcount
        if recorded:
            graph.job_changed(connection, [claim.key])
    return bool(recorded)


def requeue_expired(connection: Connection) -> None:
    expired = and_(JobRecord.state == JobState.RUNNING, JobRecord.lease_ends_at < func.now())
    if not connection.scalar(select(exists().where(expired))):
        return
    graph.lock(connection)
    given_up = connection.scalars(
        update(JobRecord)
        .where(expired, JobRecord.lost_leases + 1 >= MAX_LOST_LEASES)
        .values(
            state=JobState.FAILED,
            cause=Cause.WORKER_LOST,
            error=f"{MAX_LOST_LEASES} workers in a row died while running this job.",
            finished_at=func.now(),
        )
        .returning(JobRecord.key)
    ).all()
    requeued = connection.scalars(
        update(JobRecord)
        .where(expired)
        .values(state=JobState.QUEUED, lost_leases=JobRecord.lost_leases + 1)
        .returning(JobRecord.key)
    ).all()
    graph.job_changed(connection, [*given_up, *requeued])


def requeue_running(connection: Connection) -> None:
    """For a caller who knows that no worker is alive, and so need not wait for the leases."""
    graph.lock(connection)
    requeued = connection.scalars(
        update(JobRecord)
        .where(JobRecord.state == JobState.RUNNING)
        .values(state=JobState.QUEUED)
        .returning(JobRecord.key)
    ).all()
    graph.job_changed(connection, requeued)


def has_queued_jobs(connection: Connection) -> bool:
    return bool(connection.scalar(select(exists().where(JobRecord.state == JobState.QUEUED))))
