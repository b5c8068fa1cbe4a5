"""Sweeps, points, jobs and results."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("spec", postgresql.JSONB(none_as_null=True), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("priority", sa.Double(), nullable=False),
        sa.Column("attempt", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("lost_leases", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("lease_ends_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("figures", postgresql.JSONB(none_as_null=True), nullable=True),
        sa.Column("cause", sa.Text(), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("artifacts", postgresql.JSONB(none_as_null=True), nullable=True),
        sa.Column("tool_cpu_s", sa.Double(), nullable=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_jobs")),
    )
    op.create_index(
        "ix_jobs_leases",
        "jobs",
        ["lease_ends_at"],
        unique=False,
        postgresql_where=sa.text("state = 'running'"),
    )
    op.create_index(
        "ix_jobs_queue",
        "jobs",
        [sa.literal_column("priority DESC")],
        unique=False,
        postgresql_where=sa.text("state = 'queued'"),
    )
    op.create_table(
        "points",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("definition", postgresql.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_points")),
    )
    op.create_table(
        "sweeps",
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("request", postgresql.JSON(), nullable=False),
        sa.Column(
            "created_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
        ),
        sa.Column("cancelled_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sweeps")),
    )
    op.create_table(
        "point_jobs",
        sa.Column("point_key", sa.Text(), nullable=False),
        sa.Column("job_key", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["job_key"], ["jobs.key"], name=op.f("fk_point_jobs_job_key")),
        sa.ForeignKeyConstraint(
            ["point_key"], ["points.key"], name=op.f("fk_point_jobs_point_key")
        ),
        sa.PrimaryKeyConstraint("point_key", "job_key", name=op.f("pk_point_jobs")),
    )
    op.create_index(op.f("ix_point_jobs_job_key"), "point_jobs", ["job_key"], unique=False)
    op.create_table(
        "results",
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("point_key", sa.Text(), nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("variant_rank", sa.BigInteger(), nullable=False),
        sa.Column("core", sa.Text(), nullable=False),
        sa.Column("params", postgresql.JSON(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("algorithm", sa.Text(), nullable=False),
        sa.Column("operation", sa.Text(), nullable=True),
        sa.Column("target", sa.Text(), nullable=True),
        sa.Column("strategy", sa.Text(), nullable=True),
        sa.Column("strategy_version", sa.BigInteger(), nullable=True),
        sa.Column("revision", sa.Text(), nullable=False),
        sa.Column("form", sa.Text(), nullable=True),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=True),
        sa.Column("cause", sa.Text(), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("warning", sa.Text(), nullable=True),
        sa.Column("verified", sa.Boolean(), nullable=True),
        sa.Column("luts", sa.BigInteger(), nullable=True),
        sa.Column("ffs", sa.BigInteger(), nullable=True),
        sa.Column("brams", sa.Double(), nullable=True),
        sa.Column("dsps", sa.BigInteger(), nullable=True),
        sa.Column("logic_levels", sa.BigInteger(), nullable=True),
        sa.Column("fmax_mhz", sa.Double(), nullable=True),
        sa.Column("fmax_min_mhz", sa.Double(), nullable=True),
        sa.Column("fmax_max_mhz", sa.Double(), nullable=True),
        sa.Column("seeds", sa.BigInteger(), nullable=True),
        sa.Column("block_bits", sa.BigInteger(), nullable=False),
        sa.Column("cycles_per_block", sa.Double(), nullable=True),
        sa.Column("latency_cycles", sa.BigInteger(), nullable=True),
        sa.Column("io_cycles", sa.Double(), nullable=True),
        sa.Column("streams", sa.BigInteger(), nullable=True),
        sa.Column("one_block_cycles", sa.BigInteger(), nullable=True),
        sa.Column("throughput_mbps", sa.Double(), nullable=True),
        sa.Column("sustained_mbps", sa.Double(), nullable=True),
        sa.Column("single_stream_mbps", sa.Double(), nullable=True),
        sa.Column("one_block_mbps", sa.Double(), nullable=True),
        sa.Column("mbps_per_lut", sa.Double(), nullable=True),
        sa.Column("kge", sa.Double(), nullable=True),
        sa.Column("estimated_fmax_mhz", sa.Double(), nullable=True),
        sa.Column("estimated_mbps", sa.Double(), nullable=True),
        sa.Column("estimated_kbps_per_ge", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["point_key"], ["points.key"], name=op.f("fk_results_point_key")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_results")),
        sa.UniqueConstraint("point_key", "position", name=op.f("uq_results_point_key")),
    )
    op.create_table(
        "sweep_points",
        sa.Column("sweep_id", sa.BigInteger(), nullable=False),
        sa.Column("point_key", sa.Text(), nullable=False),
        sa.Column("waiting", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["point_key"], ["points.key"], name=op.f("fk_sweep_points_point_key")
        ),
        sa.ForeignKeyConstraint(["sweep_id"], ["sweeps.id"], name=op.f("fk_sweep_points_sweep_id")),
        sa.PrimaryKeyConstraint("sweep_id", "point_key", name=op.f("pk_sweep_points")),
    )
    op.create_index(
        "ix_sweep_points_waiting",
        "sweep_points",
        ["point_key"],
        unique=False,
        postgresql_where=sa.text("waiting"),
    )
