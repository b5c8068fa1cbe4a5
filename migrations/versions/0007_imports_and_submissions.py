"""Imported rows with their provenance, and the idempotency keys of sweeps."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("results", sa.Column("imported_from", sa.Text()))
    op.create_table(
        "imports",
        sa.Column("point_key", sa.Text(), sa.ForeignKey("points.key"), primary_key=True),
        sa.Column("provenance", postgresql.JSONB(none_as_null=True), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("imported_at", sa.DateTime(True), server_default=sa.func.now(), nullable=False),
    )
    op.create_table(
        "submissions",
        sa.Column("owner", sa.Text(), primary_key=True),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("request_digest", sa.Text(), nullable=False),
        sa.Column("sweep_id", sa.BigInteger(), sa.ForeignKey("sweeps.id"), nullable=False),
    )
