"""What was measured before: a core's revisions, and how long recent jobs took."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Index, RowMapping, Select, func, select, true

from lutsweep.db.tables import JobRecord, PointJob, ResultRecord
from lutsweep.domain.jobs import JobState

Index("ix_results_revisions", ResultRecord.core, ResultRecord.revision, ResultRecord.id)
Index("ix_jobs_finished_at", JobRecord.finished_at)

_MEASURED_HERE = ResultRecord.imported_from.is_(None)


def revisions(connection: Connection, core: str) -> dict[str, datetime | None]:
    """Those that have rows, in the order of their first, with the time at which that one ended."""

    def first_row(*conditions: Any) -> Select[str, int, str]:
        return (
            select(ResultRecord.revision, ResultRecord.id, ResultRecord.point_key)
            .where(ResultRecord.core == core, _MEASURED_HERE, *conditions)
            .order_by(ResultRecord.revision, ResultRecord.id)
            .limit(1)
        )

    # Steps from one revision to the next in the index. GROUP BY would read every row of the core.
    firsts = select(first_row().subquery()).cte(recursive=True)
    following = first_row(ResultRecord.revision > firsts.c.revision).lateral()
    firsts = firsts.union_all(select(following).select_from(firsts.join(following, true())))
    ended = (
        select(func.max(JobRecord.finished_at))
        .join(PointJob)
        .where(PointJob.point_key == firsts.c.point_key)
        .scalar_subquery()
    )
    found = connection.execute(select(firsts.c.revision, ended).order_by(firsts.c.id))
    return {row[0]: row[1] for row in found}


def newest_rows(core: str, revision: str, limit: int) -> Select[Any]:
    return (
        select(ResultRecord.__table__)
        # With "=", PostgreSQL may walk the primary key instead, through every newer row.
        .where(ResultRecord.core == core, ResultRecord.revision.between(revision, revision))
        .where(_MEASURED_HERE)
        .order_by(ResultRecord.revision.desc(), ResultRecord.id.desc())
        .limit(limit)
    )


def recent_jobs(connection: Connection, limit: int) -> Sequence[RowMapping]:
    """Jobs that succeeded, newest first, each with one of the rows that it served."""
    job = (
        select(JobRecord.key, JobRecord.stage, JobRecord.priority)
        .add_columns(JobRecord.started_at, JobRecord.finished_at)
        .where(JobRecord.finished_at.is_not(None), JobRecord.state == JobState.DONE)
        .order_by(JobRecord.finished_at.desc())
        .limit(limit)
        .subquery()
    )
    row = (
        select(ResultRecord.core, ResultRecord.variant, ResultRecord.luts)
        .add_columns(ResultRecord.target, ResultRecord.strategy)
        .join(PointJob, PointJob.point_key == ResultRecord.point_key)
        .where(PointJob.job_key == job.c.key)
        .limit(1)
        .lateral()
    )
    found = select(job, row).select_from(job.join(row, true())).order_by(job.c.finished_at.desc())
    return connection.execute(found).mappings().all()
