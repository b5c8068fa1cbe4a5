"""Choosing, comparing, sharing and exporting, in Chromium."""

import gzip
import re

from browser import accessibility_violations, read_table, visit
from playwright.sync_api import expect

MAX_FIRST_SCRIPT_BYTES = 300_000


def pick(page, menu, option):
    page.get_by_role("combobox", name=menu, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()
    page.keyboard.press("Escape")


def download(page, button, item):
    with page.expect_download() as started:
        page.get_by_role("button", name=button, exact=True).click()
        page.get_by_role("menuitem", name=item).click()
    return started.value


def test_choose_compare_share_and_export(page, service, area_sweep):
    x1, x2 = service.rows(area_sweep)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, service, "/results")
    pick(page, "Core", "keccak-f")
    pick(page, "Target", "xc6s")
    pick(page, "Strategy", "auto")
    for condition in ("param.width=200", "param.arch=x1,x2"):
        page.get_by_role("combobox", name="Where").fill(condition)
        page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(page.get_by_text("2 rows", exact=True)).to_be_visible()
    page.get_by_role("button", name=f"Baseline: {x1['variant']}").click()
    expect(page.get_by_text("Ratios are to")).to_be_visible()
    pick(page, "Plot", "Bars")
    pick(page, "Figure", "LUTs")
    expect(page.get_by_role("img", name="LUTs")).to_be_visible()
    shown = read_table(page)
    assert shown[1]["LUTs"] == f"{x2['luts']} {x2['luts'] / x1['luts']:.2f}×"
    assert accessibility_violations(page) == []

    page.get_by_role("button", name="Copy link").click()
    link = page.evaluate("navigator.clipboard.readText()")
    assert service.token not in link
    page.goto("about:blank")
    page.goto(link)
    assert read_table(page) == shown

    for item, form in (("LaTeX", "latex"), ("Excel", "xlsx"), ("Plot as SVG", "svg")):
        same = service.api.get(f"/comparison/export?{link.partition('?')[2]}&format={form}")
        assert download(page, "Export", item).path().read_bytes() == same.content

    title = "<script>console.error('ran')</script> =1+1 ①"
    pick(page, "Pivot on", "Parameter arch")
    expect(page.get_by_role("columnheader", name="arch=x2")).to_be_visible()
    page.get_by_role("button", name="Save as a report").click()
    page.get_by_label("Title").fill(title)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    expect(page.get_by_role("link", name=str(x2["luts"]))).to_be_visible()
    assert accessibility_violations(page) == []
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("heading", name="Saved")).to_be_visible()
    expect(page.get_by_role("link", name=title)).to_have_count(0)


def test_the_plot_and_the_table_point_at_each_other(page, service, area_sweep):
    x1, x2 = service.rows(area_sweep)
    visit(page, service, f"/results?sweep={area_sweep}&plot=scatter&y=cycles_per_block")
    chart = page.get_by_role("img", name="against LUTs")
    expect(chart.locator("canvas")).to_be_visible()

    def place_of(row):
        page.get_by_role("link", name=row["variant"]).hover()
        ring = chart.locator("+ div")
        expect(ring).to_be_visible()
        box = ring.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    page.set_viewport_size({"width": 1280, "height": 1200})
    page.mouse.click(*place_of(x2))
    expect(page).to_have_url(f"{service.url}/results/{x2['id']}")
    page.go_back()
    expect(chart.locator("canvas")).to_be_visible()
    x, y = place_of(x1)
    page.mouse.move(x + 60, y + 60)
    page.mouse.down()
    page.mouse.move(x - 30, y - 30, steps=4)
    page.mouse.up()
    expect(page).to_have_url(re.compile("where=luts"))
    expect(page.get_by_text("1 row", exact=True)).to_be_visible()


def test_imported_rows_stand_apart_from_ours(page, service, area_sweep, console_errors):
    def submit(content):
        file = {"name": "theirs.csv", "mimeType": "text/csv", "buffer": content}
        page.get_by_label("File").set_input_files(file)
        page.get_by_role("button", name="Import", exact=True).click()

    visit(page, service, "/reports")
    page.get_by_role("button", name="Import CSV").click()
    page.get_by_label("Title").fill("Müller 2020")
    submit(b"Design,Device,LUTs\nA,B,many")
    expect(page.get_by_role("alert")).to_contain_text("Line 2, LUTs")
    assert "422" in console_errors.pop()
    submit("Design;Device;LUTs\r\n<b>Grøstl</b>;Virtex 5;7\r\n".encode("cp1252"))
    page.get_by_role("link", name="Müller 2020").click()
    page.goto(f"{page.url}&sweep={area_sweep}")
    expect(page.get_by_role("rowheader", name="Published: Müller 2020")).to_be_visible()
    theirs = page.get_by_role("row").filter(has_text="<b>Grøstl</b>")
    expect(theirs).to_contain_text("Virtex 5")
    expect(theirs.locator("b")).to_have_count(0)


def test_one_button_queues_what_a_paper_lacks(fresh_service, page):
    visit(page, fresh_service, "/reports")
    expect(page.get_by_role("table", name="Published rows")).to_be_visible()
    assert accessibility_violations(page) == []
    page.get_by_role("link", name="El-Hadedy 2015").first.click()
    table = page.get_by_role("table", name="BMW-512")
    expect(table).to_contain_text("not run")
    assert accessibility_violations(page) == []
    assert b"1.13" in download(page, "Export table 1", "Markdown").path().read_bytes()

    page.get_by_role("button", name="Run what is missing").click()
    expect(page.get_by_role("status")).to_contain_text("Being measured: 2 points")
    expect(table).not_to_contain_text("not run")
    assert fresh_service.api.post("/reports/elhadedy2015/run").json() == []


def test_the_first_page_loads_little_script(page, service):
    scripts = []
    page.on("response", lambda answer: answer.url.endswith(".js") and scripts.append(answer))
    visit(page, service, "/results")
    expect(page.get_by_role("search")).to_be_visible()
    assert 0 < sum(len(gzip.compress(s.body(), 4)) for s in scripts) < MAX_FIRST_SCRIPT_BYTES
