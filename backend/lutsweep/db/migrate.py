"""Brings the schema up to date, and refuses one that this version does not know."""

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from lutsweep import resources
from lutsweep.errors import LutsweepError

UPKEEP_LOCK = 0x6C757475
"""Held alone by whatever changes the schema or deletes stored files, and shared by backups."""


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resources.MIGRATIONS).replace("%", "%%"))
    return config


def known_schemas() -> list[str]:
    """Newest first."""
    scripts = ScriptDirectory.from_config(alembic_config())
    return [script.revision for script in scripts.walk_revisions()]


def schema_of(connection: Connection) -> str | None:
    """None for an empty database. One from a newer lutsweep is an error."""
    schema, known = MigrationContext.configure(connection).get_current_revision(), known_schemas()
    if schema not in (None, *known):
        raise LutsweepError(
            f"This database was last used by a newer lutsweep: its schema is {schema}, and this "
            f"version knows up to {known[0]}. Nothing was changed. Upgrade lutsweep to open it."
        )
    return schema


def require_current(connection: Connection) -> None:
    if (schema := schema_of(connection)) != (newest := known_schemas()[0]):
        raise LutsweepError(
            f"This database's schema is {schema or 'empty'}, and this version needs {newest}. "
            "Run the migrations first."
        )


def upgrade(connection: Connection) -> None:
    """All in the caller's transaction, so a failure or a kill leaves the database as it was."""
    if schema_of(connection) != known_schemas()[0]:
        connection.execute(select(func.pg_advisory_xact_lock(UPKEEP_LOCK)))
        command.upgrade(alembic_config(connection), "head")
