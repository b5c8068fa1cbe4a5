"""From files to a routed table, by the CLI, the API and the browser."""

import io
import json
import shutil
import zipfile
from pathlib import Path

from browser import accessibility_violations, visit
from direct import edit
from playwright.sync_api import expect
from service import lutsweep

EXAMPLE = Path(__file__).parents[1] / "docs/example"
COUNTER = """module {} #(parameter W = 4) (input clk, output reg [W-1:0] n);
  always @(posedge clk) n <= n + 1;
endmodule
"""
QUICK = ("-t", "ecp5-25k-6", "--seeds", "1", "--strategy", "plain", "--format", "json")


def post(service, files, **options):
    sent = [("files", (path, text)) for path, text in files.items()]
    return service.api.post("/cores", files=sent, data=options)


def test_a_folder_gets_a_routed_table_and_a_worse_revision_fails_the_check(service, tmp_path):
    folder = tmp_path / "my design"
    folder.mkdir()
    (folder / "ticks.v").write_text(COUNTER.format("ticks"))
    first = lutsweep(service.home, "run", folder, "-p", "W=4..6", "-x", "W=5", *QUICK)
    assert first.returncode == 0, first.stderr
    rows = json.loads(first.stdout)
    assert [(r["core"], r["params"], r["ffs"], r["verified"]) for r in rows] == [
        ("ticks", {"W": 4}, 4, None),
        ("ticks", {"W": 6}, 6, None),
    ]
    assert all(row["fmax_mhz"] > 0 and row["throughput_mbps"] is None for row in rows)

    (baseline := tmp_path / "baseline.json").write_text(first.stdout)
    edit(folder / "ticks.v", "[W-1:0]", "[W+1:0]")
    worse = lutsweep(service.home, "run", folder, "--baseline", baseline, *QUICK)
    assert worse.returncode == 3
    assert "ffs went from 4 to 6 (+50.0%)" in worse.stderr

    old = rows[0]["revision"][:8]
    same = lutsweep(service.home, "run", f"ticks@{old}", "--baseline", old, *QUICK)
    assert (same.returncode, json.loads(same.stdout)[0]["id"]) == (0, rows[0]["id"])


def test_init_writes_the_manifest_of_the_example_which_gets_a_throughput(service, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "gcd")
    assert lutsweep(service.home, "init", folder).returncode == 0
    assert 'vectors = "gcd.json"' in (folder / "lutsweep.toml").read_text()
    assert "--force" in lutsweep(service.home, "init", folder).stderr

    done = lutsweep(service.home, "run", folder, *QUICK)
    (row,) = json.loads(done.stdout)
    assert (row["verified"], row["algorithm"], row["block_bits"]) == (True, "gcd", 8)
    assert row["throughput_mbps"] == 8 * row["fmax_mhz"] / row["cycles_per_block"]


def test_revisions_are_immutable_and_the_last_upload_is_the_newest(service):
    def upload(text):
        return post(service, {"a.v": text}).json()

    def newest():
        return next(c for c in service.get("/cores")["items"] if c["name"] == "tally")["revision"]

    first, second = (upload(COUNTER.format("Tally") + end) for end in ("", "// edited"))
    assert newest() == second["core"]["revision"] != first["core"]["revision"]
    again = upload(COUNTER.format("Tally"))
    assert (again["is_new"], newest()) == (False, first["core"]["revision"])
    assert service.get("/cores/tally/uploads")["total"] == 2

    for selection, said in (({"revision": "abc%"}, "no revision"), ({"params": {"WW": 1}}, "WW")):
        request = {"cores": [{"core": "tally", **selection}], "targets": ["xc7"]}
        assert said in service.api.post("/sweeps", json=request).json()["error"]["message"]


def test_an_upload_never_shadows_a_bundled_core(service):
    files = {"a.v": COUNTER.format("aes128")}
    assert post(service, files, dry_run=True).json()["core"]["name"] == "my-aes128"
    assert "my-aes128" not in [core["name"] for core in service.get("/cores")["items"]]
    for name in ("aes128", "a/b"):
        assert post(service, files, name=name).status_code == 422


def test_dropping_a_zip_leads_to_a_sweep(service, page, console_errors):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("two/two.v", COUNTER.format("ticks") + COUNTER.format("tocks"))
    visit(page, service, "/cores/new")
    transfer = page.evaluate_handle(
        """bytes => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], "two.zip"));
          return transfer;
        }""",
        list(packed.getvalue()),
    )
    page.get_by_role("group", name="Drop area").dispatch_event("drop", {"dataTransfer": transfer})
    page.get_by_role("button", name="tocks").click()
    assert "422" in console_errors.pop()
    expect(page.get_by_role("row", name="W signed 4")).to_be_visible()
    assert accessibility_violations(page) == []

    page.get_by_role("button", name="Save and set up a sweep").click()
    page.get_by_label("Values of W").fill("4..6:2")
    page.get_by_role("button", name="ecp5-25k-6").click()
    page.get_by_label("Seeds").fill("1")
    page.get_by_role("checkbox", name="auto").uncheck()
    page.get_by_role("checkbox", name="plain").check()
    page.get_by_role("button", name="Start sweep").click()
    page.wait_for_url(lambda url: url.rpartition("/")[2].isdigit())
    rows = service.finish(page.url.rpartition("/")[2])
    assert [(row["core"], row["ffs"]) for row in rows] == [("tocks", 4), ("tocks", 6)]
