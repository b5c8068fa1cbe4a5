"""Breaks a team deployment in mid-sweep, again and again, and then checks what it recorded.

python benchmarks/fault_run.py --help
"""

import os
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import noop_tools
import psutil
import redis
import typer
from deployment import TOOLCHAIN, Deployment
from noop_tools import TARGETS

from lutsweep.domain.jobs import TRANSIENT_CAUSES

DISK_MB = 600
CAN_MOUNT = os.geteuid() == 0

# The run's own witness: every outcome that was ever written, even if it was later replaced.
AUDIT = """
    CREATE TABLE audit (key text, stage text, attempt bigint, was text, state text, cause text);
    CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO audit VALUES (NEW.key, NEW.stage, NEW.attempt, OLD.state, NEW.state, NEW.cause);
        RETURN NULL;
    END $$;
    CREATE TRIGGER audit AFTER UPDATE ON jobs FOR EACH ROW
    WHEN (NEW.state IN ('done', 'failed') OR OLD.state = 'done') EXECUTE FUNCTION audit();
"""


@dataclass(frozen=True)
class Findings:
    jobs: int
    faults: Counter[str]
    jobs_run_again: int
    failures: Counter[str]
    """Those that were recorded on the way, by cause."""
    problems: list[str]


class FaultRun:
    """Each fault strikes a sweep of its own, while a router of that sweep is running."""

    def __init__(self, team: Deployment, tools: Path, random: Random, seeds: int) -> None:
        self._team, self._random, self._seeds = team, random, seeds
        self._hold = tools / noop_tools.HOLD
        self._workers = [name for name in team.parts if name.startswith("worker")]
        self._sweeps: list[int] = []
        self.orphans: list[psutil.Process] = []
        self.faults: dict[str, Callable[[], None]] = {
            "kill -9 of a worker": self._kill_worker,
            "kill -9 of the API": lambda: self._kill("api"),
            "kill -9 of the whole stack": lambda: self._kill(*team.parts),
            "Redis wiped": self._wipe_redis,
            "PostgreSQL restarted": lambda: self._kill("postgres"),
            "a hung tool": lambda: self._await_failure("timeout"),
            "a damaged artifact": self._damage_netlist,
        }
        if CAN_MOUNT:
            self.faults["a full disk"] = self._fill_disk

    def strike(self, fault: str) -> None:
        team, (variant, target) = self._team, divmod(len(self._sweeps), len(TARGETS))
        request = {
            "cores": [{"core": "counter", "params": {"WIDTH": 8 + variant}}],
            "targets": [TARGETS[target]],
            "strategies": ["plain"],
            "seeds": self._seeds,
        }
        self._hold.touch()
        self._sweeps.append(team.until(lambda: team.post("/sweeps", json=request)["id"]))
        team.until(self._is_routing)
        # Some faults fall at a random moment among claims and finishes, and not on a waiting tool.
        if fault.startswith(("kill", "Redis", "PostgreSQL")) and self._random.random() < 0.5:
            self._hold.unlink()
            time.sleep(self._random.uniform(0.1, 0.1 + self._seeds / 100))
        self.faults[fault]()
        self._hold.unlink(missing_ok=True)
        team.until(lambda: not team.get("/workers")["totals"]["queued"])

    def settle(self, sweeps: list[int] | None = None) -> None:
        """Asks again, as a user would, for whatever gave no result."""
        for sweep in sweeps or self._sweeps:
            self._team.until(lambda sweep=sweep: self._retry(sweep)["state"] == "finished")  # type: ignore[misc]

    def wrong_rows(self) -> Iterator[str]:
        expected = [noop_tools.BASE_MHZ + seed + 1 for seed in range(self._seeds)]
        for sweep in self._sweeps:
            rows = self._team.get("/results", sweep=sweep)["items"]
            if [(row["status"], row["seed_fmax_mhz"]) for row in rows] != [("ok", expected)]:
                yield f"sweep {sweep} has the rows {rows}"

    def _retry(self, sweep: int) -> Any:
        return self._team.post(f"/sweeps/{sweep}/retry")

    def _is_routing(self) -> bool:
        self._retry(self._sweeps[-1])
        running = self._team.get(f"/sweeps/{self._sweeps[-1]}/activity")["running"]
        return any(job["stage"] == "route" for job in running)

    def _kill(self, *names: str) -> None:
        """Only the leaders. What they had started must end by itself."""
        families = [self._team.parts[name].family() for name in names]
        for family in filter(None, families):
            family[0].kill()
        self._expect_to_end([child for family in families for child in family[1:]])

    def _kill_worker(self) -> None:
        name = self._random.choice(self._workers)
        family = self._team.parts[name].family()
        if family and (pool := family[0].children()) and self._random.random() < 0.5:
            for process in pool:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self._expect_to_end(family[1:])
        else:
            self._kill(name)

    def _expect_to_end(self, processes: list[psutil.Process]) -> None:
        self.orphans += still_running(lambda: processes)

    def _wipe_redis(self) -> None:
        with redis.Redis.from_url(str(self._team.settings["broker_url"])) as server:
            self._team.until(server.flushall)

    def _await_failure(self, cause: str) -> None:
        count = "SELECT count(*) FROM audit WHERE cause = %s"
        before = self._team.until(lambda: self._team.sql(count, cause))

        def failed() -> bool:
            self._retry(self._sweeps[-1])
            return self._team.sql(count, cause) > before

        self._team.until(failed)

    def _damage_netlist(self) -> None:
        active = "SELECT spec->>'netlist' FROM jobs WHERE stage = 'route' AND state = 'queued'"
        digest = self._team.until(lambda: self._team.sql(active))[0][0]
        (path,) = self._team.folder.glob(f"artifacts/*/{digest}.gz")
        content = path.read_bytes()
        path.write_bytes(content[: self._random.randrange(len(content))])
        self._hold.unlink()
        self.settle()

    def _fill_disk(self) -> None:
        """Under PostgreSQL, the artifacts and the jobs' folders alike."""
        filler = self._team.folder / "filler"
        with filler.open("wb", buffering=0) as file, suppress(OSError):
            while True:
                file.write(bytes(2**20))
        self._hold.unlink()
        time.sleep(self._random.uniform(1, 3))
        filler.unlink()


def still_running(find: Callable[[], list[psutil.Process]]) -> list[psutil.Process]:
    def runs(process: psutil.Process) -> bool:
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    deadline = time.monotonic() + 30
    while (left := list(filter(runs, find()))) and time.monotonic() < deadline:
        time.sleep(0.1)
    return left


def _working_in(folder: Path) -> list[psutil.Process]:
    """Tools have their job's folder as HOME, and the service's processes a data folder."""
    return [
        process
        for process in psutil.process_iter(["environ"])
        for name in ("HOME", "LUTSWEEP_HOME")
        if (process.info["environ"] or {}).get(name, "").startswith(f"{folder}/")
    ]


@contextmanager
def _small_disk(folder: Path) -> Iterator[Path]:
    folder.mkdir()
    if CAN_MOUNT:
        subprocess.run(
            ["mount", "-t", "tmpfs", "-o", f"size={DISK_MB}m", "none", folder], check=True
        )
    try:
        yield folder
    finally:
        if CAN_MOUNT:
            subprocess.run(["umount", "--lazy", folder], check=True)


def _wrong_records(team: Deployment) -> Iterator[str]:
    checks = {
        "not done": "SELECT key FROM jobs WHERE state <> 'done'",
        "still in a line": "SELECT job_key FROM queue_entries",
        "written by one attempt twice, or not from a running job": """
            SELECT key FROM audit WHERE state IN ('done', 'failed')
            GROUP BY key, attempt HAVING count(*) > 1 OR bool_or(was <> 'running')""",
        # A synthesis is taken back when its netlist is lost. Nothing else ever is.
        "not recorded exactly once": """
            SELECT key FROM jobs LEFT JOIN audit USING (key, stage) GROUP BY key
            HAVING count(*) FILTER (WHERE audit.state = 'done')
                <> 1 + count(*) FILTER (WHERE was = 'done' AND stage = 'synthesise')""",
    }
    for problem, query in checks.items():
        yield from (f"job {key} is {problem}" for (key,) in team.sql(query))


def fault_run(folder: Path, seed: int, rounds: int, seeds: int, workers: int) -> Findings:
    """Every kind of fault `rounds` times, in a random order."""
    random, tools = Random(seed), noop_tools.install(folder / "tools", TOOLCHAIN)
    settings: dict[str, Any] = {"eda_bin": tools, "lease_s": 3, "route_timeout_s": 4}
    with _small_disk(folder / "disk") as disk, Deployment(disk, folder, **settings) as team:
        team.sql(AUDIT)
        for number in range(workers):
            team.add_worker(f"worker-{number}", jobs=2)
        team.post("/cores", files={"files": ("counter.v", noop_tools.COUNTER)})
        run = FaultRun(team, tools, random, seeds)
        faults = random.sample([*run.faults] * rounds, rounds * len(run.faults))
        for number, fault in enumerate(faults, start=1):
            print(f"{number} of {len(faults)}: {fault}", flush=True)
            run.strike(fault)
        run.settle()

        problems = [*run.wrong_rows(), *_wrong_records(team)]
        failures = Counter(c for (c,) in team.sql("SELECT cause FROM audit WHERE state = 'failed'"))
        problems += [f"{c} was blamed on a design" for c in failures if c not in TRANSIENT_CAUSES]
        ((jobs, again),) = team.sql(
            "SELECT count(*), count(*) FILTER (WHERE attempt > 1) FROM jobs"
        )
    left = [*run.orphans, *still_running(lambda: _working_in(disk))]
    problems += [f"{process} was left" for process in left]
    return Findings(jobs, Counter(faults), again, failures, problems)


def main(seed: int = 1, rounds: int = 7, seeds: int = 36, workers: int = 2) -> None:
    """A round is each kind of fault once, and each fault has a sweep of SEEDS routes."""
    with TemporaryDirectory() as folder:
        found = fault_run(Path(folder), seed, rounds, seeds, workers)
    print(f"{found.jobs:,} jobs and {found.faults.total()} faults: {dict(found.faults)}")
    print(f"{found.jobs_run_again} jobs ran again. Failures on the way: {dict(found.failures)}")
    print("\n".join(found.problems) or "Each job was recorded once, and no process is left.")
    raise typer.Exit(bool(found.problems))


if __name__ == "__main__":
    typer.run(main)
