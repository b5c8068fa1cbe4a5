"""A search is a sweep that gains its points as it goes, out of candidates planned at the start."""

from sqlalchemy import ForeignKey, Index, exists, text
from sqlalchemy.dialects.postgresql import JSON
from sqlalchemy.orm import Mapped, mapped_column

from lutsweep.db.tables import Base, Json, SweepRecord


class SearchRecord(Base):
    __tablename__ = "searches"
    __table_args__ = (
        Index("ix_searches_open", "sweep_id", postgresql_where=text("ending IS NULL")),
    )

    sweep_id: Mapped[int] = mapped_column(ForeignKey("sweeps.id"), primary_key=True)
    ending: Mapped[str | None]
    """Why it ended. Null while it goes on."""


class CandidateRecord(Base):
    __tablename__ = "candidates"

    sweep_id: Mapped[int] = mapped_column(ForeignKey("searches.sweep_id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    point: Mapped[Json] = mapped_column(JSON)
    jobs: Mapped[list[Json]] = mapped_column(JSON)
    """Its simulations and synthesis, each with its priority."""


IS_SEARCHING = exists().where(
    SearchRecord.sweep_id == SweepRecord.id, SearchRecord.ending.is_(None)
)
