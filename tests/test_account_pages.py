"""From an admin's first click to a member's token, in Chromium."""

import re

import httpx
from browser import accessibility_violations, visit
from playwright.sync_api import expect

PASSWORD = "a long password"


def test_an_admin_adds_a_member_who_signs_in_tags_and_makes_a_token(
    page, service, area_sweep, console_errors
):
    visit(page, service, "/account")
    accounts = page.get_by_role("region", name="Accounts")
    accounts.get_by_label("Name").fill("Browsing")
    accounts.get_by_label("First password").fill(PASSWORD)
    accounts.get_by_role("button", name="Add the account").click()
    expect(page.get_by_label("Role of browsing")).to_have_value("member")
    assert accessibility_violations(page) == []
    page.get_by_role("button", name="Sign out").click()

    def sign_in(password):
        page.get_by_label("Name", exact=True).fill("browsing")
        page.get_by_label("Password", exact=True).fill(password)
        page.get_by_role("button", name="Sign in").click()

    sign_in("not the password")
    expect(page.get_by_role("alert")).to_contain_text("do not belong together")
    assert "401" in console_errors.pop()
    assert accessibility_violations(page) == []
    sign_in(PASSWORD)
    expect(page.get_by_text("with the role member")).to_be_visible()
    expect(accounts).to_have_count(0)
    assert page.evaluate("document.cookie") == ""

    page.get_by_label("What it is for").fill("CI")
    page.get_by_role("button", name="Make a token").click()
    [secret] = re.findall(r"lut_\S+", page.get_by_role("alert").inner_text())
    headers = {"Authorization": f"Bearer {secret}"}
    api = httpx.Client(base_url=f"{service.url}/api/v1", headers=headers, trust_env=False)
    api.post("/reports", json={"title": "Mine", "view": {"sweep": area_sweep}}).raise_for_status()

    page.goto(f"{service.url}/reports/mine")
    page.get_by_role("button", name="Edit tags and note").click()
    page.get_by_role("combobox", name="Tags").fill("<i>draft</i>")
    page.get_by_label("Note", exact=True).fill("For the journal.")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="<i>draft</i>").click()
    expect(page.get_by_role("table", name="Tagged")).to_contain_text("For the journal.")
    assert accessibility_violations(page) == []

    page.goto(f"{service.url}/sweeps/{area_sweep}")
    expect(page.get_by_text("Owned by local")).to_be_visible()
    expect(page.get_by_role("button", name="Edit tags and note")).to_have_count(0)
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert page.context.cookies() == []
