"""How much of the exhaustive Pareto front `explore` finds, in a share of the CPU time.

python benchmarks/explore.py --help

Each side has a service of its own with an empty data folder, and its time includes the service's.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import typer
from journal import JOURNAL, Entry, once
from local_service import cpu_s, fresh_service
from plain_loop import RING, TOOLCHAIN

from lutsweep import search
from lutsweep.search.hypervolume import Front
from lutsweep.search.surrogate import Array

HERE = Path(__file__).parent
EXAMPLE = HERE.parent / "docs/example"
SPACES = {
    "simon": ([*HERE.glob("simon/*"), RING], ["STEPS=1,2,4", "UNROLL=1..7", "PIPELINED=0,1"]),
    "gcd": ([*HERE.glob("gcd/*"), *EXAMPLE.glob("gcd.*")], ["WIDTH=8..32:6", "STEPS=1..8"]),
}
TARGET = "ecp5-25k-6"
SERVICE_SHARE = 0.15
"""Of the budget, left for the service's own time."""
MARGIN = 1.1


def cold(workers: int, *arguments: str) -> Entry:
    with TemporaryDirectory() as home, fresh_service(Path(home), workers) as (client, service):
        before = cpu_s(service)
        done = subprocess.run(
            [sys.executable, "-m", "lutsweep", *arguments, "-t", TARGET, "--format", "json"],
            env=os.environ | {"LUTSWEEP_HOME": home},
            stdout=subprocess.PIPE,
            timeout=4 * 3600,
            check=True,
        )
        used_s, rows = cpu_s(service) - before, json.loads(done.stdout)
        for row in rows:
            jobs = client.get(f"/results/{row['id']}")["jobs"]
            row["job_cpu_s"] = [job["tool_cpu_s"] for job in jobs]
    return {"rows": rows, "cpu_s": used_s}


def recovered(found: list[Entry], every: list[Entry], *, logarithmic: bool) -> float:
    """The reference point is 10% worse than the worst of the space in each figure."""

    def costs(luts: Array, rates: Array) -> Array:
        figures = np.log([luts, rates]) if logarithmic else np.array([luts, rates])
        return np.asarray(figures.T * [1, -1])

    def figures(rows: list[Entry]) -> tuple[Array, Array]:
        return np.array([r["luts"] for r in rows]), np.array([r["throughput_mbps"] for r in rows])

    luts, rates = figures(every)
    (reference,) = costs(MARGIN * luts.max(keepdims=True), rates.min(keepdims=True) / MARGIN)
    ours, whole = (Front(costs(*figures(rows)), reference).volume for rows in (found, every))
    return ours / whole


def compare(name: str, folder: str, share: float, workers: int, journal: Path) -> str:
    files, values = SPACES[name]
    for file in files:
        shutil.copy(file, folder)
    space = [folder, *(f"--param={value}" for value in values)]
    inputs = [name, values, TOOLCHAIN.versions]
    whole = once(journal, inputs, lambda: cold(workers, "run", *space))
    budget = f"{share * (1 - SERVICE_SHARE) * whole['cpu_s']:.0f}s"
    code = [path.read_text() for path in sorted(Path(search.__file__).parent.glob("*.py"))]
    command = ["explore", *space, "--budget", budget]
    part = once(journal, [inputs, budget, code], lambda: cold(workers, *command))
    linear, logarithmic = (
        recovered(part["rows"], whole["rows"], logarithmic=each) for each in (False, True)
    )
    return (
        f"| {name} | {len(whole['rows'])} | {whole['cpu_s']:.0f} | {len(part['rows'])} "
        f"| {part['cpu_s']:.0f} | {part['cpu_s'] / whole['cpu_s']:.0%} "
        f"| {linear:.1%} | {logarithmic:.1%} |"
    )


def main(share: float = 0.25, workers: int = 1, journal: Path = JOURNAL) -> None:
    print("| Space | Points | CPU s | Routed | CPU s | Share | Hypervolume | On log axes |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name in SPACES:
        with TemporaryDirectory() as folder:
            print(compare(name, folder, share, workers, journal), flush=True)


if __name__ == "__main__":
    typer.run(main)
