"""Cells lead back to their instances and lines, whichever tool read the design."""

import shutil

import pytest
from direct import Direct

from lutsweep.domain.hierarchy import fold
from lutsweep.domain.origins import ORIGINS, Origins

VERILOG = """
module stage #(parameter W = 1) (input clk, /* input q */ input [W-1:0] a, output reg [W-1:0] q);
  always @(posedge clk) q <= q + a;
endmodule
module pair (input clk, input [2:0] a, output [4:0] y);
  wire [2:0] m;
  stage #(3) narrow (clk, a, m);
  stage #(5) wide (clk, {m, m[1:0]}, y);
endmodule
"""
# Yosys's own reader does not know this kind of pattern, so slang reads it.
SYSTEMVERILOG = VERILOG.replace("wire [2:0] m;", "wire [2:0] m; int unused[2] = '{default: 0};")
VHDL = """library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;
entity stage is generic (W : natural);
  port (clk : in std_logic; a : in unsigned(W-1 downto 0); q : out unsigned(W-1 downto 0));
end;
architecture rtl of stage is signal sum : unsigned(W-1 downto 0); begin
  sum <= sum + a when rising_edge(clk);
  q <= sum;
end;
library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;
entity pair is
  port (clk : in std_logic; a : in unsigned(2 downto 0); y : out unsigned(4 downto 0));
end;
architecture rtl of pair is signal m : unsigned(2 downto 0); signal n : unsigned(4 downto 0); begin
  n <= m & m(1 downto 0);
  narrow : entity work.stage generic map (3) port map (clk, a, m);
  wide : entity work.stage generic map (5) port map (clk, n, y);
end;
"""


@pytest.mark.parametrize(
    ("reader", "path", "text"),
    [("yosys", "my top.v", VERILOG), ("slang", "a.sv", SYSTEMVERILOG), ("ghdl", "a.vhd", VHDL)],
    ids=["yosys", "slang", "ghdl"],
)
def test_registers_are_traced_to_their_instance_and_line(home, reader, path, text):
    if reader == "ghdl" and not shutil.which("ghdl"):
        pytest.skip("GHDL is not installed")
    direct = Direct(home)
    (spec,) = direct.specs("synthesise", direct.upload({path: text}), strategies=["plain"])
    assert spec.design.upload.dialect.reader == reader
    origins = Origins.model_validate_json(direct.store.get(direct.run(spec).artifacts[ORIGINS]))

    blocks = fold(origins.instances).blocks
    assert {block.name: block.total.ffs for block in blocks} == {"narrow": 3, "wide": 5}
    assert all(block.module.startswith("stage") and "$" not in block.module for block in blocks)
    cells = zip(origins.cell_type, origins.cell_line, strict=True)
    (source,) = {origins.lines[line] for kind, line in cells if kind == "TRELLIS_FF"}
    assert source.path == path
    assert "edge" in text.split("\n")[source.line - 1]
