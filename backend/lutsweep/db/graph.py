"""The graph of sweeps, points and jobs: growing it, and keeping the result rows in step with it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, and_, delete, exists, func, or_, select, update

from lutsweep.db import scheduling
from lutsweep.db.connection import among, as_rows, insertion
from lutsweep.db.superseding import mark_superseded
from lutsweep.db.tables import JobRecord, PointJob, PointRecord, ResultRecord, SweepPoint
from lutsweep.domain.jobs import ACTIVE_STATES, TRANSIENT_CAUSES, Cause, Failure, JobState, Spec
from lutsweep.domain.points import Jobs, JobStatus, Point
from lutsweep.domain.rows import UNFINISHED, Row, Status, rows_of

_GRAPH_LOCK = 0x6C757473
_JOBS_A_STATEMENT = 250  # more specs than fit in work_mem would go through a file

# Simulation and synthesis go first: they are short, and they tell how long each route will be.
# Within each kind the largest goes first, so that no sweep ends on one long job.
EARLY_STAGE_PRIORITY = 1e9

# Cancelled jobs and transient failures are not results, so asking again runs them again.
UNSETTLED = or_(
    JobRecord.state == JobState.CANCELLED,
    and_(JobRecord.state == JobState.FAILED, JobRecord.cause.in_(TRANSIENT_CAUSES)),
)


def _fields_of(table: str) -> str:
    return ", ".join(f"{table}.{field}" for field in _CHANGING)


# Every claim and finish runs these while it holds the lock, so they are built only once.
_CHANGING = [field for field in Row.model_fields if field != "params"]
_WRITE_ROWS = insertion(
    "results",
    [*Row.model_fields, "point_key", "position", "variant_rank", "last_sweep"],
    # Rewriting a row that has not changed would still add to each of its many indexes.
    f"""(point_key, position) DO UPDATE
    SET ({", ".join(_CHANGING)}) = ({_fields_of("excluded")}),
        last_sweep = greatest(results.last_sweep, excluded.last_sweep), superseded = false
    WHERE ({_fields_of("results")}) IS DISTINCT FROM ({_fields_of("excluded")})
        OR results.last_sweep < excluded.last_sweep OR results.superseded""",
)
_ADD_POINTS = insertion("points", ["key", "definition"])
_ADD_MEMBERS = insertion("sweep_points", ["sweep_id", "point_key", "waiting"])
_ADD_JOBS = insertion("jobs", ["key", "stage", "spec", "state", "priority"])
_ADD_LINKS = insertion("point_jobs", ["point_key", "job_key"])
_AWAITED_POINTS = select(PointRecord.key, PointRecord.definition).where(
    PointRecord.key.in_(select(PointJob.point_key).where(among(PointJob.job_key))),
    exists().where(SweepPoint.point_key == PointRecord.key, SweepPoint.waiting),
)
_JOBS_OF_POINTS = (
    select(JobRecord.key, JobRecord.state, JobRecord.figures, JobRecord.cause, JobRecord.error)
    .add_columns(func.array_agg(PointJob.point_key))
    .join(PointJob)
    .where(among(PointJob.point_key))
    .group_by(JobRecord.key)
)
_REQUEUE_UNSETTLED = (
    update(JobRecord)
    .where(among(JobRecord.key), UNSETTLED)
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
_STOP_WAITING = (
    update(SweepPoint).where(among(SweepPoint.point_key), SweepPoint.waiting).values(waiting=False)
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
    definitions = [{"key": key, "definition": point} for key, point in points.items()]
    members = [{"sweep_id": sweep_id, "point_key": key, "waiting": True} for key in points]
    connection.execute(_ADD_POINTS, as_rows(definitions))
    connection.execute(_ADD_MEMBERS, as_rows(members))
    links = [(key, job) for key, point in points.items() for job in point.first_jobs]
    _start(connection, points, sweep_id, _add_jobs(connection, jobs, links))


def resume(connection: Connection, sweep_id: int, points: Mapping[str, Point]) -> None:
    """Wait again for these points of a sweep, and run again those jobs that gave no result."""
    connection.execute(
        update(SweepPoint)
        .where(SweepPoint.sweep_id == sweep_id, among(SweepPoint.point_key, points))
        .values(waiting=True)
    )
    _start(connection, points, sweep_id, {})


def _start(
    connection: Connection, points: Mapping[str, Point], sweep_id: int, specs: Mapping[str, Spec]
) -> None:
    _forget_lost_netlists(connection, points)
    jobs = jobs_of(connection, points)
    linked = list({key for of_point in jobs.values() for key in of_point})
    if _queue(connection, linked, specs):
        jobs = jobs_of(connection, points)
    _add_routes(connection, points, jobs)
    _write_rows(connection, points, jobs, sweep_id)


def job_changed(
    connection: Connection, job_keys: Collection[str], *, may_allow_routes: bool = False
) -> None:
    found = connection.execute(_AWAITED_POINTS, {"keys": list(job_keys)})
    if points := {key: Point.model_validate(definition) for key, definition in found}:
        jobs = jobs_of(connection, points)
        if may_allow_routes:
            _add_routes(connection, points, jobs)
        _write_rows(connection, points, jobs)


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
    theirs = select(PointJob.job_key).where(among(PointJob.point_key, released))
    scheduling.drop_unawaited(connection, theirs)
    # With stale statistics, NOT EXISTS would read every waiting point again for each job.
    awaited = select(PointJob.job_key).where(
        PointJob.point_key.in_(select(SweepPoint.point_key).where(SweepPoint.waiting))
    )
    unawaited = connection.scalars(theirs.except_(awaited)).all()
    # A worker finds out when its next renewal of the lease fails.
    connection.execute(
        update(JobRecord)
        .where(among(JobRecord.key, unawaited), JobRecord.state.in_(ACTIVE_STATES))
        .values(state=JobState.CANCELLED)
    )
    return bool(released)


def _add_jobs(
    connection: Connection, jobs: Iterable[NewJob], links: list[tuple[str, str]]
) -> dict[str, Spec]:
    distinct = {job.spec.key: job for job in jobs}
    rows = [
        {
            "key": key,
            "stage": job.spec.stage,
            "spec": job.spec,
            "state": JobState.QUEUED,
            "priority": job.priority,
        }
        for key, job in distinct.items()
    ]
    for start in range(0, len(rows), _JOBS_A_STATEMENT):
        connection.execute(_ADD_JOBS, as_rows(rows[start : start + _JOBS_A_STATEMENT]))
    pairs = [{"point_key": point, "job_key": job} for point, job in links]
    connection.execute(_ADD_LINKS, as_rows(pairs))
    return {key: job.spec for key, job in distinct.items()}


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


def _queue(connection: Connection, job_keys: list[str], specs: Mapping[str, Spec]) -> bool:
    """For jobs that someone has just asked for. True if any has to run again."""
    again = connection.execute(_REQUEUE_UNSETTLED, {"keys": job_keys}).rowcount
    scheduling.line_up(connection, job_keys, specs)
    return bool(again)


def jobs_of(connection: Connection, point_keys: Iterable[str]) -> dict[str, Jobs]:
    found = connection.execute(_JOBS_OF_POINTS, {"keys": list(point_keys)})
    jobs: dict[str, dict[str, JobStatus]] = {}
    for key, state, figures, cause, error, users in found:
        failure = Failure.model_validate({"cause": cause, "message": error}) if cause else None
        status = JobStatus(JobState(state), figures, failure)
        for point_key in users:
            jobs.setdefault(point_key, {})[key] = status
    return dict(jobs)


def _add_routes(connection: Connection, points: Mapping[str, Point], jobs: dict[str, Jobs]) -> None:
    """Queue those that have become possible, and add them to `jobs`."""
    routes, links = [], []
    for key, point in points.items():
        for spec in point.routes(jobs[key]):
            if spec.key not in jobs[key] and (synthesised := point.synthesised(jobs[key])):
                routes.append(NewJob(spec, priority=synthesised.area.luts))
                links.append((key, spec.key))
    if routes:
        specs = _add_jobs(connection, routes, links)
        _queue(connection, list(specs), specs)
        jobs |= jobs_of(connection, {key for key, _ in links})


def _write_rows(
    connection: Connection, points: Mapping[str, Point], jobs: Mapping[str, Jobs], asked_by: int = 0
) -> None:
    rows = [
        row.model_dump(exclude_none=True)
        | {"point_key": key, "position": position, "variant_rank": point.variant_rank}
        | {"last_sweep": asked_by}
        for key, point in points.items()
        if point.trial is None
        for position, row in enumerate(rows_of(point, jobs[key]))
    ]
    connection.execute(_WRITE_ROWS, as_rows(rows))
    if finished := [key for key in points if not any(job.active for job in jobs[key].values())]:
        connection.execute(_STOP_WAITING, {"keys": finished})
        mark_superseded(connection, finished)
