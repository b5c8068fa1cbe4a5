"""Users' designs, inspected and built on the real tools."""

import shutil
from types import SimpleNamespace

import pytest
from direct import Direct

from lutsweep.confinement.tool_folder import JobFailedError, ToolFolder
from lutsweep.domain.jobs import Cause
from lutsweep.errors import InvalidRequestError, LutsweepError
from lutsweep.uploads import template
from lutsweep.uploads.inspection import inspect
from lutsweep.uploads.options import UploadOptions
from lutsweep.uploads.tree import Tree

needs_ghdl = pytest.mark.skipif(not shutil.which("ghdl"), reason="GHDL is not installed")
PLAIN = {"strategies": ["plain"]}

# Each parameter that arrives whole, with its type, adds its own number of flip-flops.
TYPED = """
module typed #(
  parameter UNROLL = 2, parameter OFFSET = 0, parameter [0:0] FAST = 0, parameter MODE = "slow",
  parameter [79:0] KEY = 80'h1, parameter [3:0] SMALL = 1, parameter TWICE = 2 * UNROLL
) (input clk, input [127:0] d, output [127:0] q);
  localparam N = UNROLL + TWICE + (OFFSET < 0 ? 4 : 0) + (FAST ? 8 : 0)
    + (MODE == "a; b\\" c" ? 16 : 0) + (KEY[79] ? 32 : 0);
  reg [N-1:0] r;
  always @(posedge clk) r <= d[N-1:0];
  assign q = r;
endmodule
"""

SYSTEM = {
    "a_top.sv": """
        `include "sizes.svh"
        module top import z_pkg::*; #(parameter mode_e MODE = Add) (
          input logic clk, input word_t d, output word_t q);
          bus link ();
          assign link.data = d;
          stage #(.MODE(MODE)) first (.clk, .link, .q);
        endmodule""",
    "b/stage.sv": """
        module stage #(parameter z_pkg::mode_e MODE = z_pkg::Add) (
          input logic clk, bus.sink link, output z_pkg::word_t q);
          always_ff @(posedge clk) q <= MODE == z_pkg::Add ? q + link.data : link.data;
        endmodule""",
    "c_bus.sv": "interface bus; z_pkg::word_t data; modport sink(input data); endinterface",
    "z_pkg.sv": """
        `include "sizes.svh"
        package z_pkg;
          typedef logic [`BITS-1:0] word_t;
          typedef enum logic {Add, Copy} mode_e;
        endpackage""",
    "include/sizes.svh": "`ifndef BITS\n`define BITS 5\n`endif\n",
    "sim/top_tb.sv": "module top_tb; top dut (.*); this does not parse endmodule",
}


def rom(folder="rtl", comment="plain"):
    return {
        f"{folder}/rom.v": f"""`include "{folder}.vh"
            // {comment}
            module rom (input clk, input [9:0] a, output reg [`BITS-1:0] sum);
              reg [`BITS-1:0] words [0:1023], word;
              function [`BITS-1:0] mixed(input [`BITS-1:0] x, y);
                mixed = x + (y ^ x >> 3); endfunction
              initial $readmemh("{folder}.hex", words);
              always @(posedge clk) begin word <= words[a]; sum <= mixed(sum, word); end
            endmodule""",
        f"{folder} inc/{folder}.vh": "`define BITS \\\n 16\n",
        f"{folder} data/{folder}.hex": "".join(
            f"{i * i * 40503 >> 3 & 0xFFFF:04x}\n" for i in range(1024)
        ),
    }


def described(core):
    return {p.name: (p.type.kind, p.default) for p in core.manifest.parameters}


@pytest.fixture
def direct(home):
    return Direct(home)


@pytest.mark.parametrize(("suffix", "reader"), [("v", "yosys"), ("sv", "slang")])
def test_parameters_keep_their_types_and_are_read_back(direct, suffix, reader):
    core = direct.upload({f"typed.{suffix}": TYPED})
    assert (core.manifest.upload.dialect.reader, core.manifest.upload.clocks) == (reader, ["clk"])
    assert described(core) == {
        "UNROLL": ("signed", 2),
        "OFFSET": ("signed", 0),
        "FAST": ("boolean", False),
        "MODE": ("string", "slow"),
        "KEY": ("bits", "0x1"),
        "SMALL": ("integer", 1),
        "TWICE": ("signed", None),
    }
    params = {"UNROLL": "1", "OFFSET": "-3", "FAST": "true", "MODE": 'a; b" c', "KEY": hex(2**79)}
    assert direct.synthesise(core, params, **PLAIN).area.ffs == 1 + 2 + 4 + 8 + 16 + 32

    failure = direct.synthesise(core, {"SMALL": 17})
    assert failure.cause is Cause.BAD_PARAMETER
    assert "SMALL was to be 17, but after elaboration it is 1" in failure.message


def test_packages_interfaces_includes_and_defines_in_any_order(direct):
    core = direct.upload(SYSTEM, define=["BITS=7"])
    assert core.manifest.sources == ["z_pkg.sv", "a_top.sv", "c_bus.sv", "b/stage.sv"]
    assert described(core) == {"MODE": ("enum", "Add")}
    built = direct.synthesise(core, {"mode": "copy"})
    assert built.cells == {"TRELLIS_FF": 7}


@pytest.mark.parametrize("reader", ["yosys", "slang"])
def test_sources_as_windows_saves_them_give_the_same_netlist(direct, reader):
    manifest = {"lutsweep.toml": f'reader = "{reader}"'}
    clean = direct.synthesise(direct.upload(rom() | manifest), **PLAIN)
    untidy = {
        path: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode("latin-1")
        for path, text in (rom("mes données; x", "café\n\n/* © */" + "\n" * 9) | manifest).items()
    }
    for path in [path for path in untidy if path.endswith(".v")]:
        untidy[path] = untidy[path].replace("données".encode("latin-1"), "données".encode())
    assert clean.area.brams == 1
    assert direct.synthesise(direct.upload(untidy), **PLAIN).netlist == clean.netlist


def test_line_ends_and_a_byte_order_mark_make_no_new_revision(direct):
    saved = {path: "\ufeff" + text.replace("\n", "\r\n") for path, text in rom().items()}
    assert direct.upload(saved).revision == direct.upload(rom()).revision


WIRE = "module {} (input a, output b); assign b = !a; endmodule\n"


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (
            {"my rtl/a b.v": "module a (input x);\n\n  wire = ;\nendmodule", "x.txt": ""},
            "^my rtl/a b.v:3",
        ),
        ({"a.sv": "module a (input x, output y);\n  assign y = z;\nendmodule"}, "^a.sv:2.*'z'"),
        ({"a.v": '`include "gone.vh"\n' + WIRE.format("a")}, "gone.vh"),
        ({path: text for path, text in rom().items() if "hex" not in path}, "rtl.hex"),
        ({"a.v": WIRE.format("a") + WIRE.format("b")}, r"Say which .*: a, b\.$"),
        ({"a.v": WIRE.format("a"), "old/a.v": WIRE.format("a") + "//"}, "a.v, old/a.v"),
        ({"a.v": WIRE.format("a").encode("utf-16")}, "UTF-16"),
        (
            {"a.v": "module a #(paramter W = 1) (input x);", "lutsweep.toml": "parameters.W = {}"},
            "^a.v:1",
        ),
        ({"a.txt": ""}, "no HDL"),
        ({"a.v": WIRE.format("a"), "lutsweep.toml": "tpo = 'a'"}, "lutsweep.toml: tpo"),
        ({"a.v": WIRE.format("a"), "lutsweep.toml": "top = 'a; stat'"}, "lutsweep.toml: top"),
        ({"a.v": WIRE.format("a"), "lutsweep.toml": "sources = '../a.v'"}, "outside the upload"),
        (
            {"a.v": WIRE.format("a"), "lutsweep.toml": "parameters.W.default = 1"},
            "Unknown parameter",
        ),
    ],
)
def test_a_design_that_cannot_be_read_says_why(direct, files, said):
    with pytest.raises((LutsweepError, JobFailedError), match=said):
        direct.inspect(files)


@pytest.mark.parametrize("suffix", ["v", "sv"])
def test_a_design_reads_no_file_outside_its_upload(direct, tmp_path, suffix):
    (tmp_path / "dummy.vh").write_text(WIRE.format("leaked"))
    (tmp_path / "dummy.hex").write_text("1\n")
    for body in (
        f'endmodule\n`include "{tmp_path}/dummy.vh"\nmodule z;',
        f'reg m [0:1]; initial $readmemh("{tmp_path}/dummy.hex", m); assign b = m[a];',
    ):
        with pytest.raises(JobFailedError, match="dummy"):
            direct.inspect({f"a.{suffix}": f"module a (input a, output b); {body} endmodule"})


@pytest.mark.parametrize("reader", ["yosys", "slang"])
def test_a_design_calls_no_c_function(direct, reader):
    source = """module a (output [31:0] b);
        import "DPI-C" function integer abs(integer x);
        assign b = abs(-1); endmodule"""
    with pytest.raises(JobFailedError, match=r"^a\.sv:"):
        direct.inspect({"a.sv": source, "lutsweep.toml": f'reader = "{reader}"'})


def test_a_module_s_name_is_no_command(direct):
    source = r"""
        module \x;nonsense;y (input [199:0] a, b, output [199:0] c); assign c = a ^ b; endmodule
        module top (input [199:0] a, b, d, output [199:0] c, e);
          \x;nonsense;y one (a, b, c), two (a, d, e);
        endmodule"""
    built = direct.synthesise(direct.upload({"a.v": source}, top="top"))
    assert (built.cells, len(built.recipes)) == ({"LUT4": 400}, 2)


def test_a_parameter_without_a_usable_default(direct):
    source = """module a #(parameter int N, parameter ON = 0)
        (input clk, input [N-1:0] d, output logic [N-1:0] q);
        if (ON) always_ff @(posedge clk) q <= d; endmodule"""
    with pytest.raises(JobFailedError):
        direct.inspect({"a.sv": source})
    core = direct.upload({"a.sv": source}, param=["N=3"])
    assert direct.synthesise(core, **PLAIN).cause is Cause.OPTIMISED_AWAY
    assert direct.synthesise(core, {"ON": 1}, **PLAIN).area.ffs == 3


def test_a_primitive_is_left_to_the_target(direct):
    source = """module a (input [3:0] d, output q);
        LUT4 #(.INIT(16'h1234)) lut (.A(d[0]), .B(d[1]), .C(d[2]), .D(d[3]), .Z(q)); endmodule"""
    assert "No file has the body of LUT4" in direct.inspect({"a.sv": source}).notes[0]
    assert direct.synthesise(direct.upload({"a.sv": source}), **PLAIN).cells == {"LUT4": 1}
    failure = direct.synthesise(direct.upload({"a.v": source.replace("LUT4", "gone")}), **PLAIN)
    assert (failure.cause, "gone" in failure.message) == (Cause.SYNTAX_ERROR, True)


def test_every_clock_is_found(direct):
    source = """module half (input c, d, output reg q); always @(negedge c) q <= d; endmodule
        module a (input tick, clk_enable, tock, output x, y);
          half one (tick, clk_enable, x), two (tock, x, y); endmodule"""
    assert direct.inspect({"a.v": source}).manifest.upload.clocks == ["tick", "tock"]


VHDL = {
    "a top.vhd": """-- caf\xe9
        library ieee, mine; use ieee.std_logic_1164.all; use mine.kinds.all;
        entity Top is
          generic (Width : positive; Offset : integer := -1; Fast : boolean := false;
                   Mode : mode_t := slow; Tag : string := "a;b";
                   Key : std_logic_vector(39 downto 0) := x"0000000001");
          port (clk : in std_logic; d : in std_logic_vector(63 downto 0);
                q : out std_logic_vector(63 downto 0));
        end;
        architecture rtl of Top is
          constant N : positive := Width + Offset + 4 * boolean'pos(Fast) + 8 * mode_t'pos(Mode)
            + 16 * boolean'pos(Tag = "x y") + 32 * boolean'pos(Key(39) = '1');
        begin
          q(63 downto N) <= (others => '0');
          one : entity mine.reg port map (clk, d(N - 1 downto 0), q(N - 1 downto 0));
        end;""".encode("latin-1"),
    "reg.vhdl": """library ieee; use ieee.std_logic_1164.all;
        entity reg is
          port (clk : in std_logic; d : in std_logic_vector; q : out std_logic_vector); end;
        architecture rtl of reg is begin q <= d when rising_edge(clk); end;""",
    "z.vhd": "package kinds is type mode_t is (slow, quick); end;",
}


@needs_ghdl
def test_vhdl_with_generics(direct):
    core = direct.upload(VHDL, param=["width=4"])
    assert described(core) == {
        "Width": ("integer", 4),
        "Offset": ("signed", -1),
        "Fast": ("boolean", False),
        "Mode": ("enum", "slow"),
        "Tag": ("string", "a;b"),
        "Key": ("bits", "0x1"),
    }
    params = {"offset": -2, "fast": True, "mode": "Quick", "tag": "x y", "key": hex(2**39)}
    assert direct.synthesise(core, params, **PLAIN).area.ffs == 2 + 4 + 8 + 16 + 32
    with pytest.raises(JobFailedError, match=r"^reg\.vhdl:4:"):
        direct.inspect(
            VHDL | {"reg.vhdl": VHDL["reg.vhdl"].replace("q <=", "p <=")}, param=["width=4"]
        )


def test_vhdl_without_ghdl_says_how_to_get_it(direct, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InvalidRequestError, match="apt install ghdl"):
        direct.inspect(VHDL)


FUSESOC = {
    "a.core": """CAPI=2:
name: me:ip:Typed:1.0
filesets:
  rtl: {files: [rtl/top.v, "tool_verilator? (sim.v)", rtl/top.sdc], depend: [">=me:ip:leaf:0.1"]}
targets:
  default: &default
    filesets: [rtl]
  synth:
    <<: *default
    toplevel: "is_toplevel? (top)"
    parameters: [W=3, INVERT, UNSET]
parameters:
  W: {datatype: int, paramtype: vlogparam, default: 2}
  INVERT: {datatype: bool, paramtype: vlogdefine, default: true}
  UNSET: {datatype: bool, paramtype: vlogdefine}
""",
    "lib/leaf.core": """CAPI=2:
name: me:ip:leaf:0.2
filesets: {rtl: {files: [leaf.v, {inc/leaf.vh: {is_include_file: true}}]}}
targets: {default: {filesets: [rtl]}}
""",
    "rtl/top.v": "module top #(parameter W = 1) (input a, output b); leaf l (a, b); endmodule",
    "lib/leaf.v": '`include "leaf.vh"\n' + WIRE.format("leaf"),
    "lib/inc/leaf.vh": "",
    "old/leaf.v": "module leaf; endmodule",
}
XEDA = """
name = "x"
[rtl]
sources = ["lib/inc/leaf.vh", { file = "lib/leaf.v" }, "rtl/*.v"]
top = "top"
clock.port = "a"
parameters = { W = 3 }
defines = { INVERT = true }
"""
XEDA_FILES = {path: text for path, text in FUSESOC.items() if ".core" not in path} | {
    "x.toml": XEDA
}


@pytest.mark.parametrize("files", [FUSESOC, XEDA_FILES], ids=["fusesoc", "xeda"])
def test_other_tools_manifests_import(direct, files):
    manifest = direct.inspect(files).manifest
    assert manifest.sources == ["lib/leaf.v", "rtl/top.v"]
    assert (manifest.parameters[0].default, manifest.upload.overridden) == (3, ["W"])
    assert manifest.upload.dialect.defines == {"INVERT": "1"}


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40))


@pytest.mark.parametrize(
    ("files", "path", "old", "new", "said"),
    [
        (FUSESOC, "a.core", "    toplevel", "    generate: [pll]\n    toplevel", "generators"),
        (FUSESOC, "lib/leaf.core", "[rtl]}", "[rtl], hooks: {pre_build: [x]}}", "hooks"),
        (FUSESOC, "lib/leaf.core", "ip:leaf", "ip:other", "depends on >=me:ip:leaf"),
        (FUSESOC, "a.core", "targets:", ALIASES + "targets:", "more than 100,000"),
        (XEDA_FILES, "x.toml", "top =", 'generator = "make"\ntop =', "generator"),
    ],
    ids=["generator", "hook", "dependency", "aliases", "xeda generator"],
)
def test_what_a_manifest_would_run_or_fetch_is_refused(direct, files, path, old, new, said):
    with pytest.raises(InvalidRequestError, match=said):
        direct.inspect(files | {path: files[path].replace(old, new)})


@pytest.mark.parametrize("files", [FUSESOC, SYSTEM], ids=["fusesoc", "found"])
def test_the_written_manifest_gives_the_same_core(direct, files):
    first = direct.inspect(files)
    again = direct.inspect(files | {"lutsweep.toml": template.written("mine", first)})
    assert (again.manifest, again.files) == (first.manifest, first.files)


def test_a_manifest_s_values_presets_and_exclusions(direct):
    manifest = {
        "parameters.unroll": '{ values = ["1..4x2"] }',
        "exclude": "[{ UNROLL = 4, FAST = false }]",
        "presets.Both": "{ FAST = [false, true] }",
    }
    core = direct.upload(
        {"a.v": TYPED, "lutsweep.toml": "\n".join(map(" = ".join, manifest.items()))}
    )
    labels = [variant.label for variant in core.variants({"UNROLL": [2, 4]}, preset="both")]
    assert labels == ["defaults", "FAST=true", "UNROLL=4 FAST=true"]
    with pytest.raises(InvalidRequestError, match="1, 2, 4"):
        core.variants({"UNROLL": [3]})


def test_a_folder_s_strays_are_left_out(direct):
    files = {
        "rtl/a.v": "module a (input x, output y);\n`ifdef ON\nb one (x, y);\n`endif\nendmodule",
        "config/on.v": "`define ON",
        "sim/off.v": "`define ON\nnonsense",
        "rtl/b.v": WIRE.format("b"),
        "rtl/b_old.v": WIRE.format("b") + "//",
        "a.core": FUSESOC["a.core"].replace("    toplevel", "    generate: [pll]\n    toplevel"),
    }
    inspected = direct.inspect(files, top="a", prefer=["rtl/b.v"])
    assert inspected.manifest.sources == ["config/on.v", "rtl/a.v", "rtl/b.v"]
    assert inspected.notes[0].startswith("Passed over a.core")


def test_latches_are_named_at_upload_and_refused_on_ecp5(direct):
    files = {"a.v": "module a (input e, d, output reg held); always @* if (e) held = d; endmodule"}
    assert direct.inspect(files).notes == ["Latches are inferred for held. Most FPGAs refuse them."]
    assert direct.synthesise(direct.upload(files), **PLAIN).cause is Cause.CANNOT_BE_TIMED


def test_without_bubblewrap_inspection_needs_only_yosys(direct):
    """Native Yosys stands in for WebAssembly's, which takes minutes to compile."""
    blocked = SimpleNamespace(confines=False, bubblewrap_failure="no namespaces")
    with ToolFolder(direct.settings, direct.toolchain, 60) as folder:
        files = {path: text.encode() for path, text in SYSTEM.items()}
        manifest = inspect(Tree(files, folder, blocked), UploadOptions()).manifest
        with pytest.raises(InvalidRequestError, match="no namespaces"):
            inspect(Tree({"a.vhd": b""}, folder, blocked), UploadOptions())
        tools = {
            line.split()[1] for line in folder.log.read_text().splitlines() if line[:2] == "$ "
        }
    assert (manifest.top, [p.name for p in manifest.parameters], tools) == (
        "top",
        ["MODE"],
        {"yosys"},
    )


def test_auto_does_not_cut_a_ram_off_from_its_register(direct):
    source = """
        module ram (input clk, we, input [8:0] wa, ra, input [15:0] d, output [15:0] q);
          reg [15:0] words [0:511];
          always @(posedge clk) if (we) words[wa] <= d;
          assign q = words[ra] ^ {16{^{d, d, d, d, d, d, d, d, d, d, d, d, d, d, d, d}}};
        endmodule
        module top (input clk, input [1:0] we, input [8:0] wa, a, input [15:0] d, output [31:0] q);
          reg [8:0] ra;
          always @(posedge clk) ra <= a;
          ram rams [1:0] (clk, we, wa, ra, d, q);
        endmodule"""
    assert direct.synthesise(direct.upload({"a.v": source})).area.brams == 2
