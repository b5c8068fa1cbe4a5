"""Searches with their candidates, and rows that are the best of several tries."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("results", sa.Column("best_of", sa.BigInteger()))
    op.create_table(
        "searches",
        sa.Column("sweep_id", sa.BigInteger(), sa.ForeignKey("sweeps.id"), primary_key=True),
        sa.Column("ending", sa.Text()),
    )
    op.create_index(
        "ix_searches_open", "searches", ["sweep_id"], postgresql_where=sa.text("ending IS NULL")
    )
    op.create_table(
        "candidates",
        sa.Column(
            "sweep_id", sa.BigInteger(), sa.ForeignKey("searches.sweep_id"), primary_key=True
        ),
        sa.Column("position", sa.BigInteger(), primary_key=True),
        sa.Column("point", sa.JSON(), nullable=False),
        sa.Column("jobs", sa.JSON(), nullable=False),
    )
