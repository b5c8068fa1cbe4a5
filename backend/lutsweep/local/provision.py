"""Installs the tools from conda-forge, once for each user."""

import asyncio
import os
import platform
import shutil
from collections.abc import Collection, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TaskID, TextColumn

from lutsweep.confinement.wasm import BUNDLED_ROUTER, WasmTool
from lutsweep.errors import LutsweepError
from lutsweep.local.folders import locked, require_space
from lutsweep.settings import Settings
from lutsweep.toolchain import BUBBLEWRAP, CONDA_PACKAGES, Toolchain

INSTALLED = "installed"
INSTALL_MB = 1500
DOWNLOAD_TIMEOUT_S = 1800


def provision(settings: Settings, console: Console) -> None:
    toolchain = Toolchain(settings.cache)
    environments = {
        "Yosys, Icarus, PostgreSQL, Redis": (toolchain.prefix, CONDA_PACKAGES),
        "bubblewrap": (toolchain.bubblewrap_prefix, (BUBBLEWRAP,)),
    }
    router = WasmTool(BUNDLED_ROUTER, toolchain.cache)
    if all((prefix / INSTALLED).exists() for prefix, _ in environments.values()) and router.ready:
        return
    if (machine := (platform.system(), platform.machine())) != ("Linux", "x86_64"):
        raise LutsweepError(
            f"The service runs on Linux on x86-64, not on {' '.join(machine)}. "
            "The CLI works anywhere: point it at a server with LUTSWEEP_URL and LUTSWEEP_TOKEN."
        )

    umask = os.umask(0o022)  # under root, PostgreSQL runs these files as another user
    columns = (SpinnerColumn(), TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn())
    try:
        toolchain.cache.mkdir(parents=True, exist_ok=True)
        with locked(toolchain.cache / "lock"), Progress(*columns, console=console) as progress:
            for title, (prefix, packages) in environments.items():
                if not (prefix / INSTALLED).exists():
                    require_space(toolchain.cache, INSTALL_MB, "Installing the tools")
                    task = progress.add_task(f"Installing {title}", total=None)
                    install(packages, settings.conda_channel, prefix, progress, task)
                    (prefix / INSTALLED).touch()
            if not router.ready:
                task = progress.add_task("Compiling nextpnr for this machine", total=1)
                router.prepare(toolchain.environment)
                progress.advance(task)
    finally:
        os.umask(umask)


def install(
    packages: Sequence[str],
    channel: str,
    prefix: Path,
    progress: Progress,
    task: TaskID,
    only: Collection[str] = (),
) -> None:
    """With `only`, the dependencies that it does not name are left out."""
    import rattler  # slow to import, and needed only once

    downloads = prefix.with_name("downloads")

    class Reporter(rattler.InstallerReporter):
        def on_transaction_start(self, total_operations: int) -> None:
            progress.update(task, total=total_operations)

        def on_transaction_operation_complete(self, operation: int) -> None:
            progress.advance(task)

    async def solve_and_install() -> None:
        records = await rattler.solve(
            [channel],
            packages,
            gateway=rattler.Gateway(cache_dir=downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        records = [record for record in records if not only or record.name.normalized in only]
        reporter = Reporter()  # type: ignore[abstract]  # the other callbacks do nothing
        await rattler.install(records, prefix, cache_dir=downloads / "packages", reporter=reporter)

    shutil.rmtree(prefix, ignore_errors=True)  # what an interrupted attempt left
    try:
        asyncio.run(asyncio.wait_for(solve_and_install(), DOWNLOAD_TIMEOUT_S))
    except Exception as error:  # rattler's errors share no base class
        require_space(prefix.parent, 1, "Installing the tools")
        raise LutsweepError(
            f"Could not download the tools from {channel}: {str(error).strip() or 'timed out'}\n"
            "Check the network and any proxy, or name a mirror in LUTSWEEP_CONDA_CHANNEL, "
            "then try again."
        ) from error
    shutil.rmtree(downloads)
