"""The hash cores of Latif 2012, and the interface and driver that they share."""

import pytest
from direct import edit

from lutsweep.domain.figures import Simulated
from lutsweep.domain.jobs import Cause
from lutsweep.errors import InvalidRequestError

PAPER_CYCLES = {
    "jh": {256: 42, 512: 42},
    "keccak": {256: 24, 512: 24},
    "skein": {256: 19, 512: 19},
    "groestl": {256: 10, 512: 14},
}
PASSES_FOR_ONE_BLOCK = {"jh": 1, "keccak": 1, "skein": 2, "groestl": 2}
# Grøstl cannot fit in its 1467 slices; docs/cores/groestl.md says why.
VIRTEX6_SLICES = {"jh": 562, "keccak": 915, "skein": 1163}
LUTS_A_SLICE = 4
SEQUENCER = "common/rtl/hash_sequencer.sv"


def assert_passes_in_the_papers_cycles(figures, core, digest):
    assert isinstance(figures, Simulated), figures
    cycles = PAPER_CYCLES[core][digest]
    assert figures.cycles_per_block == figures.latency_cycles == cycles
    assert figures.one_block_cycles == PASSES_FOR_ONE_BLOCK[core] * cycles + 1
    assert figures.io_cycles == 0
    assert figures.known_answers >= 11


@pytest.mark.parametrize("digest", [256, 512])
@pytest.mark.parametrize("core", PAPER_CYCLES)
def test_inferred_cores_pass_every_algorithm(direct, core, digest):
    specs = direct.specs("simulate", core, {"digest": digest})
    assert len(specs) == (2 if core == "keccak" else 1)
    for spec in specs:
        assert_passes_in_the_papers_cycles(direct.run(spec).result, core, digest)


# The digest size hardly changes the mapped logic, so each family takes one of the two.
@pytest.mark.parametrize(
    ("core", "digest", "target", "form"),
    [
        *((core, 256, "xc6v", "xilinx") for core in VIRTEX6_SLICES),
        *((core, 512, "ecp5-25k-6", "ecp5") for core in VIRTEX6_SLICES),
        ("keccak", 256, None, "portable"),
    ],
)
def test_mapped_cores_pass_in_each_form(direct, core, digest, target, form):
    spec = direct.specs("simulate", core, {"digest": digest, "mapping": "lut"}, target)[0]
    assert f"common/lut/{form}/lut_row.sv" in [source.path for source in spec.design.sources]
    assert_passes_in_the_papers_cycles(direct.run(spec).result, core, digest)


def test_mapping_by_hand_is_refused_where_there_is_no_form_for_it(direct):
    with pytest.raises(InvalidRequestError, match="six-input LUTs"):
        direct.plan("jh", {"mapping": "lut"}, "xc3s")


@pytest.mark.parametrize("core", VIRTEX6_SLICES)
def test_mapped_cores_fit_in_the_papers_slices_on_virtex6(direct, core):
    area = direct.synthesise(core, {"mapping": "lut"}, "xc6v").area
    limit = LUTS_A_SLICE * VIRTEX6_SLICES[core]
    assert limit / 2 < area.luts <= limit
    assert area.brams == area.dsps == 0


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(digest_valid && digest_ready)", "digest_valid"),
        ("|| (block_valid && block_ready)", "|| block_ready"),
    ],
    ids=["for room for its digest", "for its next block"],
)
def test_the_bench_catches_a_core_that_does_not_wait(direct, hdl, old, new):
    edit(hdl / SEQUENCER, old, new)
    assert direct.simulate("keccak").cause is Cause.WRONG_ANSWER
