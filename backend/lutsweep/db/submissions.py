"""Idempotency keys: a request that is sent again gives the sweep that it gave the first time."""

from dataclasses import dataclass

from sqlalchemy import Connection, ForeignKey, func, insert, select
from sqlalchemy.orm import Mapped, mapped_column

from lutsweep.db.tables import Base
from lutsweep.errors import InvalidRequestError


class KeyReusedError(InvalidRequestError):
    code = "idempotency_key_reused"


class SubmissionRecord(Base):
    __tablename__ = "submissions"

    owner: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    request_digest: Mapped[str]
    sweep_id: Mapped[int] = mapped_column(ForeignKey("sweeps.id"))


@dataclass(frozen=True)
class Submission:
    owner: str
    key: str
    request_digest: str

    def earlier_sweep(self, connection: Connection) -> int | None:
        """Others with the same key wait here until this transaction ends."""
        turn = func.pg_advisory_xact_lock(func.hashtext(self.owner), func.hashtext(self.key))
        connection.execute(select(turn))
        found = select(SubmissionRecord.__table__).filter_by(owner=self.owner, key=self.key)
        earlier = connection.execute(found).one_or_none()
        if earlier and earlier.request_digest != self.request_digest:
            raise KeyReusedError(
                f"This idempotency key belongs to sweep {earlier.sweep_id}, which was asked for "
                "with another request. Use a new key."
            )
        return earlier.sweep_id if earlier else None

    def record(self, connection: Connection, sweep_id: int) -> None:
        connection.execute(insert(SubmissionRecord).values(**vars(self), sweep_id=sweep_id))
