"""The revisions of uploaded cores. Their files are in the artifact store."""

from datetime import datetime

from sqlalchemy import UniqueConstraint, func
from sqlalchemy.dialects.postgresql import JSON
from sqlalchemy.orm import Mapped, mapped_column

from lutsweep.db.tables import Base, Json


class RevisionRecord(Base):
    __tablename__ = "core_revisions"
    __table_args__ = (UniqueConstraint("core", "revision"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    core: Mapped[str]
    revision: Mapped[str]
    manifest: Mapped[Json] = mapped_column(JSON)
    digests: Mapped[Json] = mapped_column(JSON)
    owner: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(server_default=func.now())
    uploaded_at: Mapped[datetime] = mapped_column(server_default=func.now())
    """The last time. Going back to an earlier revision makes it the newest again."""
    upload_key: Mapped[str] = mapped_column(index=True)
    """The hash of all that was sent that time, so that sending it again needs no inspection."""
    findings: Mapped[Json]
