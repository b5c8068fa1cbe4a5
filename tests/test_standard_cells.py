"""The Liberty target, on Debian's OSU 0.18 µm library."""

import sys
from pathlib import Path

import pytest
from direct import edit
from service import Service

from lutsweep.domain.jobs import Cause
from lutsweep.errors import LutsweepError

EXAMPLE = Path(__file__).parents[1] / "docs/osu018.toml"
UNPACKED = Path(sys.prefix, "osu018")
LATCHES = """
module top(input clk, open, input [3:0] d, output logic [3:0] q);
  always_latch if (open) q = d;
endmodule
"""


@pytest.fixture
def definition(home):
    if not (UNPACKED / "usr").is_dir():
        pytest.skip("`make test` gets the OSU library only where there is apt-get")
    home.mkdir(exist_ok=True)
    path = home / "cell-libraries.toml"
    path.write_text(EXAMPLE.read_text().replace('"/usr/', f'"{UNPACKED}/usr/'))
    return path


def synthesise(direct, source, strategy="auto"):
    (spec,) = direct.specs("synthesise", "keccak-f", target="osu018", strategies=[strategy])
    return direct.run(direct.with_source(spec, source, "top")).result


def test_area_is_in_nand_gates_and_the_period_includes_the_register(direct, definition):
    source = (
        "module top(input clk, a, b, output reg q); always @(posedge clk) q <= ~(a & b); endmodule"
    )
    gates = synthesise(direct, source)
    assert (gates.cells, gates.ffs) == ({"DFFPOSX1": 1, "NAND2X1": 1}, 1)
    assert gates.kge == pytest.approx((96 + 24) / 24 / 1000)
    assert 0.35 < gates.period_ns < 0.5


def test_auto_keeps_an_adder_fast(direct, definition):
    adder = "module top(input clk, input [31:0] a, b, output [31:0] y); assign y = a + b; endmodule"
    assert synthesise(direct, adder).period_ns < 0.7 * synthesise(direct, adder, "plain").period_ns


def test_a_cell_without_area_is_an_error_unless_the_definition_gives_one(direct, definition):
    gates = synthesise(direct, LATCHES)
    assert (gates.assumed_areas, gates.ffs) == ({"LATCH": 56}, 4)
    assert gates.kge == pytest.approx(4 * 56 / 24 / 1000)

    edit(definition, "LATCH = 56", "")
    failure = synthesise(direct, LATCHES)
    assert failure.cause is Cause.UNKNOWN_CELL
    assert "LATCH" in failure.message


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("register_ns", "register_ps", "register_ns: Field required"),
        ("LATCH = 56", "LATCH = 0", "greater than 0"),
        ("stdcells.lib", "absent.lib", "absent.lib"),
        ('"BUFX2"', '"BUFX2; quit"', "driving_cell"),
        ("osu018]", "xc7]", "taken"),
    ],
)
def test_a_bad_definition_names_its_fault(direct, definition, old, new, said):
    edit(definition, old, new)
    with pytest.raises(LutsweepError, match=said):
        direct.plan("keccak-f", target="osu018")


def test_an_estimate_never_takes_the_place_of_a_measurement(home, definition):
    definition.write_text(definition.read_text(), encoding="utf-8-sig", newline="\r\n")
    with Service(home) as service:
        assert service.get("/targets")["items"][-1]["title"] == "OSU 0.18 µm"
        (row,) = service.measure("keccak-f", {"width": 200}, targets=["osu018"])
    assert (row["status"], row["ffs"], row["warning"]) == ("ok", 207, None)
    assert 2 < row["kge"] < 8
    assert row["estimated_mbps"] == pytest.approx(200 * row["estimated_fmax_mhz"] / 18)
    assert row["estimated_kbps_per_ge"] == pytest.approx(row["estimated_mbps"] / row["kge"])
    assert row["fmax_mhz"] is row["throughput_mbps"] is row["luts"] is None
