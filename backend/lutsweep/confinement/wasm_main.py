"""Runs one YoWASP tool: python wasm_main.py SITE PACKAGE PROGRAM ARGUMENT...

It sees the working directory and its own data. It runs by path, and imports nothing of ours.
"""

import os
import sys

import wasmtime
import yowasp_runtime  # type: ignore[import-untyped]

DATA = "share"


class ReadOnlyData(wasmtime.WasiConfig):
    """YoWASP mounts a tool's data writable, so that one job could change the next one's."""

    def preopen_dir(self, path: str, guest_path: str) -> None:  # type: ignore[override]
        if guest_path == f"/{DATA}":
            read_only = wasmtime.DirPerms.READ_ONLY, wasmtime.FilePerms.READ_ONLY
            super().preopen_dir(path, guest_path, *read_only)
        else:
            super().preopen_dir(path, guest_path)


site, package, program, *arguments = sys.argv[1:]
sys.path.insert(0, site)
os.environ["YOWASP_MOUNT"] = "/=."  # without it, YoWASP mounts the whole host
wasmtime.WasiConfig = ReadOnlyData  # type: ignore[misc]
sys.exit(
    yowasp_runtime.run_wasm(
        package, f"{program}.wasm", resources=[DATA], argv=[f"yowasp-{program}", *arguments]
    )
)
