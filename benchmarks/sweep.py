"""Times a cold sweep through the service against a plain loop, and what the service itself costs.

python benchmarks/sweep.py --help

Both sides are timed in CPU seconds, so that a run can be stopped, resumed and left in the
background. On N cores, each side takes about an Nth of that.
"""

import os
import time
from enum import StrEnum
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from journal import JOURNAL, Entry, once
from local_service import cpu_s, fresh_service, memory
from plain_loop import SETTINGS, TOOLCHAIN, plain

from lutsweep import catalog
from lutsweep.catalog.targets import strategies
from lutsweep.client import Json
from lutsweep.domain.cores import Variant


class Suite(StrEnum):
    SUGIER = "sugier"
    HELD_OUT = "held-out"


SELECTIONS: dict[Suite, list[Json]] = {
    Suite.SUGIER: [{"core": name, "preset": "paper"} for name in ("aes128", "salsa20", "keccak-f")],
    # No setting of a strategy was chosen with these in view.
    Suite.HELD_OUT: [{"core": "chacha", "params": {"arch": ["x2", "ppl2"]}}],
}


def cold_sweep(request: Json, cores: int, export: Path) -> Entry:
    with TemporaryDirectory() as home, fresh_service(Path(home), cores) as (client, service):
        idle, before, started = memory(service), cpu_s(service), time.monotonic()
        rows = client.run(request)
        used_s, wall_s = cpu_s(service) - before, time.monotonic() - started
        started = time.monotonic()
        client.run(request)
        repeat_s = time.monotonic() - started
        assert all(row["status"] == "ok" for row in rows), rows
        jobs = [client.get(f"/results/{row['id']}")["jobs"] for row in rows]
        export.write_bytes(b"".join(client.stream("GET", "/export")))
    return {
        "rows": [
            row | {"cpu_s": sum(job["tool_cpu_s"] for job in own)}
            for row, own in zip(rows, jobs, strict=True)
        ],
        "cpu_s": used_s,
        "wall_s": wall_s,
        "repeat_s": repeat_s,
        "idle": idle,
    }


def main(
    suite: Suite = Suite.SUGIER,
    target: str = "ecp5-85k-6",
    cores: int = len(os.sched_getaffinity(0)),
    limit_s: Annotated[
        int, typer.Option(help="The CPU time at which a plain route is given up.")
    ] = 900,
    journal: Annotated[Path, typer.Option(help="Keeps the finished parts.")] = JOURNAL,
) -> None:
    bundled = catalog.load_cores(SETTINGS.hdl)
    variants: dict[tuple[str, str], Variant] = {
        (variant.core.name, variant.label): variant
        for chosen in SELECTIONS[suite]
        for variant in bundled[chosen["core"]].variants(
            chosen.get("params", {}), preset=chosen.get("preset")
        )
    }
    request = {"cores": SELECTIONS[suite], "targets": [target], "seeds": 1}
    revisions = sorted({variant.core.revision for variant in variants.values()})
    inputs = [request, revisions, TOOLCHAIN.versions, strategies()["auto"].model_dump()]
    journal.mkdir(parents=True, exist_ok=True)
    ours = once(journal, inputs, lambda: cold_sweep(request, cores, journal / f"{suite}.jsonl"))

    print("| Design | Plain LUTs | MHz | CPU s | lutsweep LUTs | MHz | CPU s | Gain in MHz/LUT |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    gains, plain_s = [], 0.0
    for row in ours["rows"]:
        theirs = plain(variants[row["core"], row["variant"]], target, limit_s, journal)
        plain_s += theirs["cpu_s"]
        rate = gain = "–"
        if theirs["fmax_mhz"]:
            # Same RTL, same cycles: the ratio of MHz/LUT is that of Mbps/LUT.
            gains.append((row["fmax_mhz"] / row["luts"]) / (theirs["fmax_mhz"] / theirs["luts"]))
            rate, gain = f"{theirs['fmax_mhz']:.1f}", f"{gains[-1]:.2f}"
        print(
            f"| {row['core']} {row['variant']} | {theirs['luts']} | {rate} | {theirs['cpu_s']:.0f} "
            f"| {row['luts']} | {row['fmax_mhz']:.1f} | {row['cpu_s']:.0f} | {gain} |",
            flush=True,
        )
    tools_s = sum(row["cpu_s"] for row in ours["rows"])
    print(f"Plain: {plain_s:.0f} CPU s. lutsweep: {ours['cpu_s']:.0f}, in {ours['wall_s']:.0f} s.")
    print(f"lutsweep is {plain_s / ours['cpu_s']:.2f} times as fast.")
    print(f"MHz/LUT: {geometric_mean(gains):.2f} times the loop's, and at least {min(gains):.2f}.")
    print(f"The service adds {ours['cpu_s'] / tools_s - 1:.1%} to its tools' time.")
    print(f"The sweep again: {1000 * ours['repeat_s']:.0f} ms. Idle memory: {ours['idle']}.")


if __name__ == "__main__":
    typer.run(main)
