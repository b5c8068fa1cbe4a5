"""The pages of results, cores and running sweeps in Chromium, against a real service."""

from zipfile import ZipFile

import pytest
from browser import SWEEP_TIMEOUT_MS, accessibility_violations, visit
from playwright.sync_api import expect
from service import eventually


@pytest.fixture(scope="module")
def routed(service):
    return service.measure("compact-chacha", targets=["ecp5-25k-6"], seeds=2)[0]


def table_row(page, table, text):
    return page.get_by_role("table", name=table, exact=True).get_by_role("row", name=text)


def test_a_result_leads_from_its_critical_path_to_the_source(page, service, routed):
    visit(page, service, f"/results/{routed['id']}")
    expect(table_row(page, "Resources by module", "rotator arx_rotator")).to_contain_text("≈")
    expect(table_row(page, "Seeds", "Seed 1")).to_contain_text(f"{routed['seed_fmax_mhz'][0]:.2f}")

    page.get_by_role("radio", name="Seed 2").check()
    page.reload()
    expect(page.get_by_role("heading", name="Critical path of seed 2")).to_be_visible()
    layout = service.get(f"/results/{routed['id']}/seeds/2")
    last = layout["path"][-1]
    shares = page.get_by_role("group", name="Shares of the delay")
    expect(shares).to_contain_text(f"{last['arrival_ns']:.2f} ns")
    picture = page.get_by_role("img", name="The placed cells")
    expect(picture.locator("path")).to_have_count(len(layout["regions"]))
    expect(picture.locator("circle")).to_have_count(len(layout["path"]))
    assert accessibility_violations(page) == []

    source = last["cell"]["source"]
    page.get_by_role("table", name="Critical path").get_by_role("link").last.click()
    viewer = page.get_by_role("dialog", name=source["path"])
    expect(viewer.get_by_role("img", name=f"Line {source['line']}")).to_be_in_viewport()
    expect(viewer).to_contain_text("endmodule")
    assert accessibility_violations(page) == []
    page.keyboard.press("Escape")

    with page.expect_download() as download:
        page.get_by_role("button", name="Reproduction bundle").click()
    assert (
        f"compact-chacha-{routed['id']}/reproduce.py" in ZipFile(download.value.path()).namelist()
    )


def test_the_form_says_what_is_cached_and_estimates_the_rest(page, service, routed):
    visit(page, service, "/cores?search=MICROCODED+chacha")
    expect(page.get_by_role("link", name="Keccak-f", exact=True)).to_be_hidden()
    expect(page.get_by_role("link", name="Compact ChaCha", exact=True)).to_be_visible()
    assert accessibility_violations(page) == []
    page.get_by_role("link", name="Compact ChaCha", exact=True).click()
    expect(page.get_by_role("region", name="About")).to_contain_text("J.-L. Beuchat")
    expect(page.get_by_role("figure")).to_contain_text("ram_1024x16 ×2")
    page.get_by_role("link", name="Sweep this core").click()

    page.get_by_role("button", name="ecp5-25k-6").click()
    size = page.get_by_role("status", name="Size of the sweep")
    page.get_by_label("Seeds").fill("2")
    expect(size).to_contain_text("All cached")
    page.get_by_label("Seeds").fill("100")
    expect(size).to_contain_text("Cached: 0 of 1 point")
    expect(size).to_contain_text("Estimated time")


def test_a_running_sweep_shows_its_log_and_retries_a_tool_that_died(page, service, routed):
    sweep = service.submit("compact-chacha", targets=["ecp5-45k-8"], seeds=1)
    routers = eventually(lambda: service.children("--speed 8 --seed"))
    for process in routers:
        process.suspend()
    try:
        visit(page, service, f"/sweeps/{sweep}")
        expect(page.get_by_role("radio", name="Place and route, seed 1")).to_be_checked()
        expect(page.get_by_role("log")).to_contain_text("$ nextpnr-ecp5 --45k")
        expect(page.get_by_role("region", name="Progress")).to_contain_text("left")
        assert accessibility_violations(page) == []
    finally:
        routers[-1].kill()
        for process in routers[:-1]:
            process.resume()

    page.get_by_role("button", name="Retry 1 point").click()
    progress = page.get_by_role("region", name="Progress")
    expect(progress).to_contain_text("3 ok", timeout=SWEEP_TIMEOUT_MS)
    expect(page.get_by_role("button", name="Retry")).to_be_hidden()
    eventually(lambda: service.sql("SELECT count(*) FROM live_logs") == [(0,)], timeout=10)
