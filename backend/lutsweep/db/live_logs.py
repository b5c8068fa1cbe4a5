"""The end of each running job's log. It goes through PostgreSQL: workers may share no disk."""

from sqlalchemy import Connection, ForeignKey, LargeBinary, delete, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Mapped, mapped_column

from lutsweep.db.tables import Base, JobRecord
from lutsweep.domain.jobs import JobState

TAIL_BYTES = 16 * 2**10


class LiveLog(Base):
    __tablename__ = "live_logs"
    __table_args__ = ({"prefixes": ["UNLOGGED"]},)  # rewritten every second, and cheap to lose

    job_key: Mapped[str] = mapped_column(ForeignKey("jobs.key"), primary_key=True)
    attempt: Mapped[int]
    tail: Mapped[bytes] = mapped_column(LargeBinary)


def write(connection: Connection, job_key: str, attempt: int, tail: bytes) -> None:
    connection.execute(
        insert(LiveLog)
        .values(job_key=job_key, attempt=attempt, tail=tail)
        .on_conflict_do_update(
            index_elements=[LiveLog.job_key], set_={"attempt": attempt, "tail": tail}
        )
    )


def discard(connection: Connection, job_key: str, attempt: int) -> None:
    connection.execute(
        delete(LiveLog).where(LiveLog.job_key == job_key, LiveLog.attempt <= attempt)
    )


def read(connection: Connection, job_key: str) -> bytes | None:
    return connection.scalar(
        select(LiveLog.tail)
        .join(JobRecord)
        .where(
            LiveLog.job_key == job_key,
            LiveLog.attempt == JobRecord.attempt,
            JobRecord.state == JobState.RUNNING,
        )
    )
