"""The explorer and saved reports, through the API and the CLI."""

import csv
import io
import json
from urllib.parse import urlencode

import pytest
from direct import edit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from service import Service, lutsweep
from sqlalchemy import create_engine, text

from lutsweep.db.superseding import mark_superseded
from lutsweep.services.results import Rows

PAPER = "Design;Device;LUTs;Fmax (MHz);Power\r\n=1+1;Virtex 5;1.234;76,3;2 W\r\n".encode("cp1252")


def cells(table, label):
    [place] = [i for i, column in enumerate(table["columns"]) if column["label"] == label]
    return [line["cells"][place] for line in table["lines"]]


def test_filters_sorting_and_ratios_follow_the_rows(service, area_sweep):
    x1, x2 = service.rows(area_sweep)
    page = service.get("/comparison", sweep=area_sweep, sort="-luts", baseline=x1["id"])
    assert (page["total"], page["more"], page["live"]) == (2, False, False)
    assert [(c["value"], c["ratio"], c["best"]) for c in cells(page["table"], "LUTs")] == [
        (x2["luts"], x2["luts"] / x1["luts"], False),
        (x1["luts"], 1, True),
    ]
    for where in (f"luts>{x1['luts']}", f"LUTS >= {x2['luts'] - 0.5}", "param.arch=x2"):
        found = service.get("/results", sweep=area_sweep, where=where)["items"]
        assert [row["id"] for row in found] == [x2["id"]]


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ({"where": "lust<3"}, "Did you mean luts"),
        ({"where": "luts<3,000"}, "not a number"),
        ({"where": "luts<1e999"}, "not a number"),
        ({"where": "luts"}, "Write a condition"),
        ({"where": "param.arc=x1"}, "Did you mean arch"),
        ({"where": "param.'--=1"}, "Unknown parameter"),
        ({"columns": "speed"}, "Unknown column"),
        ({"across": "luts"}, "Unknown pivot"),
        ({"algorithm": "aes"}, "Unknown algorithm"),
        ({"baseline": 987654}, "no result 987654"),
        ({"literature": "sugier"}, "sugier2015"),
    ],
)
def test_a_bad_view_is_refused_with_the_reason_before_any_of_a_file(service, query, reason):
    for path, more in (("/comparison", {}), ("/comparison/export", {"format": "md"})):
        response = service.api.get(path, params=query | more)
        assert response.status_code in (404, 422)
        assert reason in response.json()["error"]["message"]


def test_a_saved_report_exports_the_same_bytes_everywhere(service, area_sweep, tmp_path):
    def cli(*arguments):
        return lutsweep(service.home, *arguments)

    (tmp_path / "their table.csv").write_bytes(PAPER)
    imported = cli("literature", tmp_path / "their table.csv")
    assert "Kept only as notes: Power" in imported.stderr
    view = {"sweep": area_sweep, "baseline": service.rows(area_sweep)[0]["id"]}
    view |= {"literature": ["Their table"], "plot": "bars", "y": "luts"}
    saving = {"title": "Area_50% & ①", "view": view}
    name = service.api.post("/reports", json=saving).raise_for_status().json()["name"]
    assert service.api.post("/reports", json=saving).status_code == 409
    assert service.api.post("/reports", json=saving | {"replace": True}).is_success

    def exported(form):
        return service.api.get(f"/reports/{name}/export", params={"format": form}).content

    for form, suffix in (("latex", "tex"), ("xlsx", "xlsx"), ("png", "png")):
        assert cli("report", saving["title"], "-o", tmp_path / f"out.{suffix}").returncode == 0
        assert (tmp_path / f"out.{suffix}").read_bytes() == exported(form)
    link = f"{service.url}/results?{urlencode(view, doseq=True)}"
    assert cli("report", link, "--format", "csv").stdout == exported("csv").decode()
    assert "=1+1" in cli("report", name).stdout

    x1, x2, theirs = json.loads(exported("json"))
    assert x2["luts_ratio"] == x2["luts"] / x1["luts"]
    assert (theirs["source"], theirs["luts"], theirs["fmax_mhz"]) == ("their table", 1234, 76.3)
    assert list(csv.DictReader(io.StringIO(exported("csv").decode())))[2]["core"] == "'=1+1"

    assert name in service.api.delete("/literature/their-table").json()["error"]["message"]
    assert service.api.delete(f"/reports/{name}").status_code == 204
    assert service.api.delete("/literature/their-table").status_code == 204
    gone = cli("report", name, "-o", tmp_path / "out.tex")
    assert (gone.returncode, "sugier2015" in gone.stderr) == (1, True)
    assert (tmp_path / "out.tex").stat().st_size


def test_a_papers_report_cannot_be_replaced(service):
    saving = {"title": "Sugier2015", "view": {}, "replace": True}
    assert service.api.post("/reports", json=saving).status_code == 422
    assert service.api.delete("/reports/sugier2015").status_code == 422


@pytest.fixture(scope="module")
def scratch(service):
    """A connection that sees an empty table of results, of its own."""
    engine = create_engine(service.database_url())
    with engine.connect() as connection:
        connection.execute(text("CREATE TEMP TABLE results (LIKE results INCLUDING ALL)"))
        yield connection
    engine.dispose()


def fill(connection, rows):
    connection.execute(text("DELETE FROM pg_temp.results"))
    plain = {"position": 0, "variant_rank": 0, "core": "c", "params": "{}", "variant": ""}
    plain |= {"revision": "r", "status": "ok", "target": "t"}
    for id, row in enumerate(rows, start=1):
        values = plain | {"id": id, "point_key": str(id)} | row
        names, marks = ", ".join(values), ", ".join(f":{name}" for name in values)
        connection.execute(text(f"INSERT INTO pg_temp.results ({names}) VALUES ({marks})"), values)


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(st.lists(st.none() | st.integers(0, 3), max_size=9), st.integers(1, 4), st.booleans())
def test_both_ways_of_paging_give_every_row_once_and_in_order(scratch, areas, size, descending):
    fill(scratch, [{"luts": luts} for luts in areas])
    rows = Rows(scratch, [], "-" * descending + "luts")
    known = sorted((luts for luts in areas if luts is not None), reverse=descending)
    for few in (len(areas), 0):
        starts = range(0, len(areas) + size, size)
        found = [row for start in starts for row in rows.page(start, size, few)[0]]
        assert [row["luts"] for row in found] == known + [None] * areas.count(None)
        assert len({row["id"] for row in found}) == len(areas)


@pytest.mark.parametrize(
    ("older", "newer", "current"),
    [
        ({"seeds": 3}, {"seeds": 3}, [2]),
        ({"seeds": 3}, {"seeds": 1}, [1]),
        ({"seeds": 3}, {"seeds": 1, "revision": "edited"}, [2]),
        ({"seeds": 3}, {"status": "failed", "revision": "edited"}, [2]),
        ({"seeds": 3}, {"status": "cancelled", "revision": "edited"}, [1]),
        ({"seeds": 1, "last_sweep": 3}, {"seeds": 3, "revision": "edited"}, [1]),
        ({}, {"status": "running"}, [1, 2]),
        ({}, {"algorithm": "another"}, [1, 2]),
    ],
)
def test_one_row_of_each_thing_is_current(scratch, older, newer, current):
    fill(scratch, [{"last_sweep": 1} | older, {"last_sweep": 2} | newer])
    mark_superseded(scratch, ["2"])
    found = scratch.scalars(text("SELECT id FROM results WHERE NOT superseded ORDER BY id"))
    assert list(found) == current


def test_the_explorer_shows_the_revision_that_was_last_asked_for(home, hdl):
    def shown(**view):
        lines = service.get("/comparison", **view)["table"]["lines"]
        return [line["result"] for line in lines]

    with Service(home, hdl=hdl) as service:
        ids = []
        for old, new in (("Keccak-f", "Keccak-f"), ("Keccak-f", "Edited"), ("Edited", "Keccak-f")):
            edit(hdl / "keccak-f/core.toml", f'title = "{old}"', f'title = "{new}"')
            [row] = service.measure("keccak-f", {"width": 200}, targets=["xc6s"])
            ids.append(row["id"])
            assert shown() == [row["id"]]
        assert ids[0] == ids[2] != ids[1]
        assert shown(history=True) == ids[:2]
