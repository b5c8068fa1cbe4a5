"""Times the explorer and the reports on a few rows and on many, in one run.

Run it on an otherwise idle machine: python benchmarks/comparison.py --help

The rows are made up (made_up_rows.sql), in a data folder that is thrown away.
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any
from urllib.parse import parse_qs

import psutil
import typer
from local_service import fresh_service
from playwright.sync_api import sync_playwright
from sqlalchemy import create_engine, text

from lutsweep.catalog.papers import papers
from lutsweep.client import Client
from lutsweep.reporting.view import METRICS

FEW_ROWS = 20_000
ASKED = 200
TARGETS = ["ecp5-25k-6", "ecp5-45k-7", "ecp5-85k-6", "ecp5-85k-8", "xc6v"]
# As often as users sort by them: the rest of the figures come up in one request in ten.
USUAL_SORTS = ["luts", "fmax_mhz", "throughput_mbps", "mbps_per_lut", "ffs", "latency_cycles"]

Query = dict[str, Any]


def add_rows(api: psutil.Process, first: int, last: int) -> None:
    engine = create_engine(api.environ()["LUTSWEEP_DATABASE_URL"], isolation_level="AUTOCOMMIT")
    script = Path(__file__).with_name("made_up_rows.sql").read_text()
    with engine.connect() as connection:
        for statement in [*script.split(";\n"), "VACUUM ANALYZE", "CHECKPOINT"]:
            connection.execute(text(statement), {"first": first, "last": last})
    engine.dispose()


def filtered_page(random: Random) -> Query:
    filters: Query = {
        "core": [f"core{n}" for n in random.sample(range(40), random.choice([1, 1, 2, 5]))],
        "target": random.choice(TARGETS),
        "algorithm": f"algorithm{random.randrange(20)}",
        "strategy": "auto",
        "status": random.choice(["ok", "failed"]),
        "where": random.choice(
            [
                f"luts<={random.choice([500, 3000, 30_000])}",
                f"throughput_mbps>={random.choice([1000, 10_000])}",
                f"param.arch={random.choice(['x1', 'x2,ppl2'])}",
                f"param.width={random.randrange(10)}",
            ]
        ),
    }
    sorts = USUAL_SORTS if random.random() < 0.9 else list(METRICS)
    return dict(random.sample(list(filters.items()), random.randrange(4))) | {
        "sort": random.choice(["", "-"]) + random.choice(sorts),
        "offset": random.choice([0, 0, 0, 100, 2000]),
    }


def requests(client: Client, random: Random) -> Iterator[tuple[str, str, Query]]:
    for number in range(ASKED):
        yield "Filtered, sorted pages", "/comparison", filtered_page(random)
        if number % 4 == 0:
            yield "The papers' reports", f"/reports/{random.choice(list(papers()))}", {}
            view = {
                "core": [f"core{n}" for n in random.sample(range(40), 3)],
                "where": [f"param.width={random.randrange(10)}"],
                "across": random.choice(["target", "param.arch", None]),
            }
            client.post("/reports", {"title": "timed", "view": view, "replace": True})
            yield "Saved reports", "/reports/timed", {}


def milliseconds(action: Callable[..., object], *arguments: Any, **options: Any) -> float:
    start = time.perf_counter()
    action(*arguments, **options)
    return 1000 * (time.perf_counter() - start)


def answer_times(client: Client, seed: int) -> dict[str, float]:
    times: dict[str, list[float]] = {}
    for kind, path, query in requests(client, Random(seed)):
        times.setdefault(kind, []).append(milliseconds(client.get, path, **query))
    return {
        f"{kind}, {name} (ms)": figure
        for kind, each in times.items()
        for name, figure in (("median", median(each)), ("p95", quantiles(each, n=20)[-1]))
    }


def export(client: Client, api: psutil.Process) -> dict[str, float]:
    start, size, peak = time.perf_counter(), 0, 0
    query = {"format": "csv", "history": True}
    for piece in client.stream("GET", "/comparison/export", params=query):
        size, peak = size + len(piece), max(peak, api.memory_info().rss)
    return {
        "Full CSV export (MB)": size / 1e6,
        "Full CSV export (s)": time.perf_counter() - start,
        "The API's peak memory in it (MB)": peak / 1e6,
    }


def plot(client: Client) -> dict[str, float]:
    """How soon 10,000 points are drawn, and how long a frame takes while the pointer moves."""
    view = "target=ecp5-85k-6&plot=scatter&log_x=true&log_y=true&history=true"
    view += "".join(f"&core=core{n}" for n in (3, 24))
    series = client.get("/comparison/plot", **parse_qs(view))["series"]
    points = sum(len(each["labels"]) for each in series)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 900})
        page.goto(client.address.login_link)
        start = time.perf_counter()
        page.goto(f"{client.address.url}/results?{view}")
        page.locator("canvas").first.wait_for()
        page.evaluate("new Promise(requestAnimationFrame)")
        drawn_ms = 1000 * (time.perf_counter() - start)

        def point_at(step: int) -> None:
            page.mouse.move(150 + 10 * step, 450 + 3 * (step % 50))
            page.evaluate("new Promise(requestAnimationFrame)")

        frames = [milliseconds(point_at, step) for step in range(100)]
    return {
        "Points in the plot": points,
        "From the address to the drawn plot (ms)": drawn_ms,
        "From a pointer's move to the next frame, p95 (ms)": quantiles(frames, n=20)[-1],
    }


def main(rows: int = 1_000_000, seed: int = 1) -> None:
    runs = []
    with tempfile.TemporaryDirectory() as folder, fresh_service(Path(folder), 1) as (client, up):
        children = up.children(recursive=True)
        api = [child for child in children if "lutsweep.api" in child.cmdline()][-1]
        for first, end in ((0, FEW_ROWS), (FEW_ROWS, rows)):
            add_rows(api, first, end - 1)
            print(f"Timing {end:,} rows", file=sys.stderr, flush=True)
            runs.append(answer_times(client, seed) | export(client, api) | plot(client))
    print(f"| | {FEW_ROWS:,} rows | {rows:,} rows | Ratio |\n|---|--:|--:|--:|")
    for name, few in runs[0].items():
        print(f"| {name} | {few:.0f} | {runs[1][name]:.0f} | {runs[1][name] / few:.1f} |")


if __name__ == "__main__":
    typer.run(main)
