"""The pages of results, cores and running sweeps in Chromium, against a real service."""

from zipfile import ZipFile

import pytest
from browser import SWEEP_TIMEOUT_MS, accessibility_violations, visit
from playwright.sync_api import expect
from service import eventually

SHIFTER = """module shifter (input clk, input a, output y);
  reg [{top}:0] bits;  // <script>console.error('ran')</script>
  always @(posedge clk) bits <= {{bits, a}};
  assign y = ^bits;
endmodule
"""
QUICK = {"targets": ["ecp5-25k-6"], "strategies": ["plain"], "seeds": 1}


@pytest.fixture(scope="module")
def routed(service):
    return service.measure("compact-chacha", targets=["ecp5-25k-6"], seeds=2)[0]


@pytest.fixture(scope="module")
def revisions(service):
    """A row of each of an upload's two revisions."""

    def measure(top):
        service.api.post("/cores", files={"files": ("a.v", SHIFTER.format(top=top))})
        return service.measure("shifter", **QUICK)[0]

    return measure(3), measure(11)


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


def test_a_core_s_revisions_lead_to_a_diff_that_can_be_shared(page, service, revisions):
    old, new = revisions
    visit(page, service, "/cores/shifter")
    expect(page.get_by_role("list", name="Inputs").get_by_role("listitem")).to_have_text(
        ["clk", "a"]
    )
    expect(page.get_by_role("img", name="Fmax (MHz)").locator("circle")).to_have_count(2)
    expect(table_row(page, "Revisions", "(current)")).to_contain_text(
        f"+{new['luts'] - old['luts']}"
    )
    assert accessibility_violations(page) == []

    page.get_by_role("link", name=f"Changes since {old['revision'][:8]}").click()
    expect(table_row(page, "Changes to a.v", "+ reg")).to_contain_text("[11:0] bits;  // <script>")
    assert accessibility_violations(page) == []

    page.get_by_role("table", name="Results of both").get_by_role("link", name="plain").click()
    expect(page).to_have_url(f"{service.url}/results/{old['id']}/diff/{new['id']}")
    page.reload()
    expect(table_row(page, "Modules", "shifter")).to_contain_text("+8 (+200.0%)")
    expect(table_row(page, "Figures", "FFs")).to_contain_text("3.00×")
    assert accessibility_violations(page) == []

    page.get_by_role("link", name="shifter defaults").last.click()
    page.get_by_role("region", name="Sources").get_by_role("link", name="a.v").click()
    expect(page.get_by_role("dialog")).to_contain_text("<script>console.error('ran')</script>")
    page.keyboard.press("Escape")
    page.get_by_placeholder("Compare with").click()
    page.get_by_role("option", name=f"Result {old['id']}").click()
    expect(table_row(page, "Modules", "shifter")).to_contain_text("8 (")
    expect(page).to_have_url(f"{service.url}/results/{new['id']}/diff/{old['id']}")


def test_a_result_from_before_modules_and_placements_were_kept_says_so(page, service):
    text = SHIFTER.format(top=6).replace("shifter", "aged")
    service.api.post("/cores", files={"files": ("a.v", text)})
    (row,) = service.measure("aged", **QUICK)
    keys = tuple(job["key"] for job in service.jobs(row))
    forget = "artifacts = artifacts - 'origins.json' - 'placement.json'"
    service.sql(f"UPDATE jobs SET {forget} WHERE key IN {keys} RETURNING key")

    visit(page, service, f"/results/{row['id']}")
    expect(page.get_by_text("did not record its modules")).to_be_visible()
    expect(page.get_by_text("kept no placement")).to_be_visible()
    expect(page.get_by_role("group", name="Shares of the delay")).to_contain_text("Routing")

    page.get_by_role("region", name="Provenance").get_by_role("link", name="aged").click()
    page.get_by_role("button", name="Synthesise it").click()
    expect(page.get_by_role("figure")).to_contain_text("on xc7", timeout=SWEEP_TIMEOUT_MS)
