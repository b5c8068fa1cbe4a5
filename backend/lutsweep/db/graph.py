"""The graph of sweeps, points and jobs: growing it, and keeping the result rows in step with it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, and_, delete, exists, func, or_, select, update
from sqlalchemy.dialects.postgresql import insert

from lutsweep.db.connection import among
from lutsweep.db.superseding import mark_superseded
from lutsweep.db.tables import JobRecord, PointJob, PointRecord, ResultRecord, SweepPoint
from lutsweep.domain.jobs import ACTIVE_STATES, TRANSIENT_CAUSES, Cause, Failure, JobState, Spec
from lutsweep.domain.points import JobStatus, Point
from lutsweep.domain.rows import UNFINISHED, Row, Status, rows_of

_GRAPH_LOCK = 0x6C757473

# Simulation and synthesis go first: they are short, and they tell how long each route will be.
# Within each kind the largest goes first, so that no sweep ends on one long job.
EARLY_STAGE_PRIORITY = 1e9

# Cancelled jobs and transient failures are not results, so asking again runs them again.
UNSETTLED = or_(
    JobRecord.state == JobState.CANCELLED,
    and_(JobRecord.state == JobState.FAILED, JobRecord.cause.in_(TRANSIENT_CAUSES)),
)


@dataclass(frozen=True)
class NewJob:
    spec: Spec
    priority: float


def lock(connection: Connection) -> None:
    """Changes to the graph take turns, so two jobs that end together cannot miss each other."""
    connection.execute(select(func.pg_advisory_xact_lock(_GRAPH_LOCK)))


def add_points(
    connection: Connection, sweep_id: int, points: Mapping[str, Point], jobs: Iterable[NewJob]
) -> None:
    connection.execute(
        insert(PointRecord).on_conflict_do_nothing(),
        [{"key": key, "definition": p.model_dump(mode="json")} for key, p in points.items()],
    )
    connection.execute(
        insert(SweepPoint),
        [{"sweep_id": sweep_id, "point_key": key, "waiting": True} for key in points],
    )
    _add_jobs(connection, jobs, [(key, job) for key, p in points.items() for job in p.first_jobs])
    _start(connection, points, sweep_id)


def resume(connection: Connection, sweep_id: int, points: Mapping[str, Point]) -> None:
    """Wait again for these points of a sweep, and run again those jobs that gave no result."""
    connection.execute(
        update(SweepPoint)
        .where(SweepPoint.sweep_id == sweep_id, among(SweepPoint.point_key, points))
        .values(waiting=True)
    )
    _start(connection, points, sweep_id)


def _start(connection: Connection, points: Mapping[str, Point], sweep_id: int) -> None:
    _forget_lost_netlists(connection, points)
    linked = select(PointJob.job_key).where(among(PointJob.point_key, points))
    _requeue_unsettled(connection, JobRecord.key.in_(linked))
    _advance(connection, points, sweep_id)


def job_changed(connection: Connection, job_keys: Collection[str]) -> None:
    users = select(PointJob.point_key).where(among(PointJob.job_key, job_keys))
    awaited = select(SweepPoint.point_key).where(SweepPoint.waiting)
    found = connection.execute(
        select(PointRecord.key, PointRecord.definition).where(
            PointRecord.key.in_(users), PointRecord.key.in_(awaited)
        )
    )
    if points := {key: Point.model_validate(definition) for key, definition in found}:
        _advance(connection, points)


def withdraw(connection: Connection, sweep_id: int) -> bool:
    """Stop the work that only this sweep waits for. False if it was waiting for nothing."""
    released = connection.scalars(
        update(SweepPoint)
        .where(SweepPoint.sweep_id == sweep_id, SweepPoint.waiting)
        .values(waiting=False)
        .returning(SweepPoint.point_key)
    ).all()
    connection.execute(
        update(ResultRecord)
        .where(
            among(ResultRecord.point_key, released),
            ResultRecord.status.in_(UNFINISHED),
            ~exists().where(SweepPoint.point_key == ResultRecord.point_key, SweepPoint.waiting),
        )
        .values(status=Status.CANCELLED, stage=None)
    )
    mark_superseded(connection, released)
    # A worker finds out when its next renewal of the lease fails.
    connection.execute(
        update(JobRecord)
        .where(
            JobRecord.key.in_(select(PointJob.job_key).where(among(PointJob.point_key, released))),
            JobRecord.state.in_(ACTIVE_STATES),
            ~exists().where(
                PointJob.job_key == JobRecord.key,
                SweepPoint.point_key == PointJob.point_key,
                SweepPoint.waiting,
            ),
        )
        .values(state=JobState.CANCELLED)
    )
    return bool(released)


def _add_jobs(connection: Connection, jobs: Iterable[NewJob], links: list[tuple[str, str]]) -> None:
    connection.execute(
        insert(JobRecord).on_conflict_do_nothing(),
        [
            {
                "key": key,
                "stage": job.spec.stage,
                "spec": job.spec.model_dump(mode="json"),
                "state": JobState.QUEUED,
                "priority": job.priority,
            }
            for key, job in {job.spec.key: job for job in jobs}.items()
        ],
    )
    connection.execute(
        insert(PointJob).on_conflict_do_nothing(),
        [{"point_key": point, "job_key": job} for point, job in links],
    )


def _forget_lost_netlists(connection: Connection, points: Mapping[str, Point]) -> None:
    """Set points whose route found its netlist missing back to before their synthesis."""
    lost = select(JobRecord.key).where(
        JobRecord.cause == Cause.ARTIFACT_LOST, JobRecord.stage == "route"
    )
    unlinked = connection.scalars(
        delete(PointJob)
        .where(among(PointJob.point_key, points), PointJob.job_key.in_(lost))
        .returning(PointJob.point_key)
    )
    if syntheses := [points[key].synthesis or "" for key in unlinked]:
        connection.execute(
            update(JobRecord)
            .where(among(JobRecord.key, syntheses), JobRecord.state == JobState.DONE)
            .values(state=JobState.QUEUED, figures=None)
        )


def _requeue_unsettled(connection: Connection, which: ColumnElement[bool]) -> None:
    connection.execute(
        update(JobRecord)
        .where(which, UNSETTLED)
        .values(
            state=JobState.QUEUED,
            lost_leases=0,
            cause=None,
            error=None,
            artifacts=None,
            tool_cpu_s=None,
            started_at=None,
            finished_at=None,
        )
    )


def _jobs_of(connection: Connection, point_keys: Iterable[str]) -> dict[str, dict[str, JobStatus]]:
    found = connection.execute(
        select(
            PointJob.point_key,
            JobRecord.key,
            JobRecord.state,
            JobRecord.figures,
            JobRecord.cause,
            JobRecord.error,
        )
        .join(JobRecord)
        .where(among(PointJob.point_key, point_keys))
    )
    jobs: dict[str, dict[str, JobStatus]] = {}
    for point_key, key, state, figures, cause, error in found:
        failure = Failure.model_validate({"cause": cause, "message": error}) if cause else None
        jobs.setdefault(point_key, {})[key] = JobStatus(JobState(state), figures, failure)
    return jobs


def _advance(connection: Connection, points: Mapping[str, Point], asked_by: int = 0) -> None:
    """Queue the routes that have become possible, and rewrite the points' rows."""
    jobs = _jobs_of(connection, points)
    routes, links = [], []
    for key, point in points.items():
        for spec in point.routes(jobs[key]):
            if spec.key not in jobs[key] and (synthesised := point.synthesised(jobs[key])):
                routes.append(NewJob(spec, priority=synthesised.area.luts))
                links.append((key, spec.key))
    if routes:
        _add_jobs(connection, routes, links)
        _requeue_unsettled(connection, among(JobRecord.key, [key for _, key in links]))
        jobs |= _jobs_of(connection, {key for key, _ in links})

    upsert = insert(ResultRecord)
    connection.execute(
        upsert.on_conflict_do_update(
            index_elements=[ResultRecord.point_key, ResultRecord.position],
            set_={field: upsert.excluded[field] for field in Row.model_fields}
            | {"last_sweep": func.greatest(ResultRecord.last_sweep, asked_by), "superseded": False},
        ),
        [
            row.model_dump(mode="json")
            | {"point_key": key, "position": position, "variant_rank": point.variant_rank}
            | {"last_sweep": asked_by}
            for key, point in points.items()
            for position, row in enumerate(rows_of(point, jobs[key]))
        ],
    )
    finished = [key for key in points if not any(job.active for job in jobs[key].values())]
    if finished:
        connection.execute(
            update(SweepPoint)
            .where(among(SweepPoint.point_key, finished), SweepPoint.waiting)
            .values(waiting=False)
        )
        mark_superseded(connection, finished)
