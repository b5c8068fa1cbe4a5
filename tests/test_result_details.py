"""What a result's page is made of, through the API, from real runs."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from direct import TOOLCHAIN
from hypothesis import given
from hypothesis import strategies as st
from service import lutsweep

from lutsweep.domain import source_diff
from lutsweep.domain.source_diff import diff_sources


@pytest.fixture(scope="module")
def routed(service):
    return service.measure("compact-chacha", targets=["ecp5-25k-6"], seeds=1)[0]


@pytest.fixture(scope="module")
def unrolled(service):
    """Keccak with one round and with two, on a family that is only synthesised."""
    return service.measure("keccak-f", {"arch": ["x1", "x2"], "width": 200}, targets=["xc6s"])


def source_line(service, row, source):
    text = service.api.get(f"/results/{row['id']}/sources/{source['path']}").text
    return text.split("\n")[source["line"] - 1]


def blocks_of(block):
    return [block, *(found for inner in block["blocks"] for found in blocks_of(inner))]


def test_the_modules_add_up_to_the_row(service, routed):
    found = service.get(f"/results/{routed['id']}/modules")
    total = found["top"]["total"]
    total["luts"] += found["packing_luts"]
    assert total == {name: routed[name] for name in total}
    assert 0 <= found["packing_luts"] < routed["luts"] / 10
    blocks = blocks_of(found["top"])
    assert {b["module"] for b in blocks if b["own"]["brams"]} == {"ram_1024x16"}
    for block in blocks:
        assert f"module {block['module']}" in source_line(service, routed, block["source"])


def test_a_module_mapped_alone_is_exact_and_a_merged_one_says_that_it_is_not(service, unrolled):
    one, two = (
        {b["module"]: b for b in service.get(f"/results/{row['id']}/modules")["top"]["blocks"]}
        for row in unrolled
    )
    rounds, ring = two["keccak_round"], two["round_ring"]
    assert (rounds["name"], rounds["copies"], rounds["approximate"]) == ("g_round[*].round", 2, [])
    assert rounds["total"]["luts"] == 2 * one["keccak_round"]["total"]["luts"]
    assert (ring["approximate"], ring["total"]["ffs"]) == (["luts"], unrolled[1]["ffs"])


def test_the_critical_path_is_the_timed_one_and_lies_on_the_placement(service, routed):
    found = service.get(f"/results/{routed['id']}/seeds/1")
    path, (job,) = found["path"], service.jobs(routed, "route")
    assert 1000 / path[-1]["arrival_ns"] == pytest.approx(routed["fmax_mhz"], rel=0.001)
    for kind in ("logic_ns", "routing_ns"):
        assert sum(hop[kind] for hop in path) == pytest.approx(job["figures"][kind], abs=0.01)

    tiles = {r["module"]: set(zip(r["x"], r["y"], strict=True)) for r in found["regions"]}
    for hop in path:
        assert (hop["x"], hop["y"]) in tiles[hop["cell"]["module"]]
    assert [hop["cell"]["type"] for hop in path] == ["DP16KD", "TRELLIS_FF"]
    assert ") ram (" in source_line(service, routed, path[0]["cell"]["source"])
    assert "always_ff" in source_line(service, routed, path[1]["cell"]["source"])
    used = json.loads(service.artifact(job, "report.json"))["utilization"].values()
    assert sum(sum(r["cells"]) for r in found["regions"]) == sum(kind["used"] for kind in used)


def test_a_diff_names_what_differs(service, unrolled, routed):
    found = service.get(f"/results/{unrolled[0]['id']}/diff/{unrolled[1]['id']}")
    pairs = found["settings"] + found["parameters"] + found["tools"]
    assert [p for p in pairs if p["before"] != p["after"]] == [
        {"name": "arch", "before": "x1", "after": "x2"}
    ]
    assert found["sources"]["files"] == []
    for side, row in zip(("before", "after"), unrolled, strict=True):
        assert sum(module[side]["luts"] for module in found["modules"]) == row["luts"]

    files = service.get(f"/results/{unrolled[0]['id']}/diff/{routed['id']}")["sources"]["files"]
    changes = {file["path"]: file["change"] for file in files}
    assert changes["keccak-f/rtl/keccak_f.sv"] == "removed"
    assert changes["compact/rtl/sequencer.sv"] == "added"


@pytest.mark.parametrize(
    "path",
    [
        "/results/{id}/seeds/9",
        "/results/{id}/sources/keccak-f/core.toml",
        "/results/{id}/diff/999999999",
        "/cores/keccak-f/sources/..%2F..%2Fpyproject.toml",
        "/cores/keccak-f/diff/zz/zz",
        "/cores/nothing/history",
        "/cores/a%00b/overview",
        "/sweeps/999999999/activity",
        f"/jobs/{'0' * 64}/log",
    ],
)
def test_what_does_not_exist_is_not_found(service, routed, path):
    response = service.api.get(path.format(id=routed["id"]))
    assert (response.status_code, response.json()["error"]["code"]) == (404, "not_found")


def run_bare(folder, *command):
    """With the tools on the PATH, and nothing of lutsweep's."""
    tools = [TOOLCHAIN.prefix / "bin", Path(sys.executable).parent, os.defpath]
    environment = TOOLCHAIN.environment | {"PATH": os.pathsep.join(map(str, tools))}
    done = subprocess.run(
        [sys.executable, *command], cwd=folder, env=environment, capture_output=True, timeout=300
    )
    return done.returncode, done.stdout.decode() + done.stderr.decode()


def test_the_bundle_gives_the_same_figures_with_the_bare_tools(service, routed, tmp_path):
    saved = lutsweep(service.home, "bundle", routed["id"], "-o", tmp_path / "bundle.zip")
    assert saved.returncode == 0, saved.stderr
    ZipFile(tmp_path / "bundle.zip").extractall(tmp_path / "my bundles")
    (folder,) = (tmp_path / "my bundles").iterdir()
    assert not any(folder.glob("design/[mn]*.json")), "a netlist must be made from the sources"

    status, output = run_bare(folder, "-S", "reproduce.py")  # -S: no installed package
    assert status == 0, output
    assert f"luts: {routed['luts']} (as recorded)" in output
    assert f"seed 1: {routed['fmax_mhz']} (as recorded)" in output
    status, output = run_bare(folder, "simulate.py")
    assert status == 0, output
    assert f"latency_cycles: {routed['latency_cycles']} (as recorded)" in output

    sequencer = folder / "design/compact/rtl/sequencer.sv"
    extra = "  (* keep *) logic extra = 0;\n  always_ff @(posedge clk) extra <= !extra;\nendmodule"
    sequencer.write_text(sequencer.read_text().replace("endmodule", extra))
    status, output = run_bare(folder, "-S", "reproduce.py", "--seeds")
    assert status == 1
    assert f"ffs: {routed['ffs'] + 1} (recorded: {routed['ffs']})" in output


def assert_reproduces(service, row, folder):
    bundle = service.api.get(f"/results/{row['id']}/bundle").content
    ZipFile(io.BytesIO(bundle)).extractall(folder)
    status, output = run_bare(folder / f"{row['core']}-{row['id']}", "-S", "reproduce.py")
    assert status == 0, output
    assert f"seed 1: {row['fmax_mhz']} (as recorded)" in output


def test_an_upload_is_mapped_flat_where_its_modules_hide_a_constant(service, tmp_path):
    source = """
        module step (input [3:0] number, input [63:0] a, b, c, output [63:0] y);
          assign y = number[0] ? a : (a + b) ^ c;
        endmodule
        module odd_steps (input clk, input [2:0] lap, input [63:0] a, b, c, output reg [63:0] q);
          wire [63:0] x, y;
          step first (lap + lap + 4'd1, a ^ q, b, c, x), second (lap + lap + 4'd3, x, c, b, y);
          always @(posedge clk) q <= y;
        endmodule"""
    service.api.post("/cores", files={"files": ("odd_steps.v", source)}).raise_for_status()
    (row,) = service.measure("odd_steps", targets=["ecp5-25k-6"], seeds=1)
    assert row["luts"] < 2 * 64  # with its adders, it would have four times 64
    assert_reproduces(service, row, tmp_path)


def test_an_upload_s_bundle_finds_the_files_that_it_includes_and_reads(service, tmp_path):
    files = {
        "my rtl/table.v": """`include "my width.vh"
            module looked_up (input clk, input [1:0] a, output reg [`WIDTH-1:0] q);
              reg [`WIDTH-1:0] words [0:3];
              initial $readmemh("words.hex", words);
              always @(posedge clk) q <= q + words[a];
            endmodule""",
        "my rtl/my width.vh": "`define WIDTH 6",
        "data/words.hex": "3 1c 2a 7",
    }
    service.api.post("/cores", files=[("files", file) for file in files.items()]).raise_for_status()
    (row,) = service.measure("looked_up", targets=["ecp5-25k-6"], strategies=["plain"], seeds=1)
    assert sorted(service.get(f"/results/{row['id']}")["sources"]) == sorted(files)
    assert_reproduces(service, row, tmp_path)


LINES = st.lists(st.sampled_from(["a", "b", "c", "", "é"]), max_size=30)


@given(LINES, LINES)
def test_a_diff_turns_the_first_file_into_the_second(old, new):
    before, after = ({"f": "".join(f"{line}\r\n" for line in lines)} for lines in (old, new))
    files = diff_sources(before, after, str.encode).files
    lines = [line for file in files for hunk in file.hunks for line in hunk]
    removed = {line.before for line in lines if line.after is None}
    patched = [text for number, text in enumerate(old, start=1) if number not in removed]
    for line in lines:
        if line.before is None:
            patched.insert(line.after - 1, line.text)
        else:
            assert old[line.before - 1] == line.text
    assert patched == new


def test_a_diff_that_is_too_long_still_names_its_files():
    long = "\n" * (source_diff.MAX_FILE_LINES + 1)
    found = diff_sources({"long": long, "short": "a"}, {"long": "", "short": "b"}, str.encode)
    assert [(file.path, file.hunks is None) for file in found.files] == [
        ("long", True),
        ("short", False),
    ]
