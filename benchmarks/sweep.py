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
from plain_loop import RING, SETTINGS, TOOLCHAIN, Rtl, plain

from lutsweep import catalog
from lutsweep.catalog.targets import strategies
from lutsweep.cli.selecting import selections
from lutsweep.cli.uploading import Hints
from lutsweep.client import Json
from lutsweep.domain.cores import Variant


class Suite(StrEnum):
    SUGIER = "sugier"
    TUNED_ON = "tuned-on"
    HELD_OUT = "held-out"


SELECTIONS: dict[Suite, list[Json]] = {
    Suite.SUGIER: [{"core": name, "preset": "paper"} for name in ("aes128", "salsa20", "keccak-f")],
    Suite.TUNED_ON: [],
    # Nothing in the flow was chosen with these in view, nor with the suite's uploads.
    Suite.HELD_OUT: [{"core": "chacha", "params": {"arch": ["x2", "ppl2"]}}],
}
UPLOADS = {suite: sorted(Path(__file__).parent.glob(f"unrolled/{suite}/*")) for suite in Suite}


def cold_sweep(request: Json, uploads: list[Path], cores: int) -> Entry:
    with TemporaryDirectory() as home, fresh_service(Path(home), cores) as (client, service):
        idle, before, started = memory(service), cpu_s(service), time.monotonic()
        for folder in uploads:
            own = selections(client, [str(folder), str(RING)], Hints(folder.name), [], None, [])
            request = request | {"cores": request["cores"] + own}
        rows = client.run(request)
        used_s, wall_s = cpu_s(service) - before, time.monotonic() - started
        started = time.monotonic()
        client.run(request)
        repeat_s = time.monotonic() - started
        assert all(row["status"] == "ok" for row in rows), rows
        jobs = [client.get(f"/results/{row['id']}")["jobs"] for row in rows]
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


def rtl_of(variant: Variant) -> Rtl:
    manifest = variant.core.manifest
    assert not manifest.forms
    sources = [SETTINGS.hdl / path for path in manifest.sources]
    return Rtl(sources, manifest.top, variant.hdl_parameters)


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
    variants = [
        variant
        for chosen in SELECTIONS[suite]
        for variant in bundled[chosen["core"]].variants(
            chosen.get("params", {}), preset=chosen.get("preset")
        )
    ]
    designs = {(variant.core.name, variant.label): rtl_of(variant) for variant in variants}
    uploaded = {
        folder.name: Rtl([RING, *sorted(folder.glob("*.sv"))], folder.name, {})
        for folder in UPLOADS[suite]
    }
    request = {"cores": SELECTIONS[suite], "targets": [target], "seeds": 1}
    revisions = sorted({variant.core.revision for variant in variants})
    revisions += [digest for rtl in uploaded.values() for digest in rtl.digests]
    inputs = [request, revisions, TOOLCHAIN.versions, strategies()["auto"].model_dump()]
    ours = once(journal, inputs, lambda: cold_sweep(request, UPLOADS[suite], cores))

    print("| Design | Plain LUTs | MHz | CPU s | lutsweep LUTs | MHz | CPU s | Gain in MHz/LUT |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    gains, plain_s = [], 0.0
    for row in ours["rows"]:
        rtl = uploaded.get(row["core"]) or designs[row["core"], row["variant"]]
        theirs = plain(rtl, target, limit_s, journal)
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
