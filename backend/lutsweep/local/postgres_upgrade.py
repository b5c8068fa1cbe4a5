"""Carries the local database over to a new major version of PostgreSQL, which cannot open it."""

import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from rich.console import Console
from rich.progress import Progress

from lutsweep.errors import LutsweepError
from lutsweep.local import postgres
from lutsweep.local.folders import require_space
from lutsweep.local.home import Home
from lutsweep.local.provision import INSTALL_MB, install
from lutsweep.settings import Settings
from lutsweep.toolchain import CONDA_PACKAGES, Toolchain

PINNED = next(p for p in CONDA_PACKAGES if p.startswith("postgresql="))
MAJOR = int(PINNED.removeprefix("postgresql=").partition(".")[0])


def upgrade_data_folder(settings: Settings, home: Home, console: Console) -> None:
    """For the holder of the service's lock. Stopped at any point, it goes on at the next call."""
    data, finished = home.folder / postgres.DATA, home.folder / "postgres.upgraded"
    if data.exists() and (major := _major_of(data)) != MAJOR:
        if major > MAJOR:
            raise LutsweepError(
                f"This data folder was last used by a newer lutsweep: it has PostgreSQL {major}, "
                f"and this version {MAJOR}. Nothing was changed. Upgrade lutsweep to open it."
            )
        kept = home.folder / f"postgres-{major}"
        if kept.exists():
            raise LutsweepError(f"{kept} is left from an earlier upgrade. Move it away first.")
        console.print(f"Upgrading the database from PostgreSQL {major} to {MAJOR}.")
        # A copy that is there already may be behind, if the old version has been used since.
        shutil.rmtree(finished, ignore_errors=True)
        with ExitStack() as stack:
            old_server = _install_server(major, settings, console, stack)
            _copy(data, old_server, finished, home, Toolchain.of(settings))
        data.rename(kept)
        console.print(f"The old database is kept in {kept}. Delete it once all is well.")
    if finished.exists() and not data.exists():
        finished.rename(data)


def _major_of(data: Path) -> int:
    return int((data / "PG_VERSION").read_text())


def _install_server(major: int, settings: Settings, console: Console, until: ExitStack) -> Path:
    require_space(settings.cache, INSTALL_MB, f"Installing PostgreSQL {major}")
    folder = Path(until.enter_context(TemporaryDirectory(dir=settings.cache, prefix="upgrade-")))
    with Progress(console=console, transient=True) as progress:
        task = progress.add_task(f"Installing PostgreSQL {major}", total=None)
        install([f"postgresql={major}"], settings.conda_channel, folder / "old", progress, task)
    # Under root, the server runs as another user.
    subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
    return folder / "old/bin/postgres"


def _copy(data: Path, old_server: Path, finished: Path, home: Home, toolchain: Toolchain) -> None:
    """By dump and restore. pg_upgrade needs both folders within reach of the server's user."""
    megabytes = sum(file.stat().st_size for file in data.rglob("*")) // 2**20
    require_space(home.folder, 2 * megabytes, "Upgrading the database")
    staged = home.folder / "postgres.upgrading"
    shutil.rmtree(staged, ignore_errors=True)
    postgres.create(staged, toolchain)
    with ExitStack() as servers:

        def start(program: str, folder: Path) -> str:
            server, url = postgres.start_server([program], folder, home.logs, toolchain)
            servers.callback(server.stop)
            server.wait_until(lambda: postgres.answers(url, toolchain))
            return url

        old, new = start(str(old_server), data), start(toolchain.server("postgres"), staged)
        dump = str(staged / "dump")
        _run(toolchain, old, "pg_dump", "--format=custom", f"--file={dump}")
        _run(toolchain, new, "pg_restore", "--single-transaction", dump)
        _run(toolchain, new, "vacuumdb", "--analyze-only")
        Path(dump).unlink()
    staged.rename(finished)


def _run(toolchain: Toolchain, url: str, tool: str, *arguments: str) -> None:
    server = urlsplit(url)
    command = [toolchain.server(tool), f"--host={server.hostname}", f"--port={server.port}"]
    command += [f"--username={postgres.USER}", "--dbname=postgres", *arguments]
    # Other users can read a command line, but not an environment.
    environment = toolchain.environment | {"PGPASSWORD": server.password or ""}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise LutsweepError(f"The database was not upgraded, and is as it was: {done.stderr}")
