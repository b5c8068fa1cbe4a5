"""Puts the UI, the cores and the migrations into the wheel."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NPM_TIMEOUT_S = 900


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # the checkout's own folders serve, and make builds the UI
        root = Path(self.root)
        self._build_ui(root / "frontend")
        for folder in ("hdl", "migrations"):
            build_data["force_include"][str(root / folder)] = f"lutsweep/{folder}"

    def _build_ui(self, frontend: Path) -> None:
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building lutsweep's UI needs Node.js 20.19 or later, with npm.")
        if not (frontend / "node_modules").is_dir():
            subprocess.run([npm, "ci"], cwd=frontend, check=True, timeout=NPM_TIMEOUT_S)
        subprocess.run([npm, "run", "build"], cwd=frontend, check=True, timeout=NPM_TIMEOUT_S)
