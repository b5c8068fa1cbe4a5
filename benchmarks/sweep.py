"""Times a cold sweep through the service against a plain loop, and what the service itself costs.

Run it on an otherwise idle machine: python benchmarks/sweep.py --help
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import psutil
import typer
from plain_loop import plain_loop

from lutsweep import catalog
from lutsweep.cli.following import wait_for
from lutsweep.client import Client, Json
from lutsweep.local.home import Home
from lutsweep.settings import Settings

SETTLE_S = 5


@contextmanager
def fresh_service(folder: Path, cores: int) -> Iterator[tuple[Client, psutil.Process]]:
    home = Home(folder)
    up = subprocess.Popen(
        [sys.executable, "-m", "lutsweep", "up", "--port", "0", "--workers", str(cores)],
        env=os.environ | {"LUTSWEEP_HOME": str(folder)},
        stdout=subprocess.DEVNULL,
    )
    try:
        while (address := home.address()) is None:
            assert up.poll() is None, "the service did not start"
            time.sleep(0.1)
        time.sleep(SETTLE_S)
        yield Client(address, local=True), psutil.Process(up.pid)
    finally:
        up.send_signal(signal.SIGINT)
        up.wait(60)


def family(service: psutil.Process) -> list[psutil.Process]:
    return [service, *service.children(recursive=True)]


def cpu_s(service: psutil.Process) -> float:
    """Of every process of the service, with the tools that have ended."""
    return sum(sum(process.cpu_times()[:4]) for process in family(service))


def memory(service: psutil.Process) -> str:
    sizes = [process.memory_full_info() for process in family(service)]
    pss, rss = (sum(getattr(size, kind) for size in sizes) / 1e6 for kind in ("pss", "rss"))
    return f"{pss:.0f} MB (PSS; {rss:.0f} MB if shared pages count once in every process)"


def timed_sweep(client: Client, request: Json) -> tuple[float, list[Json]]:
    started = time.monotonic()
    sweep = client.post("/sweeps", request)
    wait_for(client, sweep)
    rows = client.every("/results", sweep=sweep["id"])
    assert all(row["status"] == "ok" for row in rows), rows
    return time.monotonic() - started, rows


def main(
    core: str = "keccak-f",
    preset: str = "paper",
    target: str = "ecp5-25k-6",
    cores: int = len(os.sched_getaffinity(0)),
) -> None:
    request = {"cores": [{"core": core, "preset": preset}], "targets": [target], "seeds": 1}
    with TemporaryDirectory() as folder:
        with fresh_service(Path(folder, "home"), cores) as (client, service):
            print(f"Idle memory at the start: {memory(service)}")
            cpu_before = cpu_s(service)
            cold_s, rows = timed_sweep(client, request)
            cpu_used = cpu_s(service) - cpu_before
            repeat_s, _ = timed_sweep(client, request)
            time.sleep(SETTLE_S)
            print(f"Idle memory after the sweep: {memory(service)}")
            jobs = {j["key"]: j for r in rows for j in client.get(f"/results/{r['id']}")["jobs"]}
        tools_s = sum(job["tool_cpu_s"] for job in jobs.values())
        print(f"Cold sweep: {cold_s:.0f} s. Repeated: {repeat_s * 1000:.0f} ms.")
        print(
            f"Tools: {tools_s:.0f} CPU s. The service adds {cpu_used / tools_s - 1:.1%}.",
            flush=True,
        )

        variants = catalog.load_cores(Settings().hdl)[core].variants({}, preset=preset)
        plain_s, plain = plain_loop(variants, target, Path(folder, "plain"), cores)

    print("| Variant | Plain LUTs | MHz | Seconds | lutsweep LUTs | MHz | Gain in Mbps/LUT |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    gains = []
    for row in rows:
        theirs = plain[row["variant"]]
        # Same RTL, same cycles: the ratio of MHz/LUT is that of Mbps/LUT.
        gains.append((row["fmax_mhz"] / row["luts"]) / (theirs.fmax_mhz / theirs.luts))
        print(
            f"| {row['variant']} | {theirs.luts} | {theirs.fmax_mhz:.1f} | {theirs.seconds:.0f} "
            f"| {row['luts']} | {row['fmax_mhz']:.1f} | {gains[-1]:.2f} |"
        )
    print(f"Plain loop: {plain_s:.0f} s. lutsweep is {plain_s / cold_s:.2f} times as fast.")
    print(f"Mbps/LUT: {geometric_mean(gains):.2f} times the loop's (geometric mean).")


if __name__ == "__main__":
    typer.run(main)
