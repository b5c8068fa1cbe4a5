"""The variants that go beyond the papers, and the atlas."""

import pytest
from test_papers import cell, reproduction

from lutsweep import catalog, resources
from lutsweep.catalog import atlas
from lutsweep.catalog.papers import papers
from lutsweep.domain.figures import Simulated
from lutsweep.reporting.claims import Verdict, check


@pytest.mark.parametrize(
    ("core", "params", "cycles", "streams"),
    [
        ("aes128", {"arch": "deep"}, 10, 5),
        ("chacha", {"arch": "deep", "rounds": 20}, 10, 5),
        ("chacha", {"arch": "deep", "rounds": 8}, 4, 5),
        ("sha2", {"arch": "lean", "digest": 256}, 68, 1),
        ("sha2", {"arch": "lean", "digest": 512}, 84, 1),
        ("keccak", {"arch": "deep", "digest": 512}, 24, 3),
        ("keccak", {"arch": "wide", "digest": 256}, 24, 1),
        ("blake", {"message": "ram", "version": "round2", "rescheduled": True}, 21, 1),
        ("blake", {"message": "ram", "digest": 512}, 32, 1),
    ],
)
def test_it_passes_its_vectors(direct, core, params, cycles, streams):
    figures = direct.simulate(core, params)
    assert isinstance(figures, Simulated), figures
    assert (figures.cycles_per_block, figures.streams) == (cycles, streams)


@pytest.mark.parametrize("name", papers())
def test_the_atlas_fills_a_report_and_counts_as_not_run(name):
    filled, empty = reproduction(name, atlas.records(name)), reproduction(name)
    assert filled.rows.keys() == filled.wanted.keys()
    assert len(filled.to_run) == len(empty.to_run)
    for table in filled.tables():
        (mark,) = [note.mark for note in table.notes if atlas.ORIGIN in note.text] or [None]
        ours = [place for place, column in enumerate(table.columns) if column.label == "Here"]
        cells = [line.cells[place] for line in table.lines for place in ours]
        assert all(mark in cell.marks for cell in cells if cell.value is not None)


def test_a_stale_row_of_the_atlas_is_marked_and_decides_no_claim():
    cores = catalog.load_cores(resources.HDL)
    rows = atlas.records("sugier2015")
    fresh = reproduction("sugier2015", [r | {"revision": cores[r["core"]].revision} for r in rows])
    stale = reproduction("sugier2015", [row | {"revision": "old"} for row in rows])
    for filled, is_stale in ((fresh, False), (stale, True)):
        table = filled.tables()[0]
        marks = cell(table, "Keccak", "Clock period / Here (ecp5").marks
        assert any("Stale" in n.text for n in table.notes if n.mark in marks) is is_stale
        verdicts = {check(claim, filled).verdict for claim in filled.paper.claims}
        assert (verdicts == {Verdict.NOT_RUN}) is is_stale
