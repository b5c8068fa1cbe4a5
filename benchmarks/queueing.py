"""How fast a sweep is accepted and jobs pass through the queue, and whether users take turns.

Run it on an otherwise idle machine: python benchmarks/queueing.py
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import noop_tools
import typer
from deployment import TOOLCHAIN, Deployment
from noop_tools import TARGETS

SEEDS = 70
TIMED_JOBS = 400
BUSY_SLOTS = 24
BUSY_S = 10
FAMILIES = ["ecp5-25k-6", "ice40-hx8k", "xc6s", "xc6v", "xc7"]


@contextmanager
def measured(team: Deployment) -> Iterator[dict[str, float]]:
    """Gives wall time, and the CPU time of each part, once the block has ended."""

    def clocks() -> dict[str, float]:
        return {name: part.cpu_s() for name, part in team.parts.items()}

    spent: dict[str, float] = {}
    before, start = clocks(), time.perf_counter()
    yield spent
    spent["wall"] = time.perf_counter() - start
    spent |= {name: now - before[name] for name, now in clocks().items()}


def counters(widths: str, targets: list[str], **more: Any) -> dict[str, Any]:
    cores = [{"core": "counter", "params": {"WIDTH": widths}}]
    return {"cores": cores, "targets": targets, "strategies": ["plain"], **more}


def cancel(team: Deployment, *sweeps: Any) -> None:
    for sweep in sweeps:
        team.post(f"/sweeps/{sweep['id']}/cancel")


def accept(team: Deployment, title: str, request: dict[str, Any]) -> None:
    with measured(team) as spent:
        sweep = team.post("/sweeps", json=request)
    print(
        f"Accepted {sweep['rows']['total']:,} points ({title}; {sweep['jobs']['total']:,} jobs) in "
        f"{spent['wall']:.2f} s. CPU: API {spent['api']:.2f} s, "
        f"PostgreSQL {spent['postgres']:.2f} s"
    )
    cancel(team, sweep)


def count(team: Deployment, state: str) -> int:
    routes = "SELECT count(*) FROM jobs WHERE stage = 'route' AND state = %s"
    return int(team.sql(routes, state)[0][0])


def fill(team: Deployment, hold: Path, first_width: int, variants: int) -> Any:
    """A backlog of routes. Syntheses go first, so all have ended once the routers hang."""
    hold.touch()
    widths = f"{first_width}..{first_width + variants - 1}"
    sweep = team.post("/sweeps", json=counters(widths, TARGETS, seeds=SEEDS))
    routes = variants * len(TARGETS) * SEEDS
    team.until(lambda: team.get(f"/sweeps/{sweep['id']}")["jobs"]["total"] == variants + routes)
    return sweep


def drain(team: Deployment, hold: Path) -> None:
    backlog, done = count(team, "queued"), count(team, "done")
    with measured(team) as spent:
        hold.unlink()
        while (jobs := count(team, "done") - done) < TIMED_JOBS:
            time.sleep(1)
        hold.touch()
    each = {name: 1000 * seconds / jobs for name, seconds in spent.items()}
    print(
        f"With {backlog:,} queued: {jobs / spent['wall']:.1f} jobs a second. CPU a job: PostgreSQL "
        f"{each['postgres']:.1f} ms, worker and tool {each['worker']:.1f} ms"
    )


def take_turn(team: Deployment, hold: Path, slots: int, request: dict[str, Any]) -> None:
    """The request must need only a route, because a synthesis would go first for anybody."""
    other = {"name": "other", "password": os.urandom(12).hex()}
    team.post("/users", json={**other, "role": "member"})
    session = team.api.post("/session", json=other).raise_for_status()
    as_other = {
        "Authorization": "",
        "Cookie": session.headers["set-cookie"].partition(";")[0],
        "X-CSRF-Token": session.json()["csrf_token"],
    }
    team.until(lambda: count(team, "running") == slots)
    backlog, ((asked_at,),) = count(team, "queued"), team.sql("SELECT now()")
    sweep = team.post("/sweeps", json=request, headers=as_other)
    hold.unlink()
    team.until(lambda: team.get(f"/sweeps/{sweep['id']}")["state"] == "finished")
    hold.touch()
    since = """SELECT owner, stage FROM assignments JOIN jobs ON key = job_key
        WHERE assigned_at > %s ORDER BY assigned_at"""
    place = team.sql(since, asked_at).index(("other", "route")) + 1
    print(f"Behind {backlog:,} jobs, another user's job took free slot number {place}")


def keep_busy(team: Deployment, slots: int) -> None:
    """What long jobs cost the database meanwhile: their leases, and their growing logs."""
    team.add_worker("second", BUSY_SLOTS - slots)
    team.until(lambda: count(team, "running") == BUSY_SLOTS)
    time.sleep(3)  # until each slot has opened its connections
    with measured(team) as spent:
        time.sleep(BUSY_S)
    clients = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"
    print(
        f"{BUSY_SLOTS} busy slots: {team.sql(clients)[0][0]} connections. PostgreSQL's CPU: "
        f"{1000 * spent['postgres'] / spent['wall'] / BUSY_SLOTS:.1f} ms a slot a second"
    )


@contextmanager
def deployed() -> Iterator[tuple[Deployment, Path]]:
    """With the file that holds the routers."""
    with TemporaryDirectory() as name:
        tools = noop_tools.install(Path(name, "tools"), TOOLCHAIN)
        with Deployment(Path(name, "data"), Path(name), eda_bin=tools) as team:
            team.post("/cores", files={"files": ("counter.v", noop_tools.COUNTER)})
            yield team, tools / noop_tools.HOLD


def main(slots: int = 4) -> None:
    print(f"{len(os.sched_getaffinity(0))} CPUs, load {os.getloadavg()[0]:.2f}")
    with deployed() as (team, _):
        for widths in ("1001..2000", "2001..3000", "3001..4000"):
            accept(team, "ten devices", counters(widths, [*TARGETS, "xc7"]))
        apart = counters("4001..5000", FAMILIES, strategies=["plain", "auto"])
        accept(team, "no job shared", apart)
    with deployed() as (team, hold):
        team.add_worker("worker", slots)
        synthesised = team.post("/sweeps", json=counters("7", TARGETS[:1], seeds=1))
        team.until(lambda: team.get(f"/sweeps/{synthesised['id']}")["state"] == "finished")
        small = fill(team, hold, first_width=8, variants=1)
        drain(team, hold)
        cancel(team, small)
        fill(team, hold, first_width=9, variants=10)
        drain(team, hold)
        take_turn(team, hold, slots, counters("7", TARGETS[1:2], seeds=1))
        keep_busy(team, slots)


if __name__ == "__main__":
    typer.run(main)
