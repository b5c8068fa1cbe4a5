"""The three ciphers of Sugier 2015, and the bench that judges them."""

import json
from math import ceil

import pytest
from direct import edit

from lutsweep.domain.figures import Simulated
from lutsweep.domain.jobs import Cause

ARCHITECTURES = {"x1": (1, 1), "x2": (2, 1), "x5": (5, 1), "ppl2": (2, 2), "ppl5": (5, 5)}
PAPER_LATENCY = {
    "aes128": {"x1": 11, "x2": 6, "x5": 3, "ppl2": 11, "ppl5": 11},
    "salsa20": {"x1": 10, "x2": 5, "x5": 2, "ppl2": 10, "ppl5": 10},
    "keccak-f": {"x1": 20, "x2": 10, "x5": 4, "ppl2": 20, "ppl5": 20},
}
RING = "common/rtl/round_ring.sv"


@pytest.mark.parametrize("arch", ARCHITECTURES)
@pytest.mark.parametrize("core", PAPER_LATENCY)
def test_the_papers_variants_pass_within_its_latency(direct, core, arch):
    figures = direct.simulate(core, {"arch": arch})
    assert isinstance(figures, Simulated), figures
    assert figures.latency_cycles <= PAPER_LATENCY[core][arch]
    assert figures.streams == ARCHITECTURES[arch][1]
    assert figures.cycles_per_block * figures.streams == figures.latency_cycles
    assert figures.known_answers == 10


@pytest.mark.parametrize("arch", ARCHITECTURES)
@pytest.mark.parametrize(("width", "rounds"), [(200, 18), (800, 22), (1600, 24)])
def test_the_unroll_factor_need_not_divide_the_rounds(direct, width, rounds, arch):
    figures = direct.simulate("keccak-f", {"arch": arch, "width": width})
    assert isinstance(figures, Simulated), figures
    copies, streams = ARCHITECTURES[arch]
    assert figures.cycles_per_block == ceil(rounds / copies)
    assert figures.latency_cycles == (rounds if streams > 1 else ceil(rounds / copies))


@pytest.mark.parametrize(
    ("core", "luts"), [("aes128", 1400), ("salsa20", 3367), ("keccak-f", 1339)]
)
def test_x1_is_no_larger_than_the_papers_on_spartan6(direct, core, luts):
    area = direct.synthesise(core, target="xc6s").area
    assert luts / 2 < area.luts <= luts
    assert area.brams == area.dsps == 0


@pytest.mark.parametrize(
    ("path", "old", "new", "symptom"),
    [
        ("salsa20/rtl/salsa20_double_round.sv", "b + a, 9", "b + a, 8", "Vector 2"),
        ("models/salsa20_model.py", "(c, b, a, 9)", "(c, b, a, 8)", "Random case 1"),
        (RING, "advance = !out_valid || out_ready", "advance = 1'b1", "withdrew an output"),
        (RING, "if (advance) state_q", "state_q", "changed or withdrew"),
        (RING, "in_ready = advance && !laps_again", "in_ready = !laps_again", "no transfer"),
        (RING, "laps_again || in_valid", "1'b1", "answer|no input called for"),
        (RING, "if (rst) valid_q <= '0;", "", "X or Z"),
        (RING, "if (rst) valid_q", "if (rst && $time < 9) valid_q", "no input called for"),
    ],
)
def test_the_bench_catches(direct, hdl, path, old, new, symptom):
    edit(hdl / path, old, new)
    failure = direct.simulate("salsa20", {"arch": "ppl2"})
    assert failure.cause is Cause.WRONG_ANSWER
    assert any(part in failure.message for part in symptom.split("|")), failure.message


def aes_vectors(hdl, **changes):
    vectors = json.loads((hdl / "vectors/aes128.json").read_text())
    vectors["vectors"][2] |= changes
    return vectors


def test_a_wrong_vector_is_named(direct, hdl):
    failure = direct.simulate("aes128", vectors=aes_vectors(hdl, ciphertext="00" * 16))
    assert failure.cause is Cause.WRONG_ANSWER
    assert "Vector 3" in failure.message
    assert "got 69c4e0d86a7b0430d8cdb78070b4c55a" in failure.message


def test_vectors_may_be_typed_in_capitals_with_spaces_or_a_prefix(direct, hdl):
    typed = aes_vectors(
        hdl,
        plaintext="00112233 44556677 8899AABB CCDDEEFF",
        ciphertext="0x69C4E0D86A7B0430D8CDB78070B4C55A",
    )
    assert isinstance(direct.simulate("aes128", vectors=typed), Simulated)


@pytest.mark.parametrize(
    ("key", "reason"), [("00" * 15, "15 bytes, not 16"), ("0g", "hexadecimal"), (7, "hexadecimal")]
)
def test_an_unusable_vector_is_not_blamed_on_the_core(direct, hdl, key, reason):
    failure = direct.simulate("aes128", vectors=aes_vectors(hdl, key=key))
    assert failure.cause is Cause.BAD_VECTORS
    assert "Vector 3" in failure.message
    assert reason in failure.message


def test_a_bench_that_crashes_is_no_pass(direct, hdl):
    edit(hdl / "models/aes_model.py", "return bytes(state)", "raise RuntimeError")
    assert direct.simulate("aes128").cause is Cause.TOOL_ERROR


def test_an_illegal_parameter_stops_both_tools(direct, hdl):
    edit(hdl / "common/arch.toml", "UNROLL = 1,", "UNROLL = 11,")
    for failure in (direct.simulate("salsa20"), direct.synthesise("salsa20")):
        assert "UNROLL_must_be_between_1_and_ROUNDS" in failure.message
