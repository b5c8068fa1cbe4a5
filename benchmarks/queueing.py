"""How fast a sweep is accepted and jobs pass through the queue, and whether users take turns.

Run it on an otherwise idle machine: python benchmarks/queueing.py
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from deployment import Deployment
from noop_tools import TARGETS

SEEDS = 10
SMALL_BACKLOG = 500
TIMED_JOBS = 300
POINTS = 10_000
BEHIND = 5_000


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
        f"{spent['wall']:.2f} s. CPU: API {spent['api']:.2f} s, PostgreSQL {spent['postgres']:.2f} s"
    )
    cancel(team, sweep)


def count(team: Deployment, state: str) -> int:
    routes = "SELECT count(*) FROM jobs WHERE stage = 'route' AND state = %s"
    return int(team.sql(routes, state)[0][0])


def fill(team: Deployment, hold: Path, first_width: int, variants: int, seeds: int) -> Any:
    """A backlog of routes. Syntheses go first, so all have ended once the routers hang."""
    hold.touch()
    widths = f"{first_width}..{first_width + variants - 1}"
    sweep = team.post("/sweeps", json=counters(widths, TARGETS, seeds=seeds))
    routes = variants * len(TARGETS) * seeds
    team.until(lambda: team.get(f"/sweeps/{sweep['id']}")["jobs"]["total"] == variants + routes)
    return sweep


def drain(team: Deployment, hold: Path) -> float:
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
    return jobs / spent["wall"]


def main(slots: int = 4) -> None:
    raise NotImplementedError
