from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection

from lutsweep import resources
from lutsweep.errors import LutsweepError


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resources.MIGRATIONS).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> None:
    try:
        command.upgrade(alembic_config(connection), "head")
    except CommandError as error:
        raise LutsweepError(
            f"This database was last used by a newer lutsweep; upgrade to open it. ({error})"
        ) from error
