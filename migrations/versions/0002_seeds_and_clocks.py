"""Rows hold each seed's Fmax, each clock's, and the share of logic; and need no algorithm."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.alter_column("results", "algorithm", nullable=True)
    op.alter_column("results", "block_bits", nullable=True)
    op.add_column("results", sa.Column("seed_fmax_mhz", postgresql.ARRAY(sa.Double())))
    op.add_column("results", sa.Column("clocks", postgresql.JSONB(none_as_null=True)))
    op.add_column("results", sa.Column("logic_percent", sa.Double()))
    op.execute("""
        UPDATE results SET seed_fmax_mhz = routed.rates, logic_percent = routed.share
        FROM (
            SELECT point_key,
                array_agg((figures->'fmax_mhz')::float ORDER BY (spec->'seed')::int) AS rates,
                percentile_cont(0.5) WITHIN GROUP (
                    ORDER BY 100 * (figures->'logic_ns')::float
                        / ((figures->'logic_ns')::float + (figures->'routing_ns')::float)
                ) AS share
            FROM point_jobs JOIN jobs ON key = job_key
            WHERE stage = 'route' AND state = 'done'
            GROUP BY point_key
        ) AS routed
        WHERE routed.point_key = results.point_key AND cardinality(routed.rates) = results.seeds
    """)
