"""The workers that have joined, and when each was last heard from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, Text, delete, func, select
from sqlalchemy.dialects.postgresql import ARRAY, insert
from sqlalchemy.orm import Mapped, mapped_column

from lutsweep.db.tables import Base
from lutsweep.domain.digest import digest_data
from lutsweep.domain.needs import Offer

FORGOTTEN_AFTER = timedelta(days=1)


class WorkerRecord(Base):
    __tablename__ = "workers"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    slots: Mapped[int]
    tools: Mapped[list[str]] = mapped_column(ARRAY(Text))
    memory_mb: Mapped[int]
    local: Mapped[bool]
    joined_at: Mapped[datetime] = mapped_column(server_default=func.now())
    seen_at: Mapped[datetime]
    lease_ends_at: Mapped[datetime]


IS_LIVE = WorkerRecord.lease_ends_at > func.now()


@dataclass(frozen=True)
class Worker:
    id: str
    name: str
    slots: int
    offer: Offer
    local: bool = False
    """The local service's only worker. It takes every job, and fails those that it cannot run."""

    def takes(self, needs: Sequence[str], memory_mb: int) -> bool:
        return self.local or not self.offer.lacks(needs, memory_mb)

    @property
    def channel(self) -> str:
        """Where to wake it, or another that takes the same jobs."""
        return digest_data([self.offer.tools, self.offer.memory_mb])[:16]


def report(connection: Connection, worker: Worker, lease: timedelta) -> None:
    seen = {"seen_at": func.now(), "lease_ends_at": func.now() + lease}
    connection.execute(
        insert(WorkerRecord)
        .values(id=worker.id, name=worker.name, slots=worker.slots, local=worker.local)
        .values(tools=worker.offer.tools, memory_mb=worker.offer.memory_mb, **seen)
        .on_conflict_do_update(index_elements=[WorkerRecord.id], set_=seen)
    )


def remove(connection: Connection, worker: Worker | None = None) -> None:
    """This worker, or all of them."""
    every = delete(WorkerRecord)
    connection.execute(every.where(WorkerRecord.id == worker.id) if worker else every)


def forget_the_long_silent(connection: Connection) -> None:
    connection.execute(
        delete(WorkerRecord).where(WorkerRecord.seen_at < func.now() - FORGOTTEN_AFTER)
    )


def live(connection: Connection) -> list[Worker]:
    return [
        Worker(w.id, w.name, w.slots, Offer(w.tools, w.memory_mb), w.local)
        for w in connection.execute(select(WorkerRecord.__table__).where(IS_LIVE))
    ]
