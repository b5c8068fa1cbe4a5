"""Claiming, leasing and finishing jobs.

Every claim raises the job's attempt number, and only the holder of the current number can renew
or finish it. So a job is recorded once, however many workers have died on it.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import (
    Connection,
    Engine,
    Interval,
    and_,
    bindparam,
    exists,
    func,
    select,
    text,
    update,
)

from lutsweep.db import graph, scheduling, workers
from lutsweep.db.scheduling import Assignment
from lutsweep.db.tables import JobRecord
from lutsweep.db.workers import Worker
from lutsweep.domain.figures import Figures
from lutsweep.domain.jobs import SPEC_ADAPTER, Cause, Failure, JobState, Spec
from lutsweep.domain.needs import needs_of

MAX_LOST_LEASES = 3


@dataclass(frozen=True)
class Claim:
    key: str
    attempt: int
    spec: Spec
    worker: Worker


@dataclass(frozen=True)
class Outcome:
    result: Figures | Failure
    artifacts: dict[str, str]
    tool_cpu_s: float


# A worker that freezes must not keep the lock. And these statements' plans are kept, so one that
# was made while the tables were small must not read them whole once they have grown.
_WORKER_SETTINGS = text("""
    SELECT set_config('idle_in_transaction_session_timeout', '20s', true),
        set_config('enable_seqscan', 'off', true),
        set_config('enable_hashjoin', 'off', true),
        set_config('enable_mergejoin', 'off', true),
        set_config('plan_cache_mode', 'force_generic_plan', true),
        set_config('jit', 'off', true)
""")
_LEASE_END = func.clock_timestamp() + bindparam("lease", type_=Interval)
_START = (
    update(JobRecord)
    .where(JobRecord.key == bindparam("job"))
    .values(
        state=JobState.RUNNING,
        attempt=JobRecord.attempt + 1,
        started_at=func.clock_timestamp(),
        lease_ends_at=_LEASE_END,
    )
    .returning(JobRecord.attempt, JobRecord.spec)
)
_UPDATE_HELD = update(JobRecord).where(
    JobRecord.key == bindparam("job"),
    JobRecord.attempt == bindparam("held_attempt"),
    JobRecord.state == JobState.RUNNING,
)
_RENEW = _UPDATE_HELD.values(lease_ends_at=_LEASE_END)
_END = _UPDATE_HELD.values(finished_at=func.clock_timestamp())


def _held(claim: Claim) -> dict[str, object]:
    return {"job": claim.key, "held_attempt": claim.attempt}


@contextmanager
def _turn(engine: Engine) -> Iterator[Connection]:
    with engine.begin() as connection:
        connection.execute(_WORKER_SETTINGS)
        graph.lock(connection)
        yield connection


def claim_next(engine: Engine, worker: Worker, lease: timedelta) -> Claim | None:
    with _turn(engine) as connection:
        key = scheduling.assign(connection, worker.id, None if worker.local else worker.offer)
        if key is None:
            return None
        job = connection.execute(_START, {"job": key, "lease": lease}).one()
        graph.job_changed(connection, [key])
    return Claim(key, job.attempt, SPEC_ADAPTER.validate_python(job.spec), worker)


def renew(engine: Engine, claim: Claim, lease: timedelta) -> bool:
    """False once the job has been cancelled or given to another worker."""
    # With no commit to wait for, a worker that is cut off here leaves its job's row unlocked.
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        return bool(connection.execute(_RENEW, _held(claim) | {"lease": lease}).rowcount)


def finish(engine: Engine, claim: Claim, outcome: Outcome) -> bool:
    """False if nothing was recorded: the job is no longer this worker's, or it moves on."""
    result = outcome.result
    verdict = (
        {"state": JobState.FAILED, "cause": result.cause, "error": result.message}
        if isinstance(result, Failure)
        else {"state": JobState.DONE, "figures": result.model_dump(mode="json")}
    )
    products = {"artifacts": outcome.artifacts, "tool_cpu_s": outcome.tool_cpu_s}
    with _turn(engine) as connection:
        if verdict.get("cause") == Cause.OUT_OF_MEMORY and _passed_on(connection, claim):
            return False
        if recorded := connection.execute(_END, _held(claim) | verdict | products).rowcount:
            graph.job_changed(connection, [claim.key], may_allow_routes=claim.spec.stage != "route")
    return bool(recorded)


def _passed_on(connection: Connection, claim: Claim) -> bool:
    """Queue the job again for a worker with more memory, if there is one."""
    needs, had_mb = needs_of(claim.spec), claim.worker.offer.memory_mb
    if all(other.offer.lacks(needs, had_mb + 1) for other in workers.live(connection)):
        return False
    if connection.execute(_UPDATE_HELD.values(state=JobState.QUEUED), _held(claim)).rowcount:
        outgrown = update(Assignment).where(Assignment.job_key == claim.key)
        connection.execute(outgrown.values(outgrown_mb=had_mb))
        _requeued(connection, [claim.key])
    return True


def _requeued(connection: Connection, job_keys: Collection[str]) -> None:
    scheduling.line_up(connection, job_keys)
    graph.job_changed(connection, job_keys)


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
            error=f"{MAX_LOST_LEASES} workers in a row were lost while running this job.",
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
    _requeued(connection, [*given_up, *requeued])


def dismiss(connection: Connection, worker: Worker | None = None) -> None:
    """For a caller who knows that this worker, or every one, has ended: no lease need run out."""
    graph.lock(connection)
    running = update(JobRecord).where(JobRecord.state == JobState.RUNNING)
    if worker:
        running = running.where(Assignment.job_key == JobRecord.key, Assignment.worker == worker.id)
    requeued = connection.scalars(running.values(state=JobState.QUEUED).returning(JobRecord.key))
    _requeued(connection, requeued.all())
    workers.remove(connection, worker)
