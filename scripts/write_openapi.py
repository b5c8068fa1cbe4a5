"""Writes the API's schema, from which the UI's client types are generated."""

import json
import sys
from pathlib import Path

from lutsweep.api.app import create_app

Path(sys.argv[1]).write_text(json.dumps(create_app().openapi()))
