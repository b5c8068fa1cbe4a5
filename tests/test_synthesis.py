"""Yosys and nextpnr, for real: what is counted, and what fails with which cause."""

import json
import subprocess
from random import Random

import pytest
from direct import TOOLCHAIN, edit
from service import processes_of

from lutsweep.catalog.targets import fpga_targets
from lutsweep.domain.figures import Simulated
from lutsweep.domain.jobs import Cause, File, RouteSpec
from lutsweep_worker.routing import read_report
from lutsweep_worker.synthesis.netlist import Netlist

SMALL = {"width": 200}


def synthesise_source(direct, text, target="ecp5-25k-6", strategy="auto"):
    (spec,) = direct.specs("synthesise", "keccak-f", target=target, strategies=[strategy])
    return direct.run(direct.with_source(spec, text, "top")).result


def route(direct, synthesised):
    spec = RouteSpec(
        tools=TOOLCHAIN.versions["route"],
        netlist=synthesised.netlist,
        router="nextpnr-ecp5",
        arguments=fpga_targets()["ecp5-25k-6"].route_arguments,
        seed=1,
    )
    return direct.run(spec)


@pytest.mark.parametrize(
    ("core", "params", "target", "strategy"),
    [
        ("keccak-f", {"arch": "ppl2", "width": 200}, "ecp5-25k-6", "auto"),
        ("keccak-f", {"arch": "x2", "width": 200}, "ecp5-25k-6", "fast"),
        ("keccak-f", {"arch": "x1", "width": 200}, "ecp5-25k-6", "small"),
        ("keccak-f", {"arch": "x2", "width": 200}, "xc3s", "auto"),
        ("aes128", {}, "xc6s", "auto"),
    ],
)
def test_a_strategys_netlist_passes_the_bench(direct, tmp_path, core, params, target, strategy):
    library = "xilinx/cells_sim.v" if target.startswith("xc") else "lattice/cells_sim_ecp5.v"
    (synthesis,) = direct.specs("synthesise", core, params, target, strategies=[strategy])
    outcome = direct.run(synthesis)
    assert (len(outcome.result.recipes) > 1) == (strategy != "fast")
    (tmp_path / "mapped.json").write_bytes(direct.store.get(outcome.artifacts["mapped.json"]))
    top = synthesis.design.top
    script = (
        "read_json mapped.json; delete =A:blackbox; "
        f"read_verilog -defer -overwrite -DNO_INCLUDES +/{library}; "
        f"hierarchy -top {top}; proc; flatten -wb; hierarchy -top {top}; opt -full; splitnets; "
        "opt_clean -purge; write_verilog -noattr gates.v"
    )
    subprocess.run(
        [*TOOLCHAIN.command("yosys"), "-q", "-p", script], cwd=tmp_path, timeout=300, check=True
    )

    # The driver needs the parameters, which synthesis has used up.
    (simulation,) = direct.specs("simulate", core, params, target)
    declared = "".join(f"parameter {name} = 0;" for name in simulation.design.parameters)
    gates = (tmp_path / "gates.v").read_text().replace("endmodule", f"{declared}\nendmodule")
    source = File(path="gates.v", digest=direct.store.put(gates.encode()))
    design = simulation.design.model_copy(update={"sources": [source]})
    figures = direct.run(simulation.model_copy(update={"design": design})).result
    assert isinstance(figures, Simulated), figures
    assert figures == direct.run(simulation).result


def test_auto_chooses_wide_luts_module_by_module(direct):
    auto, small = (direct.synthesise("aes128", strategies=[name]) for name in ("auto", "small"))
    assert (small.recipes["aes_sbox"], small.recipes["aes_round"]) == ("wide", "narrow")
    # A few LUTs more buy a level of logic.
    assert small.area.luts < auto.area.luts < 1.05 * small.area.luts
    assert auto.logic_levels < small.logic_levels


def test_plain_has_the_area_of_a_direct_run_of_yosys(direct, hdl):
    (spec,) = direct.specs("synthesise", "keccak-f", SMALL, "xc7", strategies=["plain"])
    script = (
        f"read_verilog -defer -sv {' '.join(file.path for file in spec.design.sources)}; "
        "hierarchy -top keccak_f -chparam WIDTH 200 -chparam UNROLL 1 -chparam PIPELINED 0; "
        "rename -top keccak_f; synth_xilinx -flatten -noiopad -noclkbuf -top keccak_f; "
        "tee -q -o stat.json stat -json"
    )
    subprocess.run(
        [*TOOLCHAIN.command("yosys"), "-q", "-p", script], cwd=hdl, timeout=300, check=True
    )
    cells = json.loads((hdl / "stat.json").read_text())["design"]["num_cells_by_type"]
    area = direct.run(spec).result.area
    assert area.luts == sum(n for name, n in cells.items() if name.startswith(("LUT", "INV")))
    assert area.ffs == cells["FDRE"]


def test_an_edit_that_leaves_the_circuit_alone_leaves_the_netlist_alone(direct, hdl):
    before = direct.synthesise("keccak-f", SMALL).netlist
    for source in (hdl / "keccak-f/rtl").iterdir():
        source.write_bytes(b"// A remark.\r\n" * 9 + source.read_bytes().replace(b"\n", b"\r\n"))
    assert direct.synthesise("keccak-f", SMALL).netlist == before


def test_the_canonical_netlist_ignores_names_and_order(direct):
    netlist = direct.store.get(direct.synthesise("keccak-f", SMALL).netlist)
    original = Netlist.from_module(json.loads(netlist)["modules"]["top"])
    cells = list(original.cells.values())
    Random(1).shuffle(cells)
    shuffled = Netlist(original.ports, {f"other{i}": cell for i, cell in enumerate(cells)})
    assert shuffled.canonical().to_json() == original.canonical().to_json()


XOR_16 = "module top(input [15:0] a, output y); assign y = ^a; endmodule"


def test_port_paths_are_timed_and_the_harness_takes_no_area(direct):
    synthesised = synthesise_source(direct, XOR_16)
    assert (synthesised.area.ffs, synthesised.harness_ffs) == (0, 17)
    assert synthesised.clocks == []
    assert (synthesised.cells, synthesised.logic_levels) == ({"LUT4": 5}, 2)

    outcome = route(direct, synthesised)
    routed = outcome.result
    assert not routed.in_harness
    assert 1000 / (routed.logic_ns + routed.routing_ns) == pytest.approx(routed.fmax_mhz, rel=0.01)
    printed = [
        line
        for line in direct.store.get(outcome.artifacts["log.txt"]).decode().splitlines()
        if "Max frequency" in line
    ]
    assert f"{routed.fmax_mhz:.2f} MHz" in printed[-1]


def test_a_critical_path_inside_the_harness_is_flagged():
    def report(sink):
        step = {
            "from": {"cell": "harness_a_0"},
            "to": {"cell": sink},
            "type": "routing",
            "delay": 2,
        }
        path = {"from": "posedge clk", "to": "posedge clk", "path": [step]}
        return {"fmax": {"clk": {"achieved": 500}}, "critical_paths": [path]}

    assert read_report(report("harness_y_0")).in_harness
    assert not read_report(report("c7")).in_harness


def test_carry_cells_count_as_luts_on_ecp5(direct):
    adder = "module top(input clk, input [31:0] a, b, output [31:0] y); assign y = a + b; endmodule"
    synthesised = synthesise_source(direct, adder)
    assert synthesised.cells == {"CCU2C": 16}
    assert 32 <= synthesised.area.luts <= 38
    assert synthesised.logic_levels == 1


MEMORIES = """
module top(input clk, we, input [9:0] w, r, input [17:0] d, output reg [17:0] q, output [3:0] s,
           output [31:0] p);
  (* no_rw_check *) reg [17:0] block [0:1023];
  reg [3:0] distributed [0:15];
  always @(posedge clk) begin
    if (we) block[w] <= d;
    if (we) distributed[w[3:0]] <= d[3:0];
    q <= block[r];
  end
  assign s = distributed[r[3:0]];
  assign p = d[15:0] * q[15:0];
endmodule
"""


@pytest.mark.parametrize("target", ["ecp5-25k-6", "xc3s", "xc6s", "xc5v", "xc6v", "xc7"])
def test_memories_and_multipliers_are_counted_on_every_family(direct, target):
    area = synthesise_source(direct, MEMORIES, target, "plain").area
    assert (area.brams, area.dsps) == (1, 1)
    assert 4 <= area.luts <= 12


@pytest.mark.parametrize(
    ("source", "cause", "message"),
    [
        (
            "module top(input clk, a, output y);\nassign y = ;\nendmodule",
            "syntax_error",
            "design.sv:2",
        ),
        (
            "module top(input clk, a, output y); assign y = a & 0; endmodule",
            "optimised_away",
            "away",
        ),
        (
            "module top(input clk, a, output y); DCCA odd(.CLKI(a), .CLKO(y)); endmodule",
            "unknown_cell",
            "DCCA",
        ),
    ],
)
@pytest.mark.parametrize("strategy", ["auto", "plain"])
def test_a_failure_names_its_cause(direct, source, cause, message, strategy):
    failure = synthesise_source(direct, source, strategy=strategy)
    assert failure.cause == cause
    assert message in failure.message


def test_the_simulator_points_at_a_syntax_error(direct, hdl):
    edit(hdl / "aes128/rtl/aes_sbox.sv", "module aes_sbox (", "module aes_sbox ((")
    failure = direct.simulate("aes128")
    assert failure.cause is Cause.SYNTAX_ERROR
    assert failure.message.startswith("aes128/rtl/aes_sbox.sv:4")


@pytest.mark.parametrize(
    ("limit", "cause"),
    [({"synthesise_timeout_s": 1}, Cause.TIMEOUT), ({"job_memory_mb": 10}, Cause.OUT_OF_MEMORY)],
)
def test_a_limit_ends_the_tool_and_keeps_its_log(direct, home, limit, cause):
    direct.settings = direct.settings.model_copy(update=limit)
    (spec,) = direct.specs(
        "synthesise", "keccak-f", {"width": 1600, "arch": "x5"}, strategies=["plain"]
    )
    outcome = direct.run(spec)
    assert outcome.result.cause is cause
    assert b"$ yosys" in direct.store.get(outcome.artifacts["log.txt"])
    assert processes_of(home) == []
    assert list(direct.settings.scratch.iterdir()) == []


def test_a_damaged_source_is_noticed(direct):
    (spec,) = direct.specs("synthesise", "keccak-f")
    for stored in direct.settings.artifacts.glob(f"*/{spec.design.sources[0].digest}*"):
        stored.write_bytes(stored.read_bytes()[:-20])
    assert direct.run(spec).result.cause is Cause.ARTIFACT_LOST


def test_a_job_for_other_tools_is_not_run(direct):
    (spec,) = direct.specs("synthesise", "keccak-f")
    failure = direct.run(spec.model_copy(update={"tools": {"yosys": "0.1"}})).result
    assert "Submit the sweep again" in failure.message


def test_logic_levels_stop_at_mapped_flip_flops(direct):
    source = """module top(input clk, input [5:0] a, output reg [5:0] y);
                reg [5:0] q; always @(posedge clk) {y, q} <= {q ^ {6{^q}}, a ^ {6{&a}}};
                endmodule"""
    assert synthesise_source(direct, source, "xc6s", "plain").logic_levels == 1


def test_a_bench_that_crashes_is_no_pass_though_the_simulator_ends_well(direct, hdl):
    (hdl / "aes128/aes128_driver.py").write_text("raise SystemExit(0)\n")
    assert direct.simulate("aes128").cause is Cause.TOOL_ERROR
