"""Export, import and clean-up."""

import json
import os
import time
from datetime import UTC, datetime
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis
from hypothesis import strategies as st
from service import lutsweep
from sqlalchemy import func, select

from lutsweep.artifacts import ArtifactStore
from lutsweep.db.connection import connect
from lutsweep.db.migrate import UPKEEP_LOCK
from lutsweep.domain import transfer
from lutsweep.domain.rows import Row
from lutsweep.domain.transfer import Entry, Provenance
from lutsweep.errors import InvalidRequestError

ORIGIN = "lab <b>"
COUNTER = b"""module %s(input clk, input [3:0] a, output reg [3:0] y);
always @(posedge clk) y <= y + a; endmodule"""


def made_up(day=1, **changes):
    clock = dict.fromkeys(("fmax_mhz", "fmax_min_mhz", "fmax_max_mhz"), 100.0)
    row = Row(
        **{"core": "elsewhere", "params": {"W": -8}, "variant": "W=-8", "revision": "ab" * 32}
        | {"target": "ecp5-85k-6", "strategy": "auto", "strategy_version": 1, "form": None}
        | {"status": "ok", "luts": 1234, "seeds": 1, "seed_fmax_mhz": [100.0], **clock}
        | {"verified": True, "streams": 1, "block_bits": 64, "cycles_per_block": 8}
        | {"throughput_mbps": 800.0}
        | changes
    )
    provenance = Provenance(
        origin=ORIGIN,
        measured_at=datetime(2026, 1, day, tzinfo=UTC),
        sources={"top.v": "cd" * 32},
        tools={"route": {"nextpnr": "0.1"}},
        route_seeds=[1],
    )
    return Entry(row=row, variant_rank=0, provenance=provenance)


@pytest.fixture
def imported(service):
    def add(*entries):
        answer = service.api.post("/imports", content=transfer.write(entries))
        return answer.raise_for_status().json()

    yield add
    service.api.delete("/imports", params={"origin": ORIGIN})


def upload(service, name):
    files = {"files": (f"{name}.v", COUNTER % name.encode())}
    return service.api.post("/cores", files=files).raise_for_status().json()["core"]


def current(service, core):
    lines = service.get("/comparison", core=core)["table"]["lines"]
    return [service.get(f"/results/{line['result']}") for line in lines]


def test_the_file_is_deterministic_and_shares_its_provenance():
    entries = [made_up(variant=f"W={n}") for n in range(3)]
    content = transfer.write(entries)
    assert transfer.write(reversed(entries)) == content
    assert len(content.splitlines()) == 1 + 2 + 3
    assert transfer.read(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n\r\n")) == entries


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (b'"version":1', b'"version":2', "format version 2"),
        (b"lutsweep-results", b"other", "not a file that"),
        (b'"luts":1234', b'"luts":-1', "Line 4: luts cannot be -1"),
        (b'"luts":1234', b'"luts":12,34', "Line 4: it is not valid JSON"),
        (b'"fmax_mhz":100.0', b'"fmax_mhz":NaN', "fmax_mhz cannot be nan"),
        (b'"fmax_mhz":100.0', b'"fmax_mhz":200.0', "does not follow from seed_fmax_mhz"),
        (b"800.0", b"900.0", "throughput is not"),
        (b'"verified":true', b'"verified":false', "no passing simulation"),
        (b'"status":"ok"', b'"status":"running"', "only a finished row"),
        (b"elsewhere", b"a\\u0000", "null character"),
        (b'{"tools":"', b'{"tools":"x', "no earlier line gives its tools"),
    ],
)
def test_a_bad_file_is_refused_with_its_reason(old, new, reason):
    with pytest.raises(InvalidRequestError, match=reason):
        transfer.read(transfer.write([made_up()]).replace(old, new))


@hypothesis(max_examples=40)
@given(
    st.sampled_from(sorted(Row.model_fields)),
    st.sampled_from([None, 0, 1, 1e-320, 2**70, True, "", "\ud800", "x" * 9000, [], [0], {"a": 0}]),
)
def test_whatever_is_accepted_can_be_shown(service, field, value):
    *head, last = transfer.write([made_up()]).splitlines()
    entry = json.loads(last)
    entry["row"][field] = value
    answer = service.api.post("/imports", content=b"\n".join([*head, json.dumps(entry).encode()]))
    assert answer.status_code in (200, 422)
    if answer.is_success:
        service.get("/comparison", target="ecp5-85k-6")
        service.api.delete("/imports", params={"origin": ORIGIN}).raise_for_status()


def test_rows_travel_with_their_provenance(service, area_sweep, tmp_path):
    path = tmp_path / "rows.jsonl"
    done = lutsweep(service.home, "export", "--sweep", area_sweep, "--origin", ORIGIN, "-o", path)
    assert done.returncode == 0, done.stderr
    for entry, row in zip(transfer.read(path.read_bytes()), service.rows(area_sweep), strict=True):
        jobs = service.jobs(row)
        assert entry.row.model_dump() | {"id": row["id"]} == row
        assert entry.provenance.tools == {job["stage"]: job["tools"] for job in jobs}
        sources = jobs[-1]["spec"]["design"]["sources"]
        assert {s["path"]: s["digest"] for s in sources}.items() <= entry.provenance.sources.items()
    assert "Rows added: 0. Here already: 2." in lutsweep(service.home, "import", path).stderr


def test_imported_rows_are_labelled_and_their_pages_open(service, imported, area_sweep):
    old, new = made_up(luts=1), made_up(day=2, revision="ef" * 32)
    assert imported(new) == {"added": 1, "known": 0}
    assert imported(old, new, new) == {"added": 1, "known": 2}
    (row,) = current(service, "elsewhere")
    assert (row["luts"], row["imported_from"], row["jobs"]) == (1234, ORIGIN, [])
    assert Provenance(**row["provenance"]) == new.provenance
    for view in ({}, {"columns": "luts"}, {"across": "target"}, {"format": "csv"}):
        route = "/comparison/export" if "format" in view else "/comparison"
        assert ORIGIN in service.api.get(route, params={"core": "elsewhere", **view}).text
    assert ORIGIN in service.get("/comparison/plot", core="elsewhere")["notes"][-1]
    own = service.rows(area_sweep)[0]["id"]
    statuses = {"figures": 200, f"diff/{own}": 200, "bundle": 422, "sources/top.v": 404}
    for part, status in statuses.items():
        assert service.api.get(f"/results/{row['id']}/{part}").status_code == status
    again = service.api.get("/export", params={"core": "elsewhere", "history": True})
    assert again.content == transfer.write([old, new])


def test_an_import_is_no_cache_hit_and_supersedes_nothing(service, imported):
    core = upload(service, "twin")
    same = {"core": "twin", "revision": core["revision"], "target": "xc6s", "params": {}}
    same["variant"] = "defaults"
    imported(made_up(**same))
    assert [row["imported_from"] for row in current(service, "twin")] == [ORIGIN]
    (own,) = service.measure("twin", targets=["xc6s"])
    assert (own["imported_from"], own["luts"] < 100) == (None, True)
    imported(made_up(day=2, **same))
    assert [row["imported_from"] for row in current(service, "twin")] == [None]
    samples = [s for t in service.get("/cores/twin/history")["series"] for s in t["samples"]]
    assert 1234 not in [sample["luts"] for sample in samples]


def test_an_import_fills_a_papers_cell_but_is_not_run(service, imported):
    before = service.get("/reports/sugier2015")
    revision = next(c for c in service.get("/cores")["items"] if c["name"] == "aes128")["revision"]
    names = {"core": "aes128", "variant": "arch=x1", "algorithm": "aes128"}
    imported(*(made_up(**names, revision=revision, target=t) for t in ("ecp5-85k-6", "xc6s")))
    after = service.get("/reports/sugier2015")
    assert (after["to_run"], after["claims"]) == (before["to_run"], before["claims"])
    assert f"Imported from {ORIGIN}, not measured here." in json.dumps(after["tables"])
    assert '"1234"' in json.dumps(after["tables"])


def test_clean_up_keeps_every_figure_and_source(service):
    upload(service, "aged")
    (row,) = service.measure("aged", targets=["ice40-hx8k"], seeds=1)
    keys = tuple(job["key"] for job in service.jobs(row))
    store = ArtifactStore(service.home / "artifacts")
    stray = store.put(b"named by nothing")
    for path in (service.home / "artifacts").rglob("*.gz"):
        os.utime(path, (time.time() - 40 * 86400,) * 2)
    unrecorded = store.put(b"of a job that is about to be recorded")
    age = "UPDATE jobs SET finished_at = finished_at - interval '40 days'"
    service.sql(f"{age} WHERE key IN {keys} RETURNING 1")

    def pages():
        parts = ("figures", "modules", "seeds/1", "sources/aged.v")
        shown = [service.api.get(f"/results/{row['id']}/{part}") for part in parts]
        bundle = ZipFile(BytesIO(service.api.get(f"/results/{row['id']}/bundle").content))
        flow = bundle.read(f"aged-{row['id']}/flow.json")
        return [page.raise_for_status().text for page in shown], bundle.namelist(), flow

    def clean(**request):
        return service.api.post("/clean-up", json=request)

    before, held = pages(), len(list(store.listing()))
    with connect(service.database_url()).begin() as backup:
        backup.execute(select(func.pg_advisory_xact_lock_shared(UPKEEP_LOCK)))
        assert clean().status_code == 409
    planned = clean(dry_run=True).json()
    assert len(list(store.listing())) == held
    assert clean().json() == planned
    assert planned["files"] >= 5
    assert clean().json()["files"] == 0

    assert (store.holds(stray), store.holds(unrecorded)) == (False, True)
    assert pages() == before
    (synthesis,) = service.jobs(row, "synthesise")
    assert synthesis["deleted"] == ["chosen.json", "log.txt", "mapped.json"]
    assert "clean-up has deleted" in service.api.get(f"/jobs/{synthesis['key']}/log").text
    (more,) = service.measure("aged", targets=["ice40-hx8k"], seeds=2)
    assert (more["status"], more["seeds"], more["warning"]) == ("ok", 2, None)
