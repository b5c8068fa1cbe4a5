"""What a released version stored opens whole. Each file in released/ is one version's tables."""

import json
from pathlib import Path

import pytest
from alembic import command
from fastapi.testclient import TestClient
from sqlalchemy import create_engine, make_url, text

from lutsweep.api.app import create_app
from lutsweep.db import migrate

RELEASED = sorted(Path(__file__).with_name("released").glob("*.json"))
CURRENT_ROWS = {
    "0001": [("ecp5-25k-6", 2, "ok"), ("ecp5-25k-6", None, "cancelled"), ("xc6s", None, "ok")],
    "0009": [("ecp5-25k-6", 2, "ok"), ("ecp5-25k-6", 1, "ok"), *[("xc6v", None, "ok")] * 4],
}
SHELVES = {"users": "name", "reports": "title", "literature": "title"}


@pytest.fixture(params=RELEASED, ids=lambda path: path.stem)
def upgraded(request, service, tmp_path, monkeypatch):
    """The version, its tables, and the API on them after the upgrade. Their artifacts are gone."""
    schema, tables = request.param.stem, json.loads(request.param.read_text())
    with create_engine(service.database_url(), isolation_level="AUTOCOMMIT").connect() as admin:
        admin.execute(text(f"CREATE DATABASE released_{schema}"))
    url = make_url(service.database_url()).set(database=f"released_{schema}")
    with create_engine(url).begin() as connection:
        command.upgrade(migrate.alembic_config(connection), schema)
        for name, rows in tables.items():
            columns = ", ".join(f'"{column}"' for column in rows[0])
            stored = f"SELECT {columns} FROM json_populate_recordset(null::{name}, :rows)"
            fill = text(f"INSERT INTO {name} ({columns}) {stored}")
            connection.execute(fill, {"rows": json.dumps(rows)})
        migrate.upgrade(connection)
    settings = {"DATABASE_URL": url.render_as_string(False), "TOKEN": "t", "HOME": tmp_path}
    for name, value in settings.items():
        monkeypatch.setenv(f"LUTSWEEP_{name}", str(value))
    headers = {"Authorization": "Bearer t"}
    with TestClient(create_app(), "http://127.0.0.1/api/v1", headers=headers) as api:
        yield schema, tables, api


def test_every_row_job_and_sweep_survives(upgraded):
    schema, tables, api = upgraded

    def get(path, **query):
        return api.get(path, params=query).raise_for_status().json()

    names = [sweep["name"] for sweep in get("/sweeps")["items"]]
    assert names == [sweep["name"] for sweep in reversed(tables["sweeps"])]
    jobs = {job["key"]: job for job in tables["jobs"]}
    for stored in tables["results"]:
        row = get(f"/results/{stored['id']}")
        internal = ("point_key", "position", "variant_rank", "last_sweep", "superseded")
        assert {k: v for k, v in stored.items() if k not in internal}.items() <= row.items()
        for job in row["jobs"]:
            assert (job["spec"], job["figures"]) == (
                jobs[job["key"]]["spec"],
                jobs[job["key"]]["figures"],
            )
        routes = [job["figures"] for job in row["jobs"] if job["stage"] == "route"]
        assert row["seed_fmax_mhz"] == ([route["fmax_mhz"] for route in routes] or None)
        assert (row["logic_percent"] is None) == (not routes)
        for part in (
            "figures",
            "modules",
            "seeds/1",
            "bundle",
            f"diff/{tables['results'][0]['id']}",
        ):
            assert api.get(f"/results/{row['id']}/{part}").status_code < 500

    current = [get(f"/results/{line['result']}") for line in get("/comparison")["table"]["lines"]]
    assert [(row["target"], row["seeds"], row["status"]) for row in current] == CURRENT_ROWS[schema]

    for table, key in SHELVES.items():
        listed = {item[key] for item in get(f"/{table}")["items"]}
        assert {item[key] for item in tables.get(table, [])} <= listed
    for search in tables.get("searches", []):
        assert get(f"/sweeps/{search['sweep_id']}/search")["outcomes"][0]["state"] == "best"
    for kept in tables.get("annotations", []):
        annotation = get(f"/annotations/{kept['kind']}/{kept['subject']}")
        assert (annotation["tags"], annotation["note"]) == (kept["tags"], kept["note"])
