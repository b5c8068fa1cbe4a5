"""The logs of running jobs, and indexes for a core's revisions and the times of recent jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "live_logs",
        sa.Column("job_key", sa.Text(), sa.ForeignKey("jobs.key"), primary_key=True),
        sa.Column("attempt", sa.BigInteger(), nullable=False),
        sa.Column("tail", sa.LargeBinary(), nullable=False),
        prefixes=["UNLOGGED"],
    )
    op.create_index("ix_results_revisions", "results", ["core", "revision", "id"])
    op.create_index("ix_jobs_finished_at", "jobs", ["finished_at"])
