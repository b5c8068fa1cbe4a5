"""Cycles and verdicts of users' cores, on the documented example."""

import json
import shutil
from pathlib import Path

import pytest
from direct import Direct

from lutsweep import resources
from lutsweep.domain.jobs import Cause
from lutsweep.errors import InvalidRequestError
from lutsweep_worker.own_bench.verdict import count_cycles
from lutsweep_worker.workspace import JobFailedError

EXAMPLE = {p.name: p.read_text() for p in (Path(__file__).parents[1] / "docs/example").iterdir()}
OWN_BENCH = EXAMPLE | {"lutsweep.toml": '[[bench]]\nsources = "gcd_tb.sv"\nblock_bits = "WIDTH"'}


@pytest.fixture
def direct(home):
    return Direct(home)


def edited(files, path, old, new):
    assert old in files[path]
    return files | {path: files[path].replace(old, new)}


def latencies(steps):
    """Of the example's vectors, by following its algorithm."""
    for case in json.loads(EXAMPLE["gcd.json"])["vectors"]:
        a, b, taken = case["in_data"], case["in_other"], 0
        while b:
            a, b, taken = *((b, a) if a < b else (a - b, b)), taken + 1
        yield 1 + -(-taken // steps)


@pytest.mark.parametrize("files", [EXAMPLE, OWN_BENCH], ids=["vectors", "own bench"])
def test_either_kind_of_bench_counts_the_cycles_of_that_variant(direct, files):
    counted = direct.simulate(direct.upload(files), {"STEPS": 3}, None)
    assert counted.cycles_per_block == sum(latencies(3)) / 4 + 1
    assert (counted.latency_cycles, counted.streams) == (max(latencies(3)), 1)


def test_a_bundled_core_counts_the_same_as_an_upload(direct):
    paths = [
        "common/rtl/round_ring.sv",
        *(f"keccak-f/rtl/keccak_{n}.sv" for n in ("f", "round", "round_constant")),
    ]
    core = direct.upload({path: (resources.HDL / path).read_bytes() for path in paths})
    (bundled,) = direct.specs("simulate", "keccak-f", {"arch": "ppl2", "width": 200}, None)
    vectors = json.loads((resources.HDL / "vectors/keccak-f200.json").read_text())
    defaults = "".join(
        f"parameters.{n}.default = {v}\n" for n, v in bundled.design.parameters.items()
    )
    core = direct.upload(dict(core.files) | {"lutsweep.toml": defaults})
    fields = {"cycles_per_block", "latency_cycles", "streams", "known_answers"}
    uploaded = direct.simulate(core, {}, None, vectors=vectors)
    assert uploaded.model_dump(include=fields) == direct.run(bundled).result.model_dump(
        include=fields
    )


@pytest.mark.parametrize(
    ("files", "params", "cause", "said"),
    [
        (edited(EXAMPLE, "gcd.json", ": 7", ": 8"), {}, Cause.WRONG_ANSWER, "Vector 2"),
        (edited(EXAMPLE, "gcd.json", "in_other", "second"), {}, Cause.BAD_VECTORS, "'second'"),
        (EXAMPLE, {"WIDTH": 16}, Cause.BAD_VECTORS, "block_bits"),
        (
            edited(OWN_BENCH, "gcd.sv", "= a_q;\n\n", "= b_q;\n"),
            {},
            Cause.WRONG_ANSWER,
            "gcd_tb.sv:15",
        ),
        (
            edited(OWN_BENCH, "gcd_tb.sv", '"PASS"', '"done"'),
            {},
            Cause.BAD_BENCH,
            "without printing",
        ),
        (edited(OWN_BENCH, "gcd_tb.sv", "#(.W", "#(.STEPS(2), .W"), {}, Cause.BAD_BENCH, "STEPS"),
        (
            edited(OWN_BENCH, "gcd_tb.sv", "parameter", "localparam"),
            {"WIDTH": 9},
            Cause.BAD_BENCH,
            "not fit",
        ),
    ],
    ids=["answer", "field", "block", "error", "silent", "other variant", "other width"],
)
def test_no_cycles_without_a_pass(direct, files, params, cause, said):
    failure = direct.simulate(direct.upload(files), params, None)
    assert failure.cause is cause
    assert said in failure.message


def test_a_bench_follows_the_variant_and_writes_nothing_outside_its_job(direct, tmp_path):
    writing = f'integer f; initial begin f = $fopen("{tmp_path}/dummy.txt", "w"); end\n  always #5'
    files = edited(OWN_BENCH, "gcd_tb.sv", "always #5", writing)
    files["lutsweep.toml"] += '\nstart = ["in_valid", "not busy_q"]\ndone = "rising out_valid"'
    core = direct.upload(files)
    (point,) = direct.plan(core, {"WIDTH": 12}, None).points.values()
    assert point.simulations[0].block_bits == 12
    assert direct.simulate(core, {"WIDTH": 12}, None).latency_cycles == max(latencies(1))
    assert not (tmp_path / "dummy.txt").exists()


def test_there_is_nothing_to_verify_without_a_bench(direct):
    core = direct.upload({"a.v": "module a (input x, output y); assign y = !x; endmodule"})
    with pytest.raises(InvalidRequestError, match="nothing to verify"):
        direct.plan(core, {}, None)
    with pytest.raises(InvalidRequestError, match="standard interface"):
        direct.plan(core, vectors=json.loads(EXAMPLE["gcd.json"]))


def test_a_burst_is_not_taken_for_the_steady_rate():
    starts = [0, 1, 2, 10, 11, 12]
    counted = count_cycles(starts, [start + 10 for start in starts])
    assert (counted.cycles_per_block, counted.streams) == (10 / 3, 3)
    # A register after the ring puts a fourth block in flight, and the bursts are still of three.
    longer = [10 * lap + slot for lap in range(3) for slot in range(3)]
    counted = count_cycles(longer, [start + 11 for start in longer])
    assert (counted.cycles_per_block, counted.streams) == (10 / 3, 4)
    for dones in ([10, 11, 12], list(range(5, 20)), []):
        with pytest.raises(JobFailedError):
            count_cycles(starts[:3], dones)


VHDL = {
    "delay.vhd": """-- größer
        library ieee; use ieee.std_logic_1164.all;
        entity delay is
          generic (depth : positive := 2; tag : string := "x"; fast : boolean := false);
          port (clk, go : in std_logic; done : out std_logic); -- no more
        end;
        architecture rtl of delay is
          signal line : std_logic_vector(depth downto 1) := (others => '0');
        begin
          line <= line(depth - 1 downto 1) & go when rising_edge(clk);
          done <= line(depth);
        end;""",
    "bench.vhd": """library ieee; use ieee.std_logic_1164.all;
        entity bench is generic (depth : positive := 2); end;
        architecture sim of bench is signal clk, go, done : std_logic := '0'; begin
          clk <= not clk after 5 ns;
          dut : entity work.delay generic map (depth) port map (clk, go, done);
          process begin
            for i in 1 to 3 loop
              go <= '1'; wait until rising_edge(clk); go <= '0';
              wait until rising_edge(clk) and done = '1';
            end loop;
            wait for 1 ns; assert false report "PASS" severity failure;
          end process;
        end;""",
    "lutsweep.toml": """[bench]
        sources = "bench.vhd"
        block_bits = 1
        start = "go"
        done = "rising done" """,
}


@pytest.mark.skipif(not shutil.which("ghdl"), reason="GHDL is not installed")
def test_a_bench_in_vhdl(direct):
    core = direct.upload(VHDL)
    counted = direct.simulate(core, {"depth": 5}, None)
    assert (counted.cycles_per_block, counted.latency_cycles) == (6, 5)
    assert "gives fast another value" in direct.simulate(core, {"fast": True}, None).message
    failing = edited(VHDL, "bench.vhd", "end loop;", "assert i /= 2; end loop;")
    failure = direct.simulate(direct.upload(failing), {}, None)
    assert (failure.cause, "bench.vhd:10" in failure.message) == (Cause.WRONG_ANSWER, True)
