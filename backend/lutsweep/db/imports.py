"""Where imported rows came from. Each has its own point, with no jobs, so no sweep meets it."""

from datetime import datetime

from sqlalchemy import ForeignKey, func
from sqlalchemy.orm import Mapped, mapped_column

from lutsweep.db.tables import Base, Json


class ImportRecord(Base):
    __tablename__ = "imports"

    point_key: Mapped[str] = mapped_column(ForeignKey("points.key"), primary_key=True)
    provenance: Mapped[Json]
    owner: Mapped[str]
    imported_at: Mapped[datetime] = mapped_column(server_default=func.now())
