"""The private PostgreSQL."""

import os
import pwd
import shutil
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lutsweep.errors import LutsweepError
from lutsweep.local.children import LOOPBACK, Child, free_port
from lutsweep.local.folders import secret
from lutsweep.toolchain import Toolchain

USER = "lutsweep"
DATA = "postgres"
# Under root, the server runs as a user who may not be able to walk down to its folder. It can
# still reach the folder as its working directory, which is entered before privileges are dropped.
OWN_FOLDER = "/proc/self/cwd"


def start_postgres(home: Path, logs: Path, toolchain: Toolchain) -> tuple[Child, str]:
    """Returns the server and its URL. It may take a moment to answer: see `answers`."""
    data = home / DATA
    if not data.exists():
        create(data, toolchain)
    tuning = (
        "--max_connections=500",
        "--io_method=sync",  # these two spare four idle processes
        "--max_logical_replication_workers=0",
        "--jit=off",  # compiling costs more than any query here takes
    )
    return start_server([toolchain.server("postgres"), *tuning], data, logs, toolchain)


def start_server(
    program: Sequence[str], data: Path, logs: Path, toolchain: Toolchain
) -> tuple[Child, str]:
    """For any major version, and any cluster in the data folder."""
    port = free_port()
    command = [*program, "-D", OWN_FOLDER, f"--listen_addresses={LOOPBACK}", f"--port={port}"]
    command.append("--unix_socket_directories=")  # their paths are limited to 107 bytes
    server = Child("PostgreSQL", command, logs, signal.SIGINT, **_run_in(data, toolchain))
    return server, _url(data, port)


def running_url(home: Path) -> str:
    """Of the server that another process has started."""
    port = (home / DATA / "postmaster.pid").read_text().splitlines()[3]
    return _url(home / DATA, int(port))


def _url(data: Path, port: int) -> str:
    return f"postgresql+psycopg://{USER}:{_password(data)}@{LOOPBACK}:{port}/postgres"


def _password(data: Path) -> str:
    return secret(data.with_name("postgres-password"))


def answers(url: str, toolchain: Toolchain) -> bool:
    probe = [
        toolchain.server("pg_isready"),
        "--quiet",
        "--dbname",
        f"postgresql://{url.split('@')[1]}",
    ]
    return (
        subprocess.run(
            [*probe, "--username", USER], env=toolchain.environment, timeout=30
        ).returncode
        == 0
    )


def _run_in(data: Path, toolchain: Toolchain) -> dict[str, Any]:
    options: dict[str, Any] = {"cwd": data, "env": toolchain.environment}
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        if data.stat().st_uid != nobody.pw_uid:  # new, or copied here by root
            for path in [*data.rglob("*"), data]:
                os.lchown(path, nobody.pw_uid, nobody.pw_gid)
        options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    return options


def create(data: Path, toolchain: Toolchain) -> None:
    """Built aside and then renamed, so that an interrupted attempt leaves no half database."""
    staged = data.with_name("postgres.new")
    shutil.rmtree(staged, ignore_errors=True)
    staged.mkdir(mode=0o700)
    options = _run_in(staged, toolchain)
    with os.fdopen(os.memfd_create("password"), "w") as password_file:
        print(_password(data), file=password_file, flush=True)
        try:
            subprocess.run(
                [
                    *(toolchain.server("initdb"), "-D", OWN_FOLDER, "--username", USER),
                    *("--auth", "scram-sha-256", "--pwfile", "/dev/stdin"),
                    *("--encoding", "UTF8", "--locale", "C"),
                ],
                stdin=password_file,
                capture_output=True,
                text=True,
                timeout=300,
                check=True,
                **options,
            )
        except subprocess.CalledProcessError as error:
            raise LutsweepError(f"Could not create the database: {error.stderr.strip()}") from error
        except PermissionError as error:
            raise LutsweepError(
                f"PostgreSQL cannot run from {toolchain.prefix}. Under root it runs as the user "
                "nobody, so set LUTSWEEP_CACHE to a folder that every user can reach."
            ) from error
    staged.rename(data)
