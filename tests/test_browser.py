"""The built UI in Chromium, against a real service."""

import re
from urllib.parse import urlsplit

import pytest
from browser import SWEEP_TIMEOUT_MS, read_table, visit
from playwright.sync_api import expect

SMALLEST = {"arch": "x1", "width": 200}


def sweep_state(page):
    return page.get_by_role("status", name="State of the sweep")


def assert_shows(text, figure):
    """The text is the figure, rounded to the decimals that it has and to no fewer than 3 digits."""
    decimals = len(text.partition(".")[2])
    shown = float(text.replace(",", ""))
    assert shown == pytest.approx(figure, abs=0.5001 * 10**-decimals)
    assert shown == pytest.approx(figure, rel=0.005)


def test_the_link_logs_in_and_leaves_no_token_in_the_address(page, service):
    visit(page, service)
    expect(page.get_by_role("heading", name="Sweeps")).to_be_visible()
    expect(page).to_have_url(f"{service.url}/")

    page.goto(f"{service.url}/sweeps/new")
    expect(page.get_by_role("checkbox", name="keccak-f")).to_be_visible()

    page.get_by_role("button", name="Sign out").click()
    page.reload()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()

    visit(page, service, "/sweeps/new")  # only the fragment changes, so nothing is loaded anew
    expect(page.get_by_role("checkbox", name="keccak-f")).to_be_visible()


def test_a_wrong_token_is_refused_and_a_pasted_link_is_accepted(page, service, console_errors):
    page.goto(f"{service.url}/#token=wrong")
    expect(page.get_by_role("alert")).to_contain_text("did not accept")
    assert all("401" in error for error in console_errors)
    console_errors.clear()

    page.get_by_label("Token or link").fill(f"{service.url}/#token={service.token}")
    page.get_by_role("button", name="Use the token").click()
    page.get_by_role("navigation").get_by_role("link", name="New sweep").click()
    expect(page.get_by_role("checkbox", name="keccak-f")).to_be_visible()


def test_the_form_runs_a_sweep_and_the_table_shows_the_figures_of_the_api(page, service):
    visit(page, service, "/sweeps/new")
    page.get_by_role("checkbox", name="keccak-f").check()
    width = page.get_by_role("group", name="width")
    width.get_by_role("button", name="200").click()
    page.get_by_role("button", name="ecp5-25k-6").click()
    expect(page.get_by_role("status", name="Size of the sweep")).to_contain_text("2 points")
    width.get_by_role("button", name="400").click()
    page.get_by_label("Seeds").fill("1")
    page.get_by_role("button", name="Start sweep").click()
    expect(sweep_state(page)).to_have_text("Finished", timeout=SWEEP_TIMEOUT_MS)

    [row] = service.rows(int(page.url.rpartition("/")[2]))
    assert (row["params"], row["target"], row["seeds"]) == (SMALLEST, "ecp5-25k-6", 1)
    [shown] = read_table(page)
    assert shown["Variant"] == row["variant"]
    fmax, _, seeds = shown["Fmax MHz"].partition(" ")
    assert_shows(fmax, row["fmax_mhz"])
    assert seeds == "1 seed"
    for heading, field in {
        "LUTs": "luts",
        "FFs": "ffs",
        "Levels of logic": "logic_levels",
        "Cycles per block": "cycles_per_block",
        "Latency cycles": "latency_cycles",
        "Throughput Mbps": "throughput_mbps",
        "Efficiency Mbps/LUT": "mbps_per_lut",
    }.items():
        assert_shows(shown[heading], row[field])
    expect(page.get_by_role("note")).to_contain_text("Target ecp5-25k-6")


def test_the_form_sweeps_the_three_pipeline_configurations(page, service):
    visit(page, service, "/sweeps/new")
    page.get_by_role("checkbox", name="compact-chacha").check()
    for label in "②③":
        page.get_by_role("group", name="pipeline").get_by_role("button", name=label).click()
    page.get_by_role("button", name="ecp5-25k-6").click()
    page.get_by_label("Seeds").fill("1")
    page.get_by_role("button", name="Start sweep").click()
    expect(sweep_state(page)).to_have_text("Finished", timeout=SWEEP_TIMEOUT_MS)

    shown = {row["Variant"]: float(row["Fmax MHz"].split()[0]) for row in read_table(page)}
    assert list(shown) == ["pipeline=①", "pipeline=②", "pipeline=③"]
    assert max(shown, key=shown.get) == "pipeline=③"


def test_the_form_shows_why_the_api_refuses(page, service, console_errors):
    visit(page, service, "/sweeps/new")
    page.get_by_role("checkbox", name="keccak-f").check()
    page.get_by_role("button", name="xc6s").click()
    page.get_by_label("Seeds").fill("5000")
    expect(page.get_by_role("status", name="Size of the sweep")).to_contain_text("seeds")
    assert "422" in console_errors.pop()
    page.get_by_role("button", name="Start sweep").click()
    expect(page.get_by_role("alert")).to_contain_text("seeds")
    assert "422" in console_errors.pop()


def test_the_order_follows_the_headings_and_survives_a_reload(page, service, area_sweep):
    ascending = [str(luts) for luts in sorted(row["luts"] for row in service.rows(area_sweep))]
    visit(page, service, f"/sweeps/{area_sweep}")
    heading = page.get_by_role("columnheader", name="LUTs")

    for order, expected in (("ascending", ascending), ("descending", ascending[::-1])):
        heading.get_by_role("button").click()
        expect(heading).to_have_attribute("aria-sort", order)
        assert [row["LUTs"] for row in read_table(page)] == expected

    page.reload()
    assert [row["LUTs"] for row in read_table(page)] == ascending[::-1]


def test_a_figure_that_was_not_measured_is_a_dash(page, service, area_sweep):
    visit(page, service, f"/sweeps/{area_sweep}")
    expect(page.get_by_role("note")).to_contain_text("Not measured Fmax, Throughput")

    page.goto(f"{service.url}/results?target=xc6s&sort=fmax_mhz")
    assert {row["Fmax MHz"] for row in read_table(page)} == {"–"}


def test_a_row_opens_to_its_log_and_files(page, service, area_sweep):
    row = service.rows(area_sweep)[0]
    [job] = service.jobs(row, "synthesise")
    log = service.artifact(job, "log.txt")

    visit(page, service, f"/sweeps/{area_sweep}")
    page.get_by_role("link", name=row["variant"]).press("Enter")
    expect(page).to_have_url(f"{service.url}/results/{row['id']}")
    expect(page.get_by_role("region", name="Provenance")).to_contain_text(row["revision"])
    page.get_by_role("button", name="Synthesis").click()
    expect(page.get_by_role("log")).to_contain_text(log.strip().splitlines()[-1])

    with page.expect_download() as download:
        page.get_by_role("button", name="Download log.txt").click()
    assert download.value.path().read_bytes().decode() == log


def test_one_click_starts_a_first_sweep_and_another_cancels_it(fresh_service, page):
    visit(page, fresh_service)
    page.get_by_role("button", name="Run a first sweep").click()
    expect(page.get_by_role("heading", name="First sweep: Keccak-f[400]")).to_be_visible()
    expect(sweep_state(page)).to_have_text("Running")

    page.get_by_role("button", name="Cancel sweep").click()
    expect(sweep_state(page)).to_have_text("Cancelled")
    [sweep] = fresh_service.get("/sweeps")["items"]
    assert (sweep["state"], sweep["rows"]["total"]) == ("cancelled", 6)
    cancelled = page.get_by_role("table", name="Results").get_by_text("Cancelled")
    expect(cancelled).to_have_count(sweep["rows"]["cancelled"])


def test_a_name_stays_text(page, service):
    name = "<script>console.error('ran')</script><img src=x onerror=console.error('ran')>"
    service.finish(service.submit("keccak-f", SMALLEST, kind="verify", name=name))
    visit(page, service)
    page.get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    [shown] = read_table(page)
    assert shown["Status"] == "OK"


def test_a_missing_sweep_and_a_silent_service_are_explained(page, service, console_errors):
    visit(page, service, "/sweeps/999999")
    expect(page.get_by_text("There is no sweep 999999.")).to_be_visible()
    assert "404" in console_errors.pop()

    page.route("**/api/v1/**", lambda route: route.abort())
    page.get_by_role("link", name="Go to the sweeps").click()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    assert "ERR_FAILED" in console_errors.pop()

    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_the_api_docs_load_nothing_from_outside(page, service):
    requested = []
    page.on("request", lambda request: requested.append(urlsplit(request.url)))
    visit(page, service)
    page.get_by_role("link", name="API docs").click()
    expect(page.get_by_role("button", name=re.compile("Submit Sweep"))).to_be_visible()
    hosts = {url.netloc for url in requested if url.scheme != "data"}
    assert hosts == {urlsplit(service.url).netloc}
