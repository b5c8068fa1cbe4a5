"""The revisions of uploaded cores."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "core_revisions",
        sa.Column("id", sa.BigInteger(), primary_key=True),
        sa.Column("core", sa.Text(), nullable=False),
        sa.Column("revision", sa.Text(), nullable=False),
        sa.Column("manifest", postgresql.JSON(), nullable=False),
        sa.Column("digests", postgresql.JSON(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        *(
            sa.Column(
                name, sa.DateTime(timezone=True), server_default=sa.func.now(), nullable=False
            )
            for name in ("created_at", "uploaded_at")
        ),
        sa.Column("upload_key", sa.Text(), nullable=False, index=True),
        sa.Column("findings", postgresql.JSONB(none_as_null=True), nullable=False),
        sa.UniqueConstraint("core", "revision"),
    )
