"""The workers, the queue, and who has had how much of them."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, func, select, true

from lutsweep.db import scheduling, workers
from lutsweep.db.scheduling import Assignment, QueueEntry
from lutsweep.db.tables import JobRecord, PointJob, SweepPoint
from lutsweep.db.workers import Worker, WorkerRecord
from lutsweep.domain.base import Model
from lutsweep.domain.jobs import JobState

RECENT = timedelta(days=1)


class Work(Model):
    running: int = 0
    done: int = Field(default=0, description="In the last 24 hours.")
    failed: int = Field(default=0, description="In the last 24 hours.")
    cpu_s: float = Field(default=0, description="What the tools of those jobs used.")


class WorkerView(Work):
    id: str
    name: str
    live: bool
    slots: int
    memory_mb: int = Field(description="For each job.")
    tools: list[str]
    joined_at: datetime
    seen_at: datetime


class UserShare(Work):
    owner: str
    queued: int = Field(default=0, description="A job counts for every user who waits for it.")


class Stranded(Model):
    """Queued jobs that no live worker can take."""

    jobs: int
    reason: str


class Totals(Work):
    queued: int
    slots: int = Field(description="Of the live workers.")


class Fleet(Model):
    totals: Totals
    workers: list[WorkerView]
    users: list[UserShare]
    stranded: list[Stranded]


def overview(connection: Connection) -> Fleet:
    total: defaultdict[str, float] = defaultdict(int)
    by_worker: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(int))
    by_user: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(int))
    ended = JobRecord.state.in_((JobState.DONE, JobState.FAILED))
    recent = ended & (JobRecord.finished_at > func.now() - RECENT)
    groups = (Assignment.worker, Assignment.owner, JobRecord.state)
    for worker, owner, state, jobs, cpu_s in connection.execute(
        select(*groups, func.count(), func.sum(JobRecord.tool_cpu_s))
        .join(JobRecord)
        .where(recent | (JobRecord.state == JobState.RUNNING))
        .group_by(*groups)
    ):
        for tally in (total, by_worker[worker], by_user[owner]):
            tally[state] += jobs
            tally["cpu_s"] += cpu_s or 0
    lines = select(QueueEntry.owner, func.count()).group_by(QueueEntry.owner)
    for owner, jobs in connection.execute(lines):
        by_user[owner]["queued"] = jobs

    shown = [
        column for column in WorkerRecord.__table__.c if column.name in WorkerView.model_fields
    ]
    listed = select(*shown, workers.IS_LIVE.label("live"))
    views = [
        WorkerView.model_validate({**record, **by_worker[record["id"]]})
        for record in connection.execute(
            listed.order_by(~workers.IS_LIVE, WorkerRecord.name, WorkerRecord.joined_at)
        ).mappings()
    ]
    queued = connection.scalar(select(func.count()).where(JobRecord.state == JobState.QUEUED))
    slots = sum(view.slots for view in views if view.live)
    return Fleet(
        totals=Totals.model_validate({**total, "queued": queued, "slots": slots}),
        workers=views,
        users=[UserShare.model_validate({"owner": o, **by_user[o]}) for o in sorted(by_user)],
        stranded=stranded(connection),
    )


def stranded(connection: Connection, sweep_id: int | None = None) -> list[Stranded]:
    live = workers.live(connection)
    among: ColumnElement[bool] = true()
    if sweep_id is not None:
        among = QueueEntry.job_key.in_(
            select(PointJob.job_key)
            .join(SweepPoint, SweepPoint.point_key == PointJob.point_key)
            .where(SweepPoint.sweep_id == sweep_id, SweepPoint.waiting)
        )
    counts: Counter[str] = Counter()
    for needs, memory_mb in scheduling.demands(connection):
        if not any(worker.takes(needs, memory_mb) for worker in live):
            counts[_lacking(live, needs, memory_mb)] += connection.execute(
                select(func.count(QueueEntry.job_key.distinct())).where(
                    QueueEntry.needs == needs, QueueEntry.memory_mb == memory_mb, among
                )
            ).scalar_one()
    return [Stranded(jobs=jobs, reason=reason) for reason, jobs in counts.most_common() if jobs]


def _lacking(live: list[Worker], needs: list[str], memory_mb: int) -> str:
    if not live:
        return "No worker is running."
    nearest = min(live, key=lambda worker: len(worker.offer.lacks(needs, memory_mb)))
    lacks = "; ".join(nearest.offer.lacks(needs, memory_mb))
    return f"No live worker has all that is needed. The nearest, {nearest.name}, lacks {lacks}."
