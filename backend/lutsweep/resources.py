"""Folders that a wheel carries inside the package, and a checkout keeps at its top."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_TOP = _PACKAGE if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parents[1]

HDL = _TOP / "hdl"
MIGRATIONS = _TOP / "migrations"
UI = _PACKAGE / "static"
