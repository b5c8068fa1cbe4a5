"""Readies the local database before any worker starts: python -m lutsweep.local.prepare"""

import sys

from lutsweep.db import migrate, queue
from lutsweep.db.connection import connect
from lutsweep.errors import LutsweepError
from lutsweep.settings import Settings

try:
    with connect(Settings().database_url.get_secret_value()).begin() as connection:
        migrate.upgrade(connection)
        queue.dismiss(connection)
except LutsweepError as error:
    sys.exit(str(error))
