"""The five papers' reports."""

import json

import pytest
from service import lutsweep
from test_tables import compiled, row

from lutsweep import catalog, resources
from lutsweep.catalog.papers import papers, published_figures, published_rows
from lutsweep.catalog.targets import fpga_targets
from lutsweep.reporting.claims import Verdict, check
from lutsweep.reporting.reproduction import Reproduction

# Operating points in the text, which are in none of the paper's tables.
NOT_TABULATED = {"section IV"}


def reproduction(name, rows=()):
    cores = catalog.load_cores(resources.HDL)
    published = published_rows(name) + published_figures(name)
    filled = Reproduction(papers()[name], published, cores, fpga_targets())
    filled.take([{"revision": cores[each["core"]].revision} | each for each in rows])
    return filled


def keccak(id, arch, mhz, **fields):
    names = {"core": "keccak-f", "algorithm": "keccak-f400", "variant": f"arch={arch} width=400"}
    made = row(id, arch, mhz, **names | {"target": "ecp5-85k-6"} | fields)
    return made if "revision" in fields else {k: v for k, v in made.items() if k != "revision"}


def cell(table, line, title):
    [place] = [i for i, column in enumerate(table.columns) if column.title.startswith(title)]
    return [each.cells[place] for each in table.lines if each.cells[0].text == line][-1]


@pytest.mark.parametrize("name", papers())
def test_every_published_figure_and_misprint_is_shown(name):
    filled = reproduction(name)
    tables = filled.tables()
    cells = [cell for table in tables for line in table.lines for cell in line.cells]
    shown = {cell.text.rpartition(" × ")[2] for cell in cells if cell.value is not None}
    for record in published_rows(name) + published_figures(name):
        # A table may leave out what the paper states only in its text or in another table.
        left_out = ("block_bits", "streams", "cycles_per_block", "brams", "slices")
        figures = {text for name, text in record["printed"].items() if name not in left_out}
        assert record["table"] in NOT_TABULATED or figures <= shown, record
    notes = {note.text for table in tables for note in table.notes}
    assert {misprint.note for misprint in filled.paper.misprints} <= notes
    assert all(c.device and c.unit for table in tables for c in table.columns if c.numeric)


@pytest.mark.parametrize("name", papers())
def test_a_report_names_only_cores_and_parameters_that_exist(name):
    cores, paper = catalog.load_cores(resources.HDL), papers()[name]
    filled = reproduction(name)
    picks = [case for claim in paper.claims for case in filled.expand(claim.cases)]
    for table in paper.tables:
        picks += [
            r.plus(c) for r in filled.expand(table.rows) for c in filled.expand(table.columns)
        ]
    for pick in (pick for pick in picks if "core" in pick.here):
        parameters = {p.name for p in cores[pick.here["core"]].manifest.parameters}
        assert pick.here.keys() - parameters <= {"core", "target", "algorithm", "operation"}
    assert {check(claim, filled).verdict for claim in paper.claims} == {Verdict.NOT_RUN}


def test_a_cell_says_why_it_has_no_figure():
    failed = {"status": "failed", "cause": "does_not_fit", "error": "Too large."}
    rows = [keccak(1, "x1", (100,)), keccak(2, "x2", (40,), revision="old")]
    rows += [keccak(3, "x5", (), **failed), keccak(4, "ppl2", (), status="queued", stage="route")]
    filled = reproduction("sugier2015", rows)
    first, second, *_ = filled.tables()
    assert cell(first, "Keccak", "Clock period / Here (xc3s").state == "unmeasurable"
    assert cell(first, "Keccak", "Clock period / Here (ecp5").text == "10.0"
    ours = [cell(second, arch, "Period / estimate / Here") for arch in ("x2", "x5", "PPL2", "PPL5")]
    assert [each.text for each in ours] == ["1.25", "failed", "running", "not run"]
    notes = {note.mark: note.text for note in second.notes}
    assert "earlier revision" in notes[ours[0].marks[0]]
    assert notes[ours[1].marks[0]] == "Too large."
    to_run = {
        w.params["arch"] for w in filled.to_run if w.key[::2][:2] == ("keccak-f", "ecp5-85k-6")
    }
    assert (to_run, filled.running) == ({"x2", "ppl5"}, 1)


@pytest.mark.parametrize(
    ("pipelined", "verdict"),
    [
        ((99, 100, 101), "holds so far"),
        ((88, 91, 95), "too close to call"),
        ((70,), "does not hold"),
    ],
)
def test_a_claim_is_judged_over_the_seeds(pipelined, verdict):
    filled = reproduction("sugier2015", [keccak(1, "x1", (100,)), keccak(2, "ppl2", pipelined)])
    [claim] = [claim for claim in filled.paper.claims if claim.text.startswith("Pipelining")]
    assert check(claim, filled).verdict == verdict


@pytest.mark.parametrize(
    ("first", "verdict"),
    [((150, 151, 152), "holds"), ((139, 141, 150), "too close to call"), ((90,), "does not hold")],
)
def test_a_winner_must_be_clear_of_the_seed_spread(first, verdict):
    names = {"core": "compact-chacha", "algorithm": "chacha8", "target": "ecp5-85k-6"}
    names["revision"] = catalog.load_cores(resources.HDL)["compact-chacha"].revision
    clocks = zip("①②③", (first, (100,), (138, 140, 142)), strict=True)
    rows = [row(i, "", mhz, variant=f"pipeline={p}", **names) for i, (p, mhz) in enumerate(clocks)]
    filled = reproduction("at2014", rows)
    [claim] = [claim for claim in filled.paper.claims if "fastest clock" in claim.text]
    assert check(claim, filled).cases[0].verdict == verdict


def test_all_five_compile_with_a_real_result_in_them(service, tmp_path):
    [measured] = service.measure("keccak-f", {"arch": "x1", "width": 400}, targets=["xc6s"])
    exports = (service.api.get(f"/reports/{name}/export?format=latex") for name in papers())
    text = compiled("".join(each.raise_for_status().text for each in exports), tmp_path)
    assert f"1339 {measured['luts']}" in " ".join(text.split())

    done = lutsweep(service.home, "report", "sugier2015", "--table", "1", "--format", "json")
    [ours] = [each for each in json.loads(done.stdout) if each["value"] == measured["luts"]]
    assert (ours["section"], ours["row"]) == ("Spartan-6", {"Cipher": "Keccak"})
    assert (ours["column"], ours["result"]) == (["Area", "Here"], measured["id"])
