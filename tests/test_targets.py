"""The harness and the routers of every family, on designs of the test's own."""

import json

import pytest

from lutsweep.catalog.targets import fpga_targets
from lutsweep.domain.figures import Routed, Synthesised
from lutsweep.domain.jobs import Cause, JobState
from lutsweep.domain.points import JobStatus
from lutsweep.domain.targets import Area

ECP5, ICE40, NEXUS, GOWIN = "ecp5-25k-6", "ice40-hx8k", "nexus-40k-9", "gowin-gw1n-9"
FAMILIES = [ECP5, ICE40, NEXUS, GOWIN]


class Built:
    """A design taken through the stages, as a point of a sweep would take it."""

    def __init__(self, direct, source, target, strategy="plain"):
        self.direct = direct
        plan = direct.plan("keccak-f", target=target, strategies=[strategy], seeds=1)
        (point,) = plan.points.values()
        self.point = point.model_copy(update={"simulations": []})
        (spec,) = (job.spec for job in plan.jobs if job.spec.stage == "synthesise")
        self.figures = direct.run(direct.with_source(spec, source, "top")).result

    @property
    def obstacle(self):
        assert isinstance(self.figures, Synthesised), self.figures
        return self.point.obstacle(self.figures)

    def route(self):
        assert self.obstacle is None
        jobs = {self.point.synthesis: JobStatus(JobState.DONE, self.figures.model_dump())}
        outcome = self.direct.run(*self.point.routes(jobs))
        assert isinstance(outcome.result, Routed), outcome.result
        self.artifacts = {n: self.direct.store.get(d) for n, d in outcome.artifacts.items()}
        self.report = json.loads(self.artifacts["report.json"])
        return outcome.result

    @property
    def sites(self):
        return self.figures.area.luts + self.figures.harness_luts

    @property
    def routed_sites(self):
        """The LUT sites of the routed design. Gowin's carry cells have a count of their own."""
        kinds = ("TRELLIS_COMB", "ICESTORM_LC", "OXIDE_COMB", "LUT4", "ALU")
        return sum(self.report["utilization"].get(kind, {"used": 0})["used"] for kind in kinds)

    def crossings(self):
        """The pairs of clock edges between which paths run."""
        ends = {(path["from"], path["to"]) for path in self.report["critical_paths"]}
        return {pair for pair in ends if pair[0] != pair[1] and "<async>" not in pair}


# Each clock has ports of its own, and one of them is a falling edge, with an asynchronous reset.
CLOCKS = """
module top(input [2:1] clk, input fast, rst, input [15:0] a, input b, c, f, through,
           output reg [15:0] c0, output reg y, z, output mixed, forwarded, zero);
  always @(posedge clk[1]) c0 <= c0 + (a ^ {16{^c0}});
  always @(posedge fast) y <= b;
  always @(negedge clk[2] or posedge rst) if (rst) z <= 0; else z <= c ^ f;
  assign mixed = y ^ through;
  assign forwarded = fast;
  assign zero = 0;
endmodule
"""


@pytest.mark.parametrize("target", FAMILIES)
def test_each_port_is_timed_by_its_own_clock_and_edge(direct, target):
    built = Built(direct, CLOCKS, target)
    assert built.figures.clocks == ["clk[1]", "clk[2]", "fast"]
    routed = built.route()
    assert list(routed.clocks) == built.figures.clocks
    assert routed.fmax_mhz == routed.clocks["clk[1]"] < routed.clocks["fast"]
    assert 1000 / (routed.logic_ns + routed.routing_ns) == pytest.approx(routed.fmax_mhz, rel=0.01)
    assert built.crossings() == set()

    assert built.routed_sites == pytest.approx(built.sites, abs=2)


def test_thousands_of_ports_and_no_clock(direct):
    source = "module top(input [1999:0] a, output [99:0] y); assign y = a[99:0] ^ a[1999:1900];"
    built = Built(direct, f"{source} endmodule", ICE40)
    figures = built.figures
    assert (figures.clocks, figures.area.ffs, figures.harness_ffs) == ([], 0, 2100)
    assert 100 <= figures.area.luts <= 102
    routed = built.route()
    assert (routed.in_harness, routed.clocks) == (False, {})
    assert built.routed_sites == pytest.approx(built.sites, abs=2)


def clocked_inputs(count):
    return (
        f"module top(input [{count - 1}:0] clk, a, output reg [{count - 1}:0] y);"
        f"for (genvar i = 0; i < {count}; i++) always @(posedge clk[i]) y[i] <= y[i] ^ a[i];"
        "endmodule"
    )


@pytest.mark.parametrize("target", [ICE40, "ice40-up5k", NEXUS, GOWIN, "gowin-gw2a-18"])
def test_every_clock_pin_of_a_package_works(direct, target):
    pins = fpga_targets()[target].clock_pins
    built = Built(direct, clocked_inputs(len(pins.pins)), target)
    assert len(built.route().clocks) == len(pins.pins)
    assert all(pin in built.artifacts[pins.file].decode() for pin in pins.pins)


def test_does_not_fit_says_by_how_much_with_the_harness(direct):
    wide = "module top(input [5279:0] a, output y); assign y = a[0] ^ a[1]; endmodule"
    built = Built(direct, wide, "ice40-up5k")
    assert built.obstacle.cause is Cause.DOES_NOT_FIT
    assert built.figures.area.luts < 5
    assert f"needs {built.sites:,} LUTs with its harness" in built.obstacle.message
    assert "5,281 flip-flops with its harness, and the device has 5,280 (1 too few)" in (
        built.obstacle.message
    )
    crowded = Built(direct, clocked_inputs(4), GOWIN).obstacle
    assert "needs 4 clock pins, and the device has 3" in crowded.message


MEMORY = """
module top(input write_clk, read_clk, we, input [8:0] w, r, input [31:0] d, output [31:0] p);
  reg [31:0] memory [0:511];
  reg [31:0] q;
  always @(posedge write_clk) if (we) memory[w] <= d;
  always @(posedge read_clk) q <= memory[r];
  assign p = {q[31:10], 10'(q[9:0] * q[19:10])};
endmodule
"""


@pytest.mark.parametrize(("target", "dsps"), [(ECP5, 1), (ICE40, 0), (NEXUS, 1), (GOWIN, 0)])
def test_block_ram_and_multipliers_are_counted_and_timed(direct, target, dsps):
    built = Built(direct, MEMORY, target, "auto")
    assert (built.figures.area.brams, built.figures.area.dsps) == (1, dsps)
    clocks = built.route().clocks
    assert clocks["read_clk"] < clocks["write_clk"] / 1.5
    assert built.crossings() == set()


def test_gowin_times_the_read_of_a_narrow_ram_too(direct):
    built = Built(direct, MEMORY.replace("[31:0] memory", "[11:0] memory"), GOWIN)
    assert built.figures.cells["DPX9B"] == 1
    clocks = built.route().clocks
    assert clocks["read_clk"] < clocks["write_clk"] / 1.5


def test_a_register_before_a_nexus_dsp_keeps_its_other_readers(direct):
    source = """module top(input clk, input [15:0] a, b, output [31:0] p, output reg [15:0] q);
                always @(posedge clk) q <= a; assign p = q * b; endmodule"""
    area = Built(direct, source, NEXUS).figures.area
    assert (area.ffs, area.dsps) == (16, 1)


@pytest.mark.parametrize(("target", "strategy"), [(ECP5, "auto"), (GOWIN, "plain")])
def test_an_inout_port_is_timed_both_ways(direct, target, strategy):
    source = """module top(input clk, drive, inout [3:0] bus, output reg [3:0] seen);
                assign bus = drive ? ~seen : 'z; always @(posedge clk) seen <= bus; endmodule"""
    built = Built(direct, source, target, strategy)
    # One for `drive`, four for `seen`, and for the bus four in, four out and an enable.
    assert (built.figures.area.ffs, built.figures.harness_ffs) == (4, 14)
    built.route()


@pytest.mark.parametrize(
    ("target", "body", "message"),
    [
        (
            ECP5,
            "reg half; always @(posedge clk) half <= ~half; always @(posedge half) y <= a;",
            "half",
        ),
        (ECP5, "wire gated = clk & b; always @(posedge gated) y <= a;", "clock gated is made"),
        (
            ECP5,
            "wire x; LUT4 #(16'h6) loop(.A(a), .B(x), .C(b), .D(b), .Z(x)); always @* y = x;",
            "loop",
        ),
        (GOWIN, "always @* if (b) y = a;", "latches"),
        (
            "ice40-up5k",
            "wire [31:0] p; SB_MAC16 m(.A({16{a}}), .B({16{b}}), .O(p)); always @* y = p[0];",
            "DSPs",
        ),
    ],
)
def test_what_cannot_be_timed_keeps_its_area_and_says_why(direct, target, body, message):
    built = Built(direct, f"module top(input clk, a, b, output reg y); {body} endmodule", target)
    assert built.obstacle.cause is Cause.CANNOT_BE_TIMED
    assert message in built.obstacle.message
    assert built.figures.area != Area()
    assert built.figures.netlist is None


def test_an_output_tied_to_a_constant_cell_is_optimised_away(direct):
    source = "module top(input a, output y); assign y = a & 0; endmodule"
    assert Built(direct, source, NEXUS).figures.cause is Cause.OPTIMISED_AWAY


def test_a_bundled_core_is_routed_on_the_other_families_by_the_service(service):
    targets = [ICE40, NEXUS, GOWIN]
    rows = service.measure("keccak-f", {"width": 200}, targets=targets, seeds=1)
    assert [(row["status"], row["warning"]) for row in rows] == [("ok", None)] * len(targets)
    assert len({row["ffs"] for row in rows}) == 1
    assert all(600 < row["luts"] < 1000 and row["throughput_mbps"] > 0 for row in rows)
