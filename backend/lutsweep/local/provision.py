"""Installs the tools from conda-forge, once for each user."""

import asyncio
import os
import platform
import shutil
from collections.abc import Collection, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TaskID, TextColumn

from lutsweep.errors import LutsweepError
from lutsweep.local.folders import locked, require_space
from lutsweep.settings import Settings
from lutsweep.toolchain import CONDA_PACKAGES, ROUTER, ROUTER_VERSION, Toolchain

INSTALL_MB = 1500
DOWNLOAD_TIMEOUT_S = 1800


def provision(settings: Settings, console: Console) -> None:
    toolchain = Toolchain(settings.cache)
    installed = toolchain.prefix / "installed"
    compiled = toolchain.cache / f"compiled-{ROUTER}-{ROUTER_VERSION}"
    if installed.exists() and compiled.exists():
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
            if not installed.exists():
                require_space(toolchain.cache, INSTALL_MB, "Installing the tools")
                task = progress.add_task("Installing Yosys, Icarus, PostgreSQL, Redis", total=None)
                install(CONDA_PACKAGES, settings.conda_channel, toolchain.prefix, progress, task)
                installed.touch()
            if not compiled.exists():
                # YoWASP's cache is not written atomically, so workers must find it complete.
                task = progress.add_task("Compiling nextpnr for this machine", total=1)
                toolchain.banner(ROUTER)
                compiled.touch()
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
