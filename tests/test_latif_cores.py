"""The hash cores of Latif 2012, and the interface and driver that they share."""

import json

import pytest
from direct import edit

from lutsweep.domain.jobs import Cause, Simulated
from lutsweep.errors import InvalidRequestError

PAPER_CYCLES = {
    "jh": {256: 42, 512: 42},
    "keccak": {256: 24, 512: 24},
    "skein": {256: 19, 512: 19},
    "groestl": {256: 10, 512: 14},
}
PASSES_FOR_ONE_BLOCK = {"jh": 1, "keccak": 1, "skein": 2, "groestl": 2}
MAPPED_CORES = {"jh": "jh", "keccak": "keccak", "skein": "skein-512"}
MAPPINGS = ["inferred", "lut"]
# Grøstl cannot fit in its 1467 slices; docs/cores/groestl.md says why.
VIRTEX6_SLICES = {"jh": 562, "keccak": 915, "skein": 1163}
LUTS_A_SLICE = 4
SEQUENCER = "common/rtl/hash_sequencer.sv"


def longest_vector(hdl, algorithm):
    """Primitives simulate slowly, and the bench adds random messages anyway."""
    vectors = json.loads((hdl / f"vectors/{algorithm}.json").read_text())
    return vectors | {"vectors": vectors["vectors"][-1:]}


@pytest.mark.parametrize("digest", [256, 512])
@pytest.mark.parametrize(
    ("core", "params"),
    [("groestl", {})] + [(core, {"mapping": m}) for core in MAPPED_CORES for m in MAPPINGS],
)
def test_every_variant_passes_in_the_papers_cycles(direct, core, params, digest):
    cycles = PAPER_CYCLES[core][digest]
    specs = direct.specs("simulate", core, params | {"digest": digest}, target=None)
    assert len(specs) == (2 if core == "keccak" else 1)
    for spec in specs:
        figures = direct.run(spec).result
        assert isinstance(figures, Simulated), figures
        assert figures.cycles_per_block == figures.latency_cycles == cycles
        assert figures.one_block_cycles == PASSES_FOR_ONE_BLOCK[core] * cycles + 1
        assert figures.io_cycles == 0
        assert figures.known_answers >= 11


@pytest.mark.parametrize(
    ("target", "digest", "primitive"), [("xc6v", 256, "LUT6_2"), ("ecp5-25k-6", 512, "LUT4")]
)
@pytest.mark.parametrize("core", MAPPED_CORES)
def test_each_familys_primitives_give_the_right_digests(
    direct, hdl, core, target, digest, primitive
):
    vectors = longest_vector(hdl, f"{MAPPED_CORES[core]}-{digest}")
    params = {"digest": digest, "mapping": "lut"}
    (spec,) = direct.specs("simulate", core, params, target, vectors=vectors)
    assert any(source.path.endswith(f"/{primitive}.sv") for source in spec.design.sources)
    figures = direct.run(spec).result
    assert isinstance(figures, Simulated), figures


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
