"""How much of a sweep is still to do, and how long that may take."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pydantic import Field
from sqlalchemy import Connection, func, select

from lutsweep.context import Context
from lutsweep.db import history
from lutsweep.db.connection import among
from lutsweep.db.graph import EARLY_STAGE_PRIORITY, UNSETTLED
from lutsweep.db.tables import JobRecord, PointRecord, SweepPoint
from lutsweep.db.workers import live as live_workers
from lutsweep.domain.base import Model
from lutsweep.domain.estimates import Estimator, Task, Timing, Work, makespan
from lutsweep.domain.jobs import JobState, Stage
from lutsweep.domain.points import JobStatus, Point
from lutsweep.domain.requests import SweepRequest
from lutsweep.services import planning

TIMED_JOBS = 1000
SAMPLED_POINTS = 1000
OVERRUN = 0.2  # a job that is past its guess is expected to need this share of its time again


class Preview(Model):
    points: int
    cached_points: int = Field(description="Those that need no job to run.")
    jobs: int = Field(description="Routes that wait for a synthesis count as new.")
    cached_jobs: int
    estimated_s: float | None = Field(
        description="With the workers to itself. Null until each stage that it needs was timed."
    )
    timed_jobs: int = Field(description="How many earlier jobs the estimate draws on.")
    error_factor: float | None = Field(
        description="Four in five recent jobs took within this factor of their estimate, when "
        "each was estimated without the times of its own variant."
    )
    workers: int = Field(description="How many jobs can run at once.")
    queued_jobs: int = Field(description="Jobs of other sweeps that wait for the same workers.")


def preview(context: Context, connection: Connection, request: SweepRequest) -> Preview:
    plan = planning.plan(context, request)
    estimator = _estimator(connection)
    priorities = {job.spec.key: job.priority for job in plan.jobs}
    backlog = _Backlog(connection, estimator, list(plan.points.values()), priorities)
    workers, queued = _load(connection, estimator)
    return Preview(
        points=len(plan.points),
        cached_points=backlog.finished_points,
        jobs=len(backlog.finished) + len(backlog.tasks),
        cached_jobs=len(backlog.finished),
        estimated_s=backlog.seconds(workers),
        timed_jobs=len(estimator.timings),
        error_factor=estimator.error_factor(),
        workers=workers,
        queued_jobs=queued,
    )


def seconds_left(connection: Connection, sweep_id: int) -> float | None:
    waiting = select(SweepPoint.point_key).where(
        SweepPoint.sweep_id == sweep_id, SweepPoint.waiting
    )
    # Keys are hashes, so the first ones are a fair sample.
    sample = waiting.order_by(SweepPoint.point_key).limit(SAMPLED_POINTS)
    found = connection.scalars(select(PointRecord.definition).where(PointRecord.key.in_(sample)))
    if not (points := list(map(Point.model_validate, found))):
        return 0
    count = connection.execute(select(func.count()).select_from(waiting.subquery())).scalar_one()
    estimator = _estimator(connection)
    workers, _ = _load(connection, estimator)
    seconds = _Backlog(connection, estimator, points).seconds(workers)
    return seconds and seconds * count / len(points)


def _size(stage: Stage, priority: float) -> float:
    """The queue's order is by size, so a job's priority tells it."""
    return max(priority, 1) if stage == "route" else priority - EARLY_STAGE_PRIORITY


def _estimator(connection: Connection) -> Estimator:
    return Estimator(
        [
            Timing(
                Work(
                    job.stage,
                    job.core,
                    job.variant,
                    job.target,
                    job.strategy,
                    _size(job.stage, job.priority),
                ),
                job.started_at.timestamp(),
                job.finished_at.timestamp(),
                job.luts,
            )
            for job in history.recent_jobs(connection, TIMED_JOBS)
        ]
    )


def _load(connection: Connection, estimator: Estimator) -> tuple[int, int]:
    """The slots of the live workers, or with none, as many as were seen to run at once."""
    queued = select(func.count()).where(JobRecord.state == JobState.QUEUED)
    slots = sum(worker.slots for worker in live_workers(connection))
    return slots or estimator.most_at_once(), connection.execute(queued).scalar_one()


@dataclass(frozen=True)
class _Job:
    status: JobStatus
    priority: float
    elapsed_s: float = 0


class _Backlog:
    """The jobs that some points still need, each with a guess of its time."""

    def __init__(
        self,
        connection: Connection,
        estimator: Estimator,
        points: list[Point],
        requested: Mapping[str, float] | None = None,
    ) -> None:
        """`requested` has the priorities of a new request's jobs, which also retries failures."""
        self._connection, self._estimator, self._retries = connection, estimator, bool(requested)
        queued = JobStatus(JobState.QUEUED)
        self._jobs = {key: _Job(queued, priority) for key, priority in (requested or {}).items()}
        self._read({key for point in points for key in point.first_jobs})
        statuses = {key: job.status for key, job in self._jobs.items()}
        routes = [[spec.key for spec in point.routes(statuses)] for point in points]
        self._read({key for keys in routes for key in keys})

        self.tasks: dict[str, Task] = {}
        self.finished: set[str] = set()
        self.finished_points = 0
        self._all_guessed = True
        for point, keys in zip(points, routes, strict=True):
            self.finished_points += not self._add_point(point, keys, statuses)

    def seconds(self, workers: int) -> float | None:
        return makespan(self.tasks, workers) if self._all_guessed else None

    def _read(self, keys: Iterable[str]) -> None:
        elapsed = func.extract("epoch", func.now() - JobRecord.started_at)
        query = select(
            JobRecord.key, JobRecord.state, JobRecord.figures, JobRecord.priority, elapsed
        )
        if self._retries:
            query = query.where(~UNSETTLED)
        for key, state, figures, priority, seconds in self._connection.execute(
            query.where(among(JobRecord.key, keys))
        ):
            running_s = float(seconds) if state == JobState.RUNNING else 0
            self._jobs[key] = _Job(JobStatus(JobState(state), figures), priority, running_s)

    def _add_point(
        self, point: Point, routes: list[str], statuses: Mapping[str, JobStatus]
    ) -> bool:
        """True if it needs any job."""

        def work(stage: Stage, priority: float) -> Work:
            size = _size(stage, priority)
            return Work(stage, point.core, point.variant, point.target, point.strategy, size)

        for key in point.first_jobs:
            stage: Stage = "synthesise" if key == point.synthesis else "simulate"
            self._add(key, self._estimator.seconds(work(stage, self._jobs[key].priority)))
        first = tuple(key for key in point.first_jobs if key in self.tasks)
        if not (point.routing and point.synthesis):
            return bool(first)

        if synthesised := point.synthesised(statuses):
            seconds = self._estimator.seconds(work("route", synthesised.area.luts))
            may_route = not point.obstacle(synthesised)
        else:
            synthesis = work("synthesise", self._jobs[point.synthesis].priority)
            seconds, may_route = self._estimator.route_seconds(synthesis), point.synthesis in first
        if first and may_route and not routes:
            routes = [f"{point.key} {seed}" for seed in range(point.routing.seeds)]
        for key in routes:
            self._add(key, seconds, first)
        return bool(first) or any(key in self.tasks for key in routes)

    def _add(self, key: str, seconds: float | None, after: tuple[str, ...] = ()) -> None:
        job = self._jobs.get(key)
        if job and not job.status.active:
            self.finished.add(key)
            return
        self._all_guessed &= seconds is not None
        task = Task(seconds or 0, after=after)
        if job and job.status.state is JobState.RUNNING:
            left = max(task.seconds - job.elapsed_s, OVERRUN * job.elapsed_s)
            task = replace(task, seconds=left, running=True, after=())
        self.tasks[key] = task
