"""Runs searches. Each step is worked out afresh from the database, so they outlast any restart."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from threading import Event

from sqlalchemy import Connection, func, insert, select, update
from sqlalchemy.exc import DBAPIError

from lutsweep.context import Context
from lutsweep.db import graph, workers
from lutsweep.db.connection import among
from lutsweep.db.graph import NewJob
from lutsweep.db.searches import IS_SEARCHING, CandidateRecord, SearchRecord
from lutsweep.db.tables import JobRecord, PointJob, PointRecord, SweepPoint, SweepRecord
from lutsweep.db.wake import wake
from lutsweep.domain.goals import Goal
from lutsweep.domain.jobs import SPEC_ADAPTER, JobState
from lutsweep.domain.points import Point
from lutsweep.domain.requests import SweepRequest
from lutsweep.domain.rows import rows_of
from lutsweep.search.state import Search, position_of
from lutsweep.search.tries import Step, Try
from lutsweep.services.planning import Plan

IDLE_S, BUSY_S = 0.5, 0.1
LOOK_AGAIN_S = 5
"""Even if no try has ended: the budget may have run out, or a worker joined."""
MAX_AT_ONCE = 8
"""A search learns from each try, so more at once would waste its budget."""

logger = logging.getLogger(__name__)


class Ending(StrEnum):
    CONVERGED = "converged"
    BUDGET = "budget"
    CANCELLED = "cancelled"
    FAILED = "failed"


def start(connection: Connection, sweep_id: int, goal: Goal, plan: Plan) -> None:
    jobs = {job.spec.key: job for job in plan.jobs}
    points = [point for point in plan.points.values() if position_of(point, goal) is not None]
    candidates = [
        {
            "position": position,
            "point": point.model_dump(mode="json"),
            "jobs": [
                {"spec": jobs[key].spec.model_dump(mode="json"), "priority": jobs[key].priority}
                for key in point.first_jobs
            ],
        }
        for position, point in enumerate(points)
    ]
    connection.execute(insert(SearchRecord).values(sweep_id=sweep_id))
    connection.execute(insert(CandidateRecord).values(sweep_id=sweep_id), candidates)


def cancel(connection: Connection, sweep_id: int) -> bool:
    """Keeps the best so far. False if the sweep is no search, or has ended."""
    if is_open := _is_open(connection, sweep_id):
        _end(connection, sweep_id, Ending.CANCELLED)
    return is_open


def load(connection: Connection, sweep_id: int) -> Search:
    request = SweepRequest.model_validate(
        connection.scalar(select(SweepRecord.request).where(SweepRecord.id == sweep_id))
    )
    assert request.goal
    planned = select(CandidateRecord.point).where(CandidateRecord.sweep_id == sweep_id)
    candidates = connection.scalars(planned.order_by(CandidateRecord.position)).all()
    members = connection.execute(
        select(PointRecord.key, PointRecord.definition, SweepPoint.waiting)
        .join(SweepPoint)
        .where(SweepPoint.sweep_id == sweep_id, PointRecord.definition["trial"].is_not(None))
    ).all()
    jobs = graph.jobs_of(connection, [member.key for member in members])
    keys = {key for of_point in jobs.values() for key in of_point}
    timed = select(JobRecord.key, JobRecord.tool_cpu_s).where(among(JobRecord.key, keys))
    seconds = defaultdict(float, {key: cpu_s or 0 for key, cpu_s in connection.execute(timed)})

    tries = []
    for key, definition, waiting in members:
        point = Point.model_validate(definition)
        assert point.trial is not None and point.routing
        routes = [spec.key for spec in point.routes(jobs[key])]
        states = (jobs[key][k].state if k in jobs[key] else None for k in point.first_jobs + routes)
        # One that was stopped at the end of the search tells nothing.
        if waiting or all(state in (JobState.DONE, JobState.FAILED) for state in states):
            row = rows_of(point, jobs[key])[position_of(point, request.goal) or 0]
            screen_s, route_s = (sum(seconds[k] for k in ks) for ks in (point.first_jobs, routes))
            step = Step(point.trial, point.routing.each_seed)
            tries.append(Try(step, row, screen_s, route_s, tuple(routes)))
    tries.sort(key=lambda t: (len(t.step.seeds), t.step.seeds.start, t.step.candidate))
    points = list(map(Point.model_validate, candidates))
    return Search(request, points, tries, sum(seconds.values()))


def advance_until(stop: Event, context: Context) -> None:
    seen: dict[int, tuple[int, int]] = {}
    while not stop.is_set():
        try:
            with context.engine.connect() as connection:
                now = _progress(connection)
            for sweep_id in (id for id, progress in now.items() if progress != seen.get(id)):
                _advance_or_fail(context, sweep_id)
            seen = now
        except DBAPIError as error:
            logger.warning("PostgreSQL did not answer: %s", error.orig)
        stop.wait(BUSY_S if seen else IDLE_S)


def _progress(connection: Connection) -> dict[int, tuple[int, int]]:
    """For each open search, something that changes whenever it may have a step to take."""
    ended = select(func.count()).where(
        SweepPoint.sweep_id == SearchRecord.sweep_id, ~SweepPoint.waiting
    )
    found = select(SearchRecord.sweep_id, ended.scalar_subquery())
    tick = int(time.monotonic() / LOOK_AGAIN_S)
    return {
        id: (count, tick)
        for id, count in connection.execute(found.where(SearchRecord.ending.is_(None)))
    }


def _advance_or_fail(context: Context, sweep_id: int) -> None:
    try:
        _advance(context, sweep_id)
    except DBAPIError:
        raise
    except Exception:
        # It would fail in the same way again, and whoever waits for it would wait for ever.
        logger.exception("Search %d failed", sweep_id)
        with context.engine.begin() as connection:
            graph.lock(connection)
            graph.withdraw(connection, sweep_id)
            _mark(connection, sweep_id, Ending.FAILED)


def _advance(context: Context, sweep_id: int) -> None:
    # Deciding takes a while, and so is done without the lock that every worker needs.
    with context.engine.connect().execution_options(isolation_level="REPEATABLE READ") as snapshot:
        search, running_s = load(snapshot, sweep_id), _running_s(snapshot, sweep_id)
        slots = sum(worker.slots for worker in workers.live(snapshot))
    is_over = search.has_result and search.spent_s + running_s >= search.goal.budget_cpu_s
    steps = [] if is_over else search.steps(min(slots, MAX_AT_ONCE) or 1)
    waits = any(t.pending for t in search.tries) and not is_over
    with context.engine.begin() as connection:
        graph.lock(connection)
        if not _is_open(connection, sweep_id):
            return
        if steps or waits:
            _add(connection, sweep_id, [*map(search.point, steps), *search.results(ended=False)])
        else:
            _end(connection, sweep_id, Ending.BUDGET if search.wants_more else Ending.CONVERGED)
    if steps:
        wake(context.celery)


def _running_s(connection: Connection, sweep_id: int) -> float:
    """A guess of the running jobs' CPU time: on a busy host, it is only a share of their age."""
    theirs = select(PointJob.job_key).join(SweepPoint, SweepPoint.point_key == PointJob.point_key)
    runs, done = JobRecord.state == JobState.RUNNING, JobRecord.state == JobState.DONE
    age = func.extract("epoch", func.now() - JobRecord.started_at)
    wall = func.extract("epoch", JobRecord.finished_at - JobRecord.started_at)
    running_s, cpu_s, wall_s = connection.execute(
        select(
            func.sum(age).filter(runs),
            func.sum(JobRecord.tool_cpu_s).filter(done),
            func.sum(wall).filter(done),
        ).where(JobRecord.key.in_(theirs.where(SweepPoint.sweep_id == sweep_id)))
    ).one()
    return float(running_s or 0) * (min(float(cpu_s or 0) / float(wall_s), 1) if wall_s else 1)


def _add(connection: Connection, sweep_id: int, points: Iterable[Point]) -> None:
    """Another process of the API may have added some of them."""
    members = select(SweepPoint.point_key).where(SweepPoint.sweep_id == sweep_id)
    known = set(connection.scalars(members))
    if fresh := {point.key: point for point in points if point.key not in known}:
        tried = [point.trial for point in fresh.values() if point.trial is not None]
        planned = select(CandidateRecord.jobs).where(
            CandidateRecord.sweep_id == sweep_id, CandidateRecord.position.in_(tried)
        )
        jobs = [
            NewJob(SPEC_ADAPTER.validate_python(job["spec"]), job["priority"])
            for of_candidate in connection.scalars(planned)
            for job in of_candidate
        ]
        graph.add_points(connection, sweep_id, fresh, jobs)


def _is_open(connection: Connection, sweep_id: int) -> bool:
    return bool(connection.scalar(select(IS_SEARCHING).where(SweepRecord.id == sweep_id)))


def _end(connection: Connection, sweep_id: int, ending: Ending) -> None:
    graph.withdraw(connection, sweep_id)
    _add(connection, sweep_id, load(connection, sweep_id).results(ended=True))
    _mark(connection, sweep_id, ending)


def _mark(connection: Connection, sweep_id: int, ending: Ending) -> None:
    connection.execute(update(SearchRecord).filter_by(sweep_id=sweep_id).values(ending=ending))
