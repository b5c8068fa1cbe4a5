"""What GHDL gives must be the circuit that the VHDL describes."""

import json
import shutil
from math import fmod
from random import Random

import pytest
from direct import Direct

pytestmark = pytest.mark.skipif(not shutil.which("ghdl"), reason="GHDL is not installed")


# A statement on the signed bytes a and b, the count n and the word w; and what it leaves in y.
OPERATIONS = [
    ("y := resize(shift_right(a, n), 40);", lambda a, b, n, w: a >> n),
    ("y := resize(a * b, 40);", lambda a, b, n, w: a * b),
    ("y := resize(a / b, 40);", lambda a, b, n, w: int(a / b)),
    ("y := resize(a rem b, 40);", lambda a, b, n, w: int(fmod(a, b))),
    ("y := resize(a mod b, 40);", lambda a, b, n, w: a % b),
    ("y := resize(abs a, 40);", lambda a, b, n, w: abs(a)),
    ("y := resize(minimum(a, b), 40);", lambda a, b, n, w: min(a, b)),
    ('y := w xor x"f000000001";', lambda a, b, n, w: w ^ 0xF000000001),
    ("y := w + (-3);", lambda a, b, n, w: w - 3),
    ("y(7 downto 0) := w(n + 7 downto n);", lambda a, b, n, w: w >> n & 255),
    ("y := w; y(n + 7 downto n) := a;", lambda a, b, n, w: w & ~(255 << n) | a % 256 << n),
    ("y := w; y(n) := '1';", lambda a, b, n, w: w | 1 << n),
    ("y(7 downto 0) := table(n mod 2)(n / 2);", lambda a, b, n, w: [1, 3, 2, 4][n]),
    (
        "case n is when 0 => y(0) := '1'; when 1 => y := w; when others => null; end case;",
        lambda a, b, n, w: [1, w, 0, 0][n],
    ),
]

SOURCE = """
library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;
entity reg is port (input : in signed(39 downto 0); output : out signed(39 downto 0)); end;
architecture rtl of reg is signal wire : signed(39 downto 0); begin
  wire <= input; output <= wire;
end;

library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;
entity alu is
  generic (bits, unused : positive := 8);
  port (clk, rst, in_valid, out_ready : in std_logic; in_ready, out_valid : out std_logic;
        in_op : in unsigned(3 downto 0); in_n : in unsigned(1 downto 0);
        in_a, in_b : in signed(7 downto 0); in_data : in signed(39 downto 0);
        out_data : out signed(39 downto 0));
end;
architecture rtl of alu is
  type row is array (0 to 1) of signed(7 downto 0);
  type grid is array (0 to 1) of row;
  constant table : grid := ((x"01", x"02"), (x"03", x"04"));
  signal result : signed(39 downto 0);
begin
  in_ready <= not out_valid;
  last : entity work.reg port map (result, out_data);
  process (clk)
    variable a, b : signed(bits - 1 downto 0);
    variable w, y : signed(39 downto 0);
    variable n : natural range 0 to 3;
  begin
    if rising_edge(clk) then
      a := resize(in_a, bits); b := resize(in_b, bits); n := to_integer(in_n);
      w := in_data; y := (others => '0');
      case to_integer(in_op) is {} when others => y := w; end case;
      if in_ready = '1' then result <= y; end if;
      out_valid <= not rst and ((in_valid and in_ready) or (out_valid and not out_ready));
    end if;
  end process;
end;
"""


def test_every_operator_computes_what_the_vhdl_says(home):
    random, vectors = Random(1), []
    models = [model for _, model in OPERATIONS] + [lambda a, b, n, w: w]
    for op, model in enumerate(models):
        for n, (a, b) in enumerate([(-77, 10), (77, -10), (-77, -10), (-70, 10)]):
            w = random.getrandbits(40)
            inputs = {"op": op, "n": n, "a": a & 0xFF, "b": b & 0xFF, "in_data": w}
            vectors.append(inputs | {"out_data": model(a, b, n, w) % 2**40})
    branches = "\n".join(f"when {op} => {text}" for op, (text, _) in enumerate(OPERATIONS))
    files = {
        "alu.vhd": SOURCE.format(branches),
        "alu.json": json.dumps({"algorithm": "alu", "vectors": vectors}),
    }
    direct = Direct(home)
    result = direct.simulate(direct.upload(files), {"unused": 3}, None)
    assert getattr(result, "known_answers", result) == len(vectors)
