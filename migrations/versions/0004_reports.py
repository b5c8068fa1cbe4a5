"""Saved reports, imported literature, superseded rows, and the explorer's indexes."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0004"
down_revision = "0003"

SORT_KEYS = (
    *("core", "variant_rank", "algorithm", "status", "luts", "ffs", "brams", "dsps"),
    *("logic_levels", "fmax_mhz", "cycles_per_block", "latency_cycles", "throughput_mbps"),
    *("sustained_mbps", "single_stream_mbps", "one_block_mbps", "mbps_per_lut", "kge"),
    *("one_block_cycles", "estimated_fmax_mhz", "estimated_mbps", "estimated_kbps_per_ge"),
    *("block_bits", "io_cycles", "streams", "logic_percent"),
)
MAIN_FIGURES = ("luts", "ffs", "fmax_mhz", "throughput_mbps", "mbps_per_lut")
FILTERS = ("core", "target", "strategy", "status", "superseded", *MAIN_FIGURES)


def upgrade() -> None:
    for table, content in (("reports", "view"), ("literature", "rows")):
        op.create_table(
            table,
            sa.Column("name", sa.Text(), nullable=False),
            sa.Column("title", sa.Text(), nullable=False),
            sa.Column("owner", sa.Text(), nullable=False),
            sa.Column(content, postgresql.JSONB(), nullable=False),
            sa.Column("saved_at", sa.DateTime(True), server_default=sa.func.now(), nullable=False),
            sa.PrimaryKeyConstraint("name", name=f"pk_{table}"),
        )
    for column in (
        sa.Column("last_sweep", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("superseded", sa.Boolean(), server_default="false", nullable=False),
        sa.Column(
            "param_values",
            postgresql.JSONB(),
            sa.Computed("params::jsonb", persisted=True),
            nullable=False,
        ),
    ):
        op.add_column("results", column)
    op.execute("""
        UPDATE results SET last_sweep = asked.last
        FROM (SELECT point_key, max(sweep_id) AS last FROM sweep_points GROUP BY 1) AS asked
        WHERE asked.point_key = results.point_key
    """)
    op.execute("""
        UPDATE results SET superseded = true
        FROM (
            SELECT id, row_number() OVER (
                PARTITION BY core, variant, target, algorithm, operation, strategy
                ORDER BY status = 'cancelled', last_asked DESC, status <> 'ok',
                    seeds DESC NULLS LAST, last_sweep DESC
            ) AS place
            FROM (
                SELECT *, max(last_sweep) OVER (
                    PARTITION BY core, variant, target, algorithm, operation, strategy,
                        revision, strategy_version
                ) AS last_asked
                FROM results WHERE target IS NOT NULL AND status NOT IN ('queued', 'running')
            ) AS rivals
        ) AS ranked
        WHERE ranked.id = results.id AND place > 1
    """)
    op.create_index("ix_results_identity", "results", ["core", "variant", "target"])
    op.create_index("ix_results_order", "results", ["target", "core", "variant_rank", "strategy"])
    names = ["core", "target", "algorithm", "strategy", "status", "superseded"]
    op.create_index("ix_results_names", "results", names)
    op.create_index("ix_results_param_values", "results", ["param_values"], postgresql_using="gin")
    for name in SORT_KEYS:
        op.create_index(
            f"ix_results_by_{name}",
            "results",
            [name, "id"],
            postgresql_where=sa.text(f"{name} IS NOT NULL"),
            postgresql_include=[f for f in FILTERS if name in MAIN_FIGURES and f != name],
        )
