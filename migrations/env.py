"""Run by Alembic, on the connection that lutsweep.db.migrate hands it."""

from alembic import context

from lutsweep.db.tables import Base

context.configure(connection=context.config.attributes["connection"], target_metadata=Base.metadata)
with context.begin_transaction():
    context.run_migrations()
