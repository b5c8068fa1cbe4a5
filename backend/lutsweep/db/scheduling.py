"""Whose job is next.

A queued job stands in the line of every user who waits for it. A free slot goes to the user with
the fewest running jobs, and between equals to the one who was served longest ago.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import Connection, ForeignKey, Index, Row, Select, Text, delete, select, text
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import Mapped, mapped_column

from lutsweep.db.connection import among, as_rows, insertion
from lutsweep.db.tables import Base, JobRecord, PointJob, SweepPoint, SweepRecord
from lutsweep.domain.jobs import SPEC_ADAPTER, JobState, Spec
from lutsweep.domain.needs import LEAST_MEMORY_MB, Offer, needs_of


class QueueEntry(Base):
    __tablename__ = "queue_entries"
    __table_args__ = (
        Index("ix_queue_entries_lanes", "owner", "needs", "memory_mb", text("priority DESC")),
    )

    job_key: Mapped[str] = mapped_column(ForeignKey("jobs.key"), primary_key=True)
    owner: Mapped[str] = mapped_column(primary_key=True)
    needs: Mapped[list[str]] = mapped_column(ARRAY(Text))
    memory_mb: Mapped[int]
    priority: Mapped[float]


class Assignment(Base):
    """Who ran a job's last attempt, and in whose turn."""

    __tablename__ = "assignments"
    __table_args__ = (Index("ix_assignments_turns", "owner", "assigned_at"),)

    job_key: Mapped[str] = mapped_column(ForeignKey("jobs.key"), primary_key=True)
    worker: Mapped[str]
    owner: Mapped[str]
    assigned_at: Mapped[datetime]
    outgrown_mb: Mapped[int] = mapped_column(server_default="0")
    """The most memory that has proved too little."""


# The first job of each lane: one user's jobs with the same needs. It hops from lane to lane in
# the index, so the length of the queue does not matter.
_HEADS = """
    WITH RECURSIVE heads AS (
        (SELECT * FROM queue_entries ORDER BY owner, needs, memory_mb, priority DESC LIMIT 1)
        UNION ALL
        SELECT head.* FROM heads, LATERAL (
            SELECT * FROM queue_entries
            WHERE (owner, needs, memory_mb) > (heads.owner, heads.needs, heads.memory_mb)
            ORDER BY owner, needs, memory_mb, priority DESC LIMIT 1
        ) AS head
    )
"""

_ASSIGN = text(f"""
    {_HEADS}, busy AS (
        SELECT (SELECT owner FROM assignments WHERE job_key = key), count(*) AS running
        FROM jobs WHERE state = 'running' GROUP BY 1
    ), chosen AS (
        SELECT job_key, owner FROM heads LEFT JOIN busy USING (owner)
        WHERE :anything OR (needs <@ CAST(:tools AS text[]) AND memory_mb <= :memory_mb)
        ORDER BY
            running NULLS FIRST,
            (SELECT max(assigned_at) FROM assignments WHERE owner = heads.owner) NULLS FIRST,
            priority DESC
        LIMIT 1
    ), served AS (
        DELETE FROM queue_entries WHERE job_key = (SELECT job_key FROM chosen)
    )
    INSERT INTO assignments (job_key, worker, owner, assigned_at)
    SELECT job_key, :worker, owner, clock_timestamp() FROM chosen
    ON CONFLICT (job_key) DO UPDATE
    SET worker = excluded.worker, owner = excluded.owner, assigned_at = excluded.assigned_at
    RETURNING job_key
""")

_LINE_UP = insertion("queue_entries", QueueEntry.__table__.c.keys())
_WAITERS = (
    select(JobRecord.key, SweepRecord.owner, JobRecord.priority, Assignment.outgrown_mb)
    .select_from(JobRecord)
    .outerjoin(Assignment)
    .join(PointJob, PointJob.job_key == JobRecord.key)
    .join(SweepPoint, SweepPoint.point_key == PointJob.point_key)
    .join(SweepRecord)
    .where(among(JobRecord.key), JobRecord.state == JobState.QUEUED, SweepPoint.waiting)
    .distinct()
)


def assign(connection: Connection, worker: str, offer: Offer | None) -> str | None:
    """Take the next job out of every line. With no offer, the worker takes whatever it needs."""
    wanted = asdict(offer or Offer([], 0)) | {"anything": offer is None, "worker": worker}
    key: str | None = connection.scalar(_ASSIGN, wanted)
    return key


def line_up(
    connection: Connection, job_keys: Collection[str], known: Mapping[str, Spec] | None = None
) -> None:
    """For those of these jobs that are queued. `known` spares reading their specs back."""
    queued = connection.execute(_WAITERS, {"keys": list(job_keys)}).all()
    if not queued:
        return
    specs = dict(known or {})
    if unknown := [job.key for job in queued if job.key not in specs]:
        stored = select(JobRecord.key, JobRecord.spec).where(among(JobRecord.key, unknown))
        specs |= {key: SPEC_ADAPTER.validate_python(s) for key, s in connection.execute(stored)}
    entries = [
        {
            "job_key": key,
            "owner": owner,
            "needs": needs_of(specs[key]),
            "memory_mb": max(LEAST_MEMORY_MB[specs[key].stage], (outgrown_mb or 0) + 1),
            "priority": priority,
        }
        for key, owner, priority, outgrown_mb in queued
    ]
    connection.execute(_LINE_UP, as_rows(entries))


def drop_unawaited(connection: Connection, job_keys: Select[str]) -> None:
    """Take these jobs out of the lines of the users who no longer wait for them."""
    awaited = (
        select(SweepRecord.owner)
        .join(SweepPoint)
        .join(PointJob, PointJob.point_key == SweepPoint.point_key)
        .where(PointJob.job_key == QueueEntry.job_key, SweepPoint.waiting)
        .where(SweepRecord.owner == QueueEntry.owner)
    )
    connection.execute(
        delete(QueueEntry).where(QueueEntry.job_key.in_(job_keys), ~awaited.exists())
    )


def demands(connection: Connection) -> Sequence[Row[list[str], int]]:
    """The distinct needs and memory of the queued jobs."""
    return connection.execute(text(f"{_HEADS} SELECT DISTINCT needs, memory_mb FROM heads")).all()


def running_by_worker(connection: Connection) -> Counter[str]:
    running = select(Assignment.worker).join(JobRecord).where(JobRecord.state == JobState.RUNNING)
    return Counter(connection.scalars(running))
