"""Chromium, for the tests of the built UI."""

from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

AXE = Path(__file__).parents[1] / "frontend/node_modules/axe-core/axe.min.js"
CHROMIUM_ARGUMENTS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
STEP_TIMEOUT_MS = 20_000
SWEEP_TIMEOUT_MS = 300_000

expect.set_options(timeout=STEP_TIMEOUT_MS)


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_ARGUMENTS)


@pytest.fixture
def console_errors():
    """A test that provokes an error takes it out of this list. Any other fails the test."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def page(browser, console_errors):
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        page = context.new_page()
        page.set_default_timeout(STEP_TIMEOUT_MS)
        page.on("console", lambda line: line.type == "error" and console_errors.append(line.text))
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        yield page


def visit(page, service, path="/"):
    page.goto(f"{service.url}{path}#token={service.token}")


def accessibility_violations(page):
    page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run()")["violations"]
    return [(rule["id"], node["html"][:200]) for rule in found for node in rule["nodes"]]


def read_table(page, name="Results"):
    """Each row of a table, as its cells' text by column heading."""
    table = page.get_by_role("table", name=name)
    expect(table).to_have_attribute("aria-busy", "false")

    def texts(cells):
        return [" ".join(text.split()) for text in cells.all_inner_texts()]

    headings = texts(table.locator("thead tr").last.get_by_role("columnheader"))
    rows = table.get_by_role("row").filter(has=page.get_by_role("link")).all()
    return [dict(zip(headings, texts(row.get_by_role("cell")), strict=True)) for row in rows]
