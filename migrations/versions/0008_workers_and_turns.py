"""Workers, and a line of queued jobs for each user."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    moment, names = sa.DateTime(timezone=True), postgresql.ARRAY(sa.Text())
    op.create_table(
        "workers",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("slots", sa.BigInteger(), nullable=False),
        sa.Column("tools", names, nullable=False),
        sa.Column("memory_mb", sa.BigInteger(), nullable=False),
        sa.Column("local", sa.Boolean(), nullable=False),
        sa.Column("joined_at", moment, server_default=sa.func.now(), nullable=False),
        sa.Column("seen_at", moment, nullable=False),
        sa.Column("lease_ends_at", moment, nullable=False),
    )
    op.create_table(
        "assignments",
        sa.Column("job_key", sa.Text(), sa.ForeignKey("jobs.key"), primary_key=True),
        sa.Column("worker", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("assigned_at", moment, nullable=False),
        sa.Column("outgrown_mb", sa.BigInteger(), server_default="0", nullable=False),
    )
    op.create_index("ix_assignments_turns", "assignments", ["owner", "assigned_at"])
    op.create_table(
        "queue_entries",
        sa.Column("job_key", sa.Text(), sa.ForeignKey("jobs.key"), primary_key=True),
        sa.Column("owner", sa.Text(), primary_key=True),
        sa.Column("needs", names, nullable=False),
        sa.Column("memory_mb", sa.BigInteger(), nullable=False),
        sa.Column("priority", sa.Double(), nullable=False),
    )
    lanes: list[str | sa.TextClause] = ["owner", "needs", "memory_mb", sa.text("priority DESC")]
    op.create_index("ix_queue_entries_lanes", "queue_entries", lanes)
    # The default, pglz, takes longer than all the rest of inserting a job.
    op.execute("ALTER TABLE jobs ALTER COLUMN spec SET COMPRESSION lz4")
    # Any worker may take these. One with other tools fails them, and says why.
    op.execute("""
        INSERT INTO queue_entries (job_key, owner, needs, memory_mb, priority)
        SELECT DISTINCT key, owner, CAST('{}' AS text[]), 0, priority
        FROM jobs JOIN point_jobs ON job_key = key JOIN sweep_points USING (point_key)
        JOIN sweeps ON sweeps.id = sweep_id
        WHERE state = 'queued' AND waiting
    """)
