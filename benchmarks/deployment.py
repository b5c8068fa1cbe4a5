"""A team deployment on one machine, from the commands that docker-compose.yml runs."""

import os
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import httpx
import psutil
import psycopg

from lutsweep.local.children import LOOPBACK, free_port
from lutsweep.local.postgres import OWN_FOLDER
from lutsweep.process_group import ProcessGroup
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain

LUTSWEEP = (sys.executable, "-m", "lutsweep")
TOOLCHAIN = Toolchain(Settings().cache)
PATIENCE_S = 150
NOBODY = 65534

T = TypeVar("T")


class Part:
    """One long-running process, with its log."""

    def __init__(self, command: Sequence[str], log: Path, **options: Any) -> None:
        self.log, self._command, self._options = log, command, options
        self.start()

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.group = ProcessGroup(self._command, stdout=log, stderr=log, **self._options)

    def family(self) -> list[psutil.Process]:
        with suppress(psutil.NoSuchProcess):
            if self.group.process.poll() is None:
                leader = psutil.Process(self.group.process.pid)
                return [leader, *leader.children(recursive=True)]
        return []

    def cpu_s(self) -> float:
        """With that of the children that have ended."""
        total = 0.0
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
        return total


class Deployment:
    """PostgreSQL, Redis and the API on `host`, and the workers that are added."""

    def __init__(self, folder: Path, logs: Path, host: str = LOOPBACK, **settings: object) -> None:
        self.folder, self._logs, self._host = folder, logs, host
        self.parts: dict[str, Part] = {}
        self._ports = {name: str(free_port()) for name in ("postgres", "redis", "api")}
        self._secret = secrets.token_hex(16)
        at = {name: f"{host}:{port}" for name, port in self._ports.items()}
        self.url = f"http://{at['api']}"
        self.database_url = f"postgresql://lutsweep:{self._secret}@{at['postgres']}/postgres"
        self.settings = {
            "database_url": self.database_url,
            "broker_url": f"redis://:{self._secret}@{at['redis']}/0",
            "artifact_folder": folder / "artifacts",
            "token": self._secret,
            "cache": TOOLCHAIN.cache,
            **settings,
        }
        self.api = httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers={"Authorization": f"Bearer {self._secret}"},
            timeout=PATIENCE_S,
            trust_env=False,
        )

    def __enter__(self) -> Self:
        with ExitStack() as on_failure:
            on_failure.push(self)
            self._start_servers()
            self.run("migrate").check_returncode()
            serve = ["serve", "--host", self._host, "--port", self._ports["api"]]
            self._add("api", [*LUTSWEEP, *serve], env=self.environment("api"))
            self.until(self.is_ready)
            on_failure.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.api.close()
        for part in reversed(self.parts.values()):
            part.group.stop()

    def environment(self, name: str, **settings: object) -> dict[str, str]:
        chosen = {**self.settings, "home": self.folder / name, **settings}
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("LUTSWEEP_", "AWS_"))}
        own = {f"LUTSWEEP_{key.upper()}": str(value) for key, value in chosen.items()}
        return inherited | own | {"AWS_EC2_METADATA_DISABLED": "true", "no_proxy": self._host}

    def run(self, *arguments: str, **settings: object) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(
            [*LUTSWEEP, *arguments],
            env=self.environment("command", **settings),
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
        )

    def add_worker(
        self, name: str, jobs: int, within: Sequence[str] = (), **settings: object
    ) -> Part:
        command = [*within, *LUTSWEEP, "worker", "--jobs", str(jobs), "--name", name]
        return self._add(name, command, env=self.environment(name, **settings))

    def until(self, condition: Callable[[], T | None]) -> T:
        """Meanwhile it restarts what has ended, as a container engine would."""
        deadline = time.monotonic() + PATIENCE_S
        while True:
            for part in self.parts.values():
                if part.group.process.poll() is not None:
                    part.group.stop()
                    part.start()
            with suppress(httpx.HTTPError, psycopg.OperationalError):
                if result := condition():
                    return result
            if time.monotonic() > deadline:
                raise TimeoutError(f"The wait was in vain. See the logs in {self._logs}.")
            time.sleep(0.25)

    def is_ready(self) -> bool:
        return self.api.get(f"{self.url}/readyz").is_success

    def get(self, path: str, **query: Any) -> Any:
        return self.api.get(path, params=query).raise_for_status().json()

    def post(self, path: str, **options: Any) -> Any:
        return self.api.post(path, **options).raise_for_status().json()

    def sql(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with psycopg.connect(self.database_url, connect_timeout=5) as connection:
            cursor = connection.execute(query, values or None)
            return cursor.fetchall() if cursor.description else []

    def _add(self, name: str, command: Sequence[str], **options: Any) -> Part:
        self.parts[name] = Part(command, self._logs / f"{name}.log", **options)
        return self.parts[name]

    def _start_servers(self) -> None:
        (data := self.folder / "postgres").mkdir(mode=0o700, parents=True)
        options: dict[str, Any] = {"cwd": data}
        if os.geteuid() == 0:
            os.chown(data, NOBODY, NOBODY)
            options |= {"user": NOBODY, "group": NOBODY}
        initdb = [TOOLCHAIN.server("initdb"), "-D", OWN_FOLDER, "-U", "lutsweep", "--no-sync"]
        initdb += ["--encoding", "UTF8", "--locale", "C", "--auth", "trust"]
        subprocess.run(initdb, capture_output=True, timeout=PATIENCE_S, check=True, **options)
        subprocess.run(
            [TOOLCHAIN.server("postgres"), "--single", "-D", OWN_FOLDER, "postgres"],
            input=f"ALTER ROLE lutsweep PASSWORD '{self._secret}'".encode(),
            capture_output=True,
            timeout=PATIENCE_S,
            check=True,
            **options,
        )
        (data / "pg_hba.conf").write_text("host all all all scram-sha-256\n")
        postgres = [TOOLCHAIN.server("postgres"), "-D", OWN_FOLDER, "-k", "", "--jit=off"]
        postgres += ["-h", self._host, "-p", self._ports["postgres"]]
        self._add("postgres", postgres, stop_signal=signal.SIGINT, **options)
        redis = [TOOLCHAIN.server("redis-server"), "--save", "", "--requirepass", self._secret]
        redis += ["--bind", self._host, "--port", self._ports["redis"]]
        self._add("redis", redis, cwd=self._logs)
        self.until(lambda: self.sql("SELECT 1"))
