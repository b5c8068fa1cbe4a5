"""`optimise` and `explore`: their decisions on made-up spaces, and real runs of both."""

import json
import shutil
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
from browser import SWEEP_TIMEOUT_MS, accessibility_violations, visit
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from service import eventually, lutsweep

from lutsweep.domain.rows import Row
from lutsweep.reporting.view import condition
from lutsweep.search.frontier import Frontier
from lutsweep.search.hypervolume import Front
from lutsweep.search.race import Race
from lutsweep.search.tries import Try

EXAMPLE = Path(__file__).parents[1] / "docs/example"
TARGET = "ecp5-25k-6"
NAMES = {"core": "c", "params": {}, "variant": "", "revision": "", "status": "ok"}
NAMES |= dict.fromkeys(["target", "strategy", "strategy_version", "form"])


def made_up(step, luts, mhz, cycles=1, levels=1):
    row = {"luts": luts, "logic_levels": levels, "block_bits": 1, "cycles_per_block": cycles}
    if step.seeds:
        row |= {"fmax_mhz": mhz, "throughput_mbps": mhz / cycles}
    routes = tuple(f"{step.candidate} {seed}" for seed in step.seeds)
    return Try(step, Row(**NAMES, **row), 1, 5 * len(step.seeds), routes)


def raced(objective, entrants, budget_s, seed=0):
    random, tries = Random(seed), []
    while step := Race(objective, len(entrants), tries).next(budget_s):
        luts, mhz = entrants[step.candidate]
        tries.append(made_up(step, luts, mhz * random.lognormvariate(0, 0.02)))
        budget_s -= tries[-1].route_s + 1
    return Race(objective, len(entrants), tries), budget_s


ENTRANTS = [(1000, 100), (1500, 125), (700, 90), (690, 60)]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("objective", "best"), [("fmax_mhz", 1), ("mbps_per_lut", 2), ("luts", 3)])
def test_a_race_spends_its_routes_on_the_best_strategy(objective, best, seed):
    race, left_s = raced(objective, ENTRANTS, 100, seed)
    routed = [t.step.candidate for t in race.tries if t.step.seeds]
    assert race.winner().step.candidate == best
    assert routed.count(best) > len(routed) / 2
    assert left_s > -2


def test_a_race_starts_from_the_seed_that_was_asked_for():
    first = Race("fmax_mhz", 1, [], first_seed=40).next(100)
    second = Race("fmax_mhz", 1, [made_up(first, 100, 50)], first_seed=40).next(100)
    assert [*first.seeds, *second.seeds] == [40, 41]


def test_the_smallest_budget_still_gives_a_result():
    assert raced("fmax_mhz", ENTRANTS, 0.1)[0].compared == 1


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1, max_size=8))
def test_hypervolume_counts_the_dominated_squares(points):
    def squares(some):
        grid = product(range(8), repeat=2)
        return sum(any(a <= x and b <= y for a, b in some) for x, y in grid)

    (x, y), *others = points
    front = Front(np.array(others, dtype=float).reshape(-1, 2), np.array([8.0, 8.0]))
    assert front.volume == squares(others)
    assert front.gain(np.array([1.0 * x]), np.array([1.0 * y])) == squares(points) - squares(others)


def test_exploring_finds_the_front_within_its_bounds_and_skips_the_rest():
    space = [
        {"copies": copies, "style": style, "waste": waste}
        for copies, style, waste in product(range(1, 9), ["chained", "piped"], [1, 2, 3])
    ]

    def tried(step):
        copies, style, waste = space[step.candidate].values()
        levels = 2 * (copies if style == "chained" else 1)
        return made_up(step, (100 + 50 * copies) * waste, 600 / (levels + 1), 24 / copies, levels)

    def frontier():
        return Frontier(space, ["luts", "throughput_mbps"], [condition("luts<=400")], tries)

    tries = []
    while step := frontier().next(range(1, 2), len(tries) / 40, 1000):
        tries.append(tried(step))
    front = [space[candidate] for candidate in frontier().front()]
    assert {each["waste"] for each in front} == {1}
    assert {"copies": 6, "style": "piped", "waste": 1} in front
    assert max(each["copies"] for each in front) == 6
    assert len(front) >= 4
    assert sum(bool(t.step.seeds) for t in tries) <= 10


def uploaded(service, tmp_path, name):
    folder = shutil.copytree(EXAMPLE, tmp_path / "example")
    assert lutsweep(service.home, "verify", folder, "--as", name).returncode == 0
    return name


@pytest.fixture(scope="module")
def example(service, tmp_path_factory):
    return uploaded(service, tmp_path_factory.mktemp("search"), "searched")


def cli(service, *arguments):
    done = lutsweep(service.home, *arguments, "-t", TARGET, "--format", "json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_winner_is_labelled_and_can_be_repeated(service, tmp_path):
    example = uploaded(service, tmp_path, "raced")  # no other test adds to its rows
    (best,) = cli(service, "optimise", example, "--budget", "6s")
    found = service.get(f"/sweeps/{service.get('/sweeps')['items'][0]['id']}/search")
    rates = [mhz for each in found["outcomes"] for mhz in each["seed_fmax_mhz"].values()]
    assert (best["strategy"], best["fmax_mhz"], best["verified"]) == ("best-fmax", max(rates), True)
    assert 1 < best["best_of"] <= len(rates)
    # Its tries are not rows, and it takes no median's place.
    assert [row["id"] for row in service.get("/results", core=example)["items"]] == [best["id"]]
    options = best["warning"].rpartition(": ")[2].removesuffix(".").split()
    (again,) = cli(service, "run", example, *options)
    assert (again["fmax_mhz"], again["best_of"]) == (best["fmax_mhz"], None)
    assert service.get("/comparison", core=example)["total"] == 2


def test_the_browser_explores_and_shows_estimates_as_such(service, example, page):
    visit(page, service, f"/sweeps/new?core={example}")
    page.get_by_role("group", name="STEPS").get_by_role("textbox").fill("1..12")
    page.get_by_role("button", name=TARGET).click()
    page.get_by_text("Explore", exact=True).click()
    page.get_by_label("Seeds").fill("1")
    page.get_by_label("Bounds").fill("luts<=150")
    page.get_by_label("Budget").fill("0.25")
    assert accessibility_violations(page) == []
    page.get_by_role("button", name="Start search").click()
    state = page.get_by_role("status", name="State of the sweep")
    expect(state).to_have_text("Finished", timeout=SWEEP_TIMEOUT_MS)
    table = page.get_by_role("table", name="Candidates")
    expect(table.get_by_role("row").filter(has_text="On the front").first).not_to_contain_text("~")
    expect(table.get_by_role("row").filter(has_text="Skipped").last).to_contain_text("~")
    assert accessibility_violations(page) == []

    sweep = int(page.url.rpartition("/")[2])
    outcomes = service.get(f"/sweeps/{sweep}/search")["outcomes"]
    measured = {o["variant"]: o["figures"] for o in outcomes if "fmax_mhz" in o["figures"]}
    rows = service.rows(sweep)
    assert {r["variant"]: r["fmax_mhz"] for r in rows} == {
        variant: figures["fmax_mhz"] for variant, figures in measured.items()
    }
    assert len(outcomes) == 12 > len(rows)


def test_a_cancelled_search_keeps_its_best(service, example):
    request = {"kind": "optimise", "targets": ["ecp5-25k-7"], "goal": {"budget_cpu_s": 3600}}
    sweep = service.submit(example, **request)
    eventually(lambda: service.get(f"/sweeps/{sweep}/search")["outcomes"][0]["state"] == "best")
    assert service.api.post(f"/sweeps/{sweep}/cancel").json()["state"] == "cancelled"
    assert [(row["strategy"], row["status"]) for row in service.rows(sweep)] == [
        ("best-fmax", "ok")
    ]


def test_a_search_of_a_broken_core_says_why(service, example):
    vectors = {"algorithm": "gcd", "vectors": [{"in_data": 4, "in_other": 6, "out_data": 3}]}
    (row,) = service.measure(example, kind="optimise", targets=[TARGET], vectors=vectors)
    assert row["cause"] == "wrong_answer"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"targets": ["xc7"]}, "one target that can be routed"),
        ({"kind": "optimise"}, "one variant"),
        ({"goal": {"figures": ["area", "luts"]}}, "two different"),
        ({"goal": {"where": ["kge<3"]}}, "Unknown figure"),
        ({"goal": {"algorithm": "md5"}}, "keccak-f400"),
        ({"kind": "measure", "goal": {}}, "take a goal"),
    ],
)
def test_a_goal_that_cannot_be_served_is_refused(service, changes, message):
    cores = [{"core": "keccak-f", "preset": "paper"}]
    request = {"kind": "explore", "cores": cores, "targets": [TARGET]} | changes
    answer = service.api.post("/sweeps", json=request)
    assert (answer.status_code, message in answer.text) == (422, True), answer.text
