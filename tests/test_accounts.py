"""Roles, tokens, sessions and owners."""

import re
import subprocess
from itertools import count

import httpx
import pytest
from service import LUTSWEEP, environment, lutsweep

from lutsweep.api.app import create_app
from lutsweep.services.passwords import MAX_FOR_NAME_AND_ADDRESS

PASSWORD = "correct horse é"
ROLES = [None, "viewer", "member", "admin"]
OPERATIONS = [
    (method.upper(), path.removeprefix("/api/v1"))
    for path, methods in create_app().openapi()["paths"].items()
    for method in methods
]
# By default a GET needs a viewer, and any other method a member.
NEEDS = {
    ("POST", "/session"): None,
    ("DELETE", "/session"): "viewer",
    ("PUT", "/me/password"): "viewer",
    ("POST", "/tokens"): "viewer",
    ("DELETE", "/tokens/{token_id}"): "viewer",
    ("POST", "/clean-up"): "admin",
    ("GET", "/users"): "admin",
    ("POST", "/users"): "admin",
    ("PATCH", "/users/{name}"): "admin",
}
numbers = count()


def client(service, **headers):
    return httpx.Client(base_url=f"{service.url}/api/v1", headers=headers, trust_env=False)


def sign_in(service, name, password=PASSWORD):
    return client(service).post("/session", json={"name": name, "password": password})


def browser(service, name, password=PASSWORD):
    answer = sign_in(service, name, password).raise_for_status()
    cookie = answer.headers["set-cookie"].partition(";")[0]
    return client(service, Cookie=cookie, **{"X-CSRF-Token": answer.json()["csrf_token"]})


def account(service, role):
    name = f"{role}{next(numbers)}"
    user = {"name": name, "password": PASSWORD, "role": role}
    service.api.post("/users", json=user).raise_for_status()
    return name


def with_token(service, name):
    token = browser(service, name).post("/tokens", json={"label": "test"}).json()
    return client(service, Authorization=f"Bearer {token['secret']}")


@pytest.fixture(scope="module")
def team(service):
    return {r: with_token(service, account(service, r)) if r else client(service) for r in ROLES}


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_every_route_against_every_role_and_no_login(team, method, path):
    needs = NEEDS.get((method, path), "viewer" if method == "GET" else "member")
    for role, api in team.items():
        # Nothing by this name exists, so that those who may ask change nothing.
        answer = api.request(method, re.sub(r"\{.*?\}", "987654", path))
        if ROLES.index(role) >= ROLES.index(needs):
            assert answer.status_code not in (401, 403, 405, 500), (role, answer.text)
        else:
            assert answer.status_code == (403 if role else 401), (role, answer.text)


def test_members_change_only_their_own(service, team):
    owner, other = team["member"], with_token(service, account(service, "member"))
    request = {
        "kind": "verify",
        "cores": [{"core": "keccak-f", "params": {"width": 200, "arch": "x1"}}],
    }
    sweep = owner.post("/sweeps", json=request).json()["id"]
    report = {"title": "Owned", "view": {}, "replace": True}
    owner.post("/reports", json=report).raise_for_status()
    rows = {"params": {"title": "Owned", "replace": True}, "content": b"Design,Device,LUTs\nA,B,1"}
    owner.post("/literature", **rows).raise_for_status()
    source = {
        "files": ("owned.v", b"module owned(input a, b, output y); assign y = a ^ b; endmodule")
    }
    owner.post("/cores", files=source).raise_for_status()

    labels = {"json": {"tags": [" paper ", "paper", "<b>"], "note": "For Table 2."}}
    changes = [
        ("POST", f"/sweeps/{sweep}/retry", {}),
        ("POST", f"/sweeps/{sweep}/cancel", {}),
        ("POST", "/reports", {"json": report}),
        ("POST", "/literature", rows),
        ("POST", "/cores", {"files": source}),
        *(
            ("PUT", f"/annotations/{of}", labels)
            for of in (f"sweep/{sweep}", "core/owned", "report/owned")
        ),
        ("DELETE", "/literature/owned", {}),
        ("DELETE", "/reports/owned", {}),
    ]
    for method, path, options in changes:
        refused = other.request(method, path, **options)
        assert refused.status_code == 403, (path, refused.text)
        assert owner.get("/me").json()["name"] in refused.text
        for allowed in [owner] if method == "DELETE" else [team["admin"], owner]:
            assert allowed.request(method, path, **options).is_success, path
    assert owner.put("/annotations/core/aes128", **labels).status_code == 403

    tagged = team["viewer"].get("/annotations", params={"tag": "paper"}).json()["items"]
    assert [(each["kind"], each["subject"], each["tags"]) for each in tagged] == [
        ("core", "owned", ["paper", "<b>"]),
        ("sweep", str(sweep), ["paper", "<b>"]),
    ]


def test_a_session_has_a_guarded_cookie_and_needs_its_csrf_token(service):
    name = account(service, "viewer")
    cookie = sign_in(service, name.upper()).headers["set-cookie"].lower()
    assert {"secure", "httponly", "samesite=strict"} <= {part.strip() for part in cookie.split(";")}
    api = browser(service, name)
    forged = api.post("/tokens", json={"label": "x"}, headers={"X-CSRF-Token": ""})
    assert forged.status_code == 403
    # What a form on another site could send.
    login = f'{{"name": "{name}", "password": "{PASSWORD}"}}'
    for headers in ({"Content-Type": "text/plain"}, {}):
        assert client(service).post("/session", content=login, headers=headers).status_code == 422
    as_token = client(service, Authorization=f"Bearer {api.headers['Cookie'].partition('=')[2]}")
    assert as_token.get("/me").status_code == 401
    assert api.delete("/session").status_code == 204
    assert api.get("/me").status_code == 401


def test_secrets_are_stored_hashed_and_end_when_they_should(service):
    name = account(service, "member")
    here, elsewhere = browser(service, name), browser(service, name)
    made = [here.post("/tokens", json={"label": "x", "days": 1}).json() for _ in range(3)]
    revoked, expired, kept = (client(service, Authorization=f"Bearer {t['secret']}") for t in made)
    stored = str(service.sql("SELECT * FROM users JOIN credentials ON name = credentials.user"))
    assert not any(secret in stored for secret in (PASSWORD, made[0]["secret"][4:]))

    here.delete(f"/tokens/{made[0]['id']}")
    service.sql(f"UPDATE credentials SET expires_at = now() WHERE id = {made[1]['id']} RETURNING 1")
    change = {"current": "not the password", "new": "another password"}
    assert here.put("/me/password", json=change).status_code == 403
    assert here.put("/me/password", json=change | {"current": PASSWORD}).status_code == 204

    def working():
        return [api.get("/me").is_success for api in (here, elsewhere, revoked, expired, kept)]

    assert working() == [True, False, False, False, True]
    service.api.patch(f"/users/{name}", json={"disabled": True}).raise_for_status()
    assert not any(working())
    assert sign_in(service, name, change["new"]).status_code == 401


def test_a_token_is_revoked_only_by_its_account_or_an_admin(team):
    token = team["viewer"].post("/tokens", json={"label": "x"}).json()["id"]
    assert token not in [each["id"] for each in team["member"].get("/tokens").json()["items"]]
    assert team["member"].delete(f"/tokens/{token}").status_code == 404
    assert team["admin"].delete(f"/tokens/{token}").status_code == 204


def test_guessing_is_cut_off_even_with_the_right_password(service):
    name = account(service, "viewer")
    wrong = [sign_in(service, name, "guess") for _ in range(MAX_FOR_NAME_AND_ADDRESS)]
    assert {answer.text for answer in wrong} == {sign_in(service, "nobody").text}
    assert sign_in(service, name).status_code == 429


def test_accounts_are_refused_for_a_reason(service, team):
    for name, password, status in (
        ("local", PASSWORD, 409),
        ("a b", PASSWORD, 422),
        ("ok", "short", 422),
    ):
        assert (
            service.api.post("/users", json={"name": name, "password": password}).status_code
            == status
        )
    me = team["admin"].get("/me").json()["name"]
    assert team["admin"].patch(f"/users/{me}", json={"role": "viewer"}).status_code == 422


def test_the_first_admin_adds_a_member_who_tags_from_the_cli(service):
    def asking(*arguments, **settings):
        return subprocess.run(
            [*LUTSWEEP, *arguments],
            env=environment(service.home, **settings),
            input=f"{PASSWORD}\n{PASSWORD}\n",
            capture_output=True,
            text=True,
            timeout=120,
            start_new_session=True,  # or the password would be read from the terminal
        )

    assert asking("admin", "First", database_url=service.database_url()).returncode == 0
    secret = browser(service, "first").post("/tokens", json={"label": "cli"}).json()["secret"]
    remote = {"url": service.url, "token": secret}
    assert "viewer" in asking("user", "second", "--role", "viewer", **remote).stdout
    assert browser(service, "second").get("/me").json()["role"] == "viewer"
    done = lutsweep(
        service.home, "tag", "core", "jh", "slow", "--note", "Why?", "-f", "csv", **remote
    )
    assert done.stdout.splitlines()[1] == '"[""slow""]",Why?,,true'
