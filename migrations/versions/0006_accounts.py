"""Accounts, their tokens and sessions, and tags and notes."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0006"
down_revision = "0005"


def texts(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def stamp(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.DateTime(True), server_default=sa.func.now(), nullable=False)


def upgrade() -> None:
    op.create_table(
        "users",
        *texts("name", "role", "password_hash"),
        sa.Column("disabled", sa.Boolean(), server_default="false", nullable=False),
        stamp("created_at"),
        sa.PrimaryKeyConstraint("name", name="pk_users"),
    )
    op.create_table(
        "credentials",
        sa.Column("id", sa.BigInteger(), nullable=False),
        *texts("user", "kind", "label", "digest"),
        stamp("created_at"),
        sa.Column("expires_at", sa.DateTime(True)),
        sa.PrimaryKeyConstraint("id", name="pk_credentials"),
        sa.ForeignKeyConstraint(["user"], ["users.name"], name="fk_credentials_user"),
        sa.UniqueConstraint("digest", name="uq_credentials_digest"),
    )
    op.create_index("ix_credentials_user", "credentials", ["user"])
    op.create_table(
        "login_attempts",
        sa.Column("id", sa.BigInteger(), nullable=False),
        *texts("name", "address"),
        stamp("at"),
        sa.PrimaryKeyConstraint("id", name="pk_login_attempts"),
    )
    op.create_table(
        "annotations",
        *texts("kind", "subject", "note"),
        sa.Column("tags", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.PrimaryKeyConstraint("kind", "subject", name="pk_annotations"),
    )
    op.create_index("ix_annotations_tags", "annotations", ["tags"], postgresql_using="gin")
