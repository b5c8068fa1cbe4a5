"""Submitting, following, cancelling and retrying sweeps."""

from collections import Counter, defaultdict

from sqlalchemy import ColumnElement, Connection, Select, exists, func, insert, select, true, update

from lutsweep.context import Context
from lutsweep.db import graph
from lutsweep.db.searches import IS_SEARCHING
from lutsweep.db.submissions import Submission
from lutsweep.db.tables import (
    JobRecord,
    PointJob,
    PointRecord,
    ResultRecord,
    SweepPoint,
    SweepRecord,
)
from lutsweep.db.wake import wake
from lutsweep.domain.digest import digest_data
from lutsweep.domain.jobs import JobState
from lutsweep.domain.points import Point
from lutsweep.domain.requests import SweepRequest
from lutsweep.domain.rows import UNFINISHED, Status
from lutsweep.errors import NotFoundError
from lutsweep.search.state import settled
from lutsweep.services import planning, searches
from lutsweep.services.planning import Plan
from lutsweep.services.views import JobCounts, Page, Paging, RowCounts, SweepView


def submit(
    context: Context, request: SweepRequest, owner: str, idempotency_key: str | None = None
) -> SweepView:
    submission = None
    if idempotency_key:
        asked = digest_data(request.model_dump(mode="json", exclude_defaults=True))
        submission = Submission(owner, idempotency_key, asked)
        # Before planning too, which could by now refuse what it once accepted.
        with context.engine.begin() as connection:
            if earlier := submission.earlier_sweep(connection):
                return get(connection, earlier)
    plan = planning.plan(context, request)
    if request.is_search:
        request = settled(request, list(plan.points.values()))
    for content in plan.files:
        context.store.put(content)
    with context.engine.begin() as connection:
        if submission and (earlier := submission.earlier_sweep(connection)):
            return get(connection, earlier)
        graph.lock(connection)
        sweep_id = connection.execute(
            insert(SweepRecord)
            .values(
                name=(request.name or "").strip() or _default_name(plan, request.kind),
                owner=owner,
                request=request.model_dump(mode="json", exclude={"vectors"}),
            )
            .returning(SweepRecord.id)
        ).scalar_one()
        if submission:
            submission.record(connection, sweep_id)
        if request.goal:
            searches.start(connection, sweep_id, request.goal, plan)
        else:
            graph.add_points(connection, sweep_id, plan.points, plan.jobs)
        sweep = get(connection, sweep_id)
    if sweep.state == "running":
        wake(context.celery)
    return sweep


def cancel(context: Context, sweep_id: int) -> SweepView:
    with context.engine.begin() as connection:
        graph.lock(connection)
        if searches.cancel(connection, sweep_id) or graph.withdraw(connection, sweep_id):
            mark = update(SweepRecord).values(cancelled_at=func.now())
            connection.execute(mark.where(SweepRecord.id == sweep_id))
        return get(connection, sweep_id)


def retry(context: Context, sweep_id: int) -> SweepView:
    with context.engine.begin() as connection:
        graph.lock(connection)
        found = connection.execute(
            select(PointRecord.key, PointRecord.definition).where(
                PointRecord.key.in_(retryable(sweep_id))
            )
        )
        if points := {key: Point.model_validate(definition) for key, definition in found}:
            graph.resume(connection, sweep_id, points)
            mark = update(SweepRecord).values(cancelled_at=None)
            connection.execute(mark.where(SweepRecord.id == sweep_id))
        sweep = get(connection, sweep_id)
    wake(context.celery)
    return sweep


def retryable(sweep_id: int) -> Select[str]:
    """The points that were cancelled, or have a failure that may say nothing of the design."""
    # A count, because PostgreSQL would answer EXISTS under an OR by reading every job.
    unsettled = (
        select(func.count())
        .select_from(PointJob)
        .join(JobRecord)
        .where(PointJob.point_key == SweepPoint.point_key, graph.UNSETTLED)
        .scalar_subquery()
    )
    flawed = (ResultRecord.status == Status.FAILED) | ResultRecord.warning.is_not(None)
    abandoned = ResultRecord.status.in_((Status.CANCELLED, *UNFINISHED))
    return (
        select(SweepPoint.point_key)
        .join(ResultRecord, ResultRecord.point_key == SweepPoint.point_key)
        .where(SweepPoint.sweep_id == sweep_id, ~SweepPoint.waiting)
        .where(abandoned | (flawed & (unsettled > 0)))
        .distinct()
    )


def require(connection: Connection, sweep_id: int) -> None:
    if not connection.scalar(select(exists().where(SweepRecord.id == sweep_id))):
        raise NotFoundError(f"There is no sweep {sweep_id}.")


def get(connection: Connection, sweep_id: int) -> SweepView:
    require(connection, sweep_id)
    return _views(connection, SweepRecord.id == sweep_id, Paging())[0]


def newest_first(connection: Connection, paging: Paging, *, running: bool) -> Page[SweepView]:
    condition = _is_waiting() if running else true()
    total = connection.execute(select(func.count(SweepRecord.id)).where(condition)).scalar_one()
    return paging.page(_views(connection, condition, paging), total)


def _default_name(plan: Plan, kind: str) -> str:
    def listed(names: list[str], plural: str) -> str:
        return ", ".join(names) if len(names) <= 3 else f"{len(names)} {plural}"

    cores = listed(list(dict.fromkeys(p.core for p in plan.points.values())), "cores")
    targets = list(dict.fromkeys(p.target for p in plan.points.values() if p.target))
    if not targets:
        return f"Verify {cores}"
    verb = "" if kind in ("measure", "verify") else f"{kind.capitalize()} "
    return f"{verb}{cores} on {listed(targets, 'targets')}"


def _is_waiting() -> ColumnElement[bool]:
    return IS_SEARCHING | exists().where(SweepPoint.sweep_id == SweepRecord.id, SweepPoint.waiting)


def _views(
    connection: Connection, condition: ColumnElement[bool], paging: Paging
) -> list[SweepView]:
    sweeps = connection.execute(
        select(SweepRecord.__table__, _is_waiting().label("waiting"))
        .where(condition)
        .order_by(SweepRecord.id.desc())
        .limit(paging.limit)
        .offset(paging.offset)
    ).all()
    in_these = SweepPoint.sweep_id.in_([sweep.id for sweep in sweeps])

    rows: dict[int, Counter[str]] = defaultdict(Counter)
    for sweep_id, status, count in connection.execute(
        select(SweepPoint.sweep_id, ResultRecord.status, func.count())
        .join(ResultRecord, ResultRecord.point_key == SweepPoint.point_key)
        .where(in_these)
        .group_by(SweepPoint.sweep_id, ResultRecord.status)
    ):
        rows[sweep_id][status] = count

    jobs: dict[int, Counter[str]] = defaultdict(Counter)
    for sweep_id, state, count in connection.execute(
        select(SweepPoint.sweep_id, JobRecord.state, func.count(JobRecord.key.distinct()))
        .join(PointJob, PointJob.point_key == SweepPoint.point_key)
        .join(JobRecord)
        .where(in_these)
        .group_by(SweepPoint.sweep_id, JobRecord.state)
    ):
        jobs[sweep_id][state] = count

    return [
        SweepView(
            id=sweep.id,
            name=sweep.name,
            owner=sweep.owner,
            kind=sweep.request["kind"],
            seeds=sweep.request["seeds"],
            state="cancelled" if sweep.cancelled_at else "running" if sweep.waiting else "finished",
            created_at=sweep.created_at,
            rows=RowCounts(total=rows[sweep.id].total(), **rows[sweep.id]),
            jobs=JobCounts(
                total=jobs[sweep.id].total(),
                finished=jobs[sweep.id][JobState.DONE] + jobs[sweep.id][JobState.FAILED],
                running=jobs[sweep.id][JobState.RUNNING],
            ),
        )
        for sweep in sweeps
    ]
