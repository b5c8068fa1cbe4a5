"""The coprocessors of At 2014, against its Tables IV to VI."""

import json

import pytest
from direct import edit

from lutsweep.domain.figures import Simulated
from lutsweep.domain.jobs import Cause
from lutsweep.errors import InvalidRequestError
from lutsweep_worker.synthesis.netlist import Netlist, pin_bits

PAPER_CYCLES = {
    **dict.fromkeys([("blake-224", None), ("blake-256", None)], 1184),
    **dict.fromkeys([("blake-384", None), ("blake-512", None)], 1344),
    ("chacha8", None): 311,
    ("chacha12", None): 439,
    ("chacha20", None): 695,
    ("threefish-256", "encrypt"): 490,
    ("threefish-512", "encrypt"): 860,
    ("threefish-1024", "encrypt"): 1875,
    ("threefish-256", "decrypt"): 469,
    ("threefish-512", "decrypt"): 1092,
    ("threefish-1024", "decrypt"): 2350,
    ("skein-256-256", None): 1006,
    ("skein-512-512", None): 1770,
}


def pipelines(core, params, rows, slices, memories):
    return [
        (core, params | {"pipeline": number}, rows, count, memories)
        for number, count in enumerate(slices, start=1)
    ]


# With the number of result rows, and the paper's slices and 36-kbit memories.
VARIANTS = [
    *pipelines("compact-chacha", {}, 3, (49, 77, 77), 2),
    *pipelines("compact-blake", {"word": 32}, 2, (47, 49, 50), 2),
    *pipelines("compact-blake", {"word": 64}, 2, (79, 91, 91), 3),
    *pipelines("compact-blake", {"word": "both"}, 4, (94, 126, 129), 3),
    *pipelines("compact-blake-chacha", {}, 7, (144, 156, 168), 3),
    ("compact-threefish", {"decrypt": False, "skein": False}, 3, 145, 3),
    ("compact-threefish", {"decrypt": True, "skein": False}, 6, 277, 3),
    ("compact-threefish", {"decrypt": False, "skein": True}, 5, 150, 3),
    ("compact-threefish", {"decrypt": True, "skein": True}, 8, 292, 3),
]


def name(variant):
    return "-".join(map(str, [variant[0], *variant[1].values()]))


def passes(direct, spec):
    figures = direct.run(spec).result
    assert isinstance(figures, Simulated), figures
    cycles = figures.one_block_cycles or figures.latency_cycles
    assert cycles <= PAPER_CYCLES[spec.algorithm, spec.operation]
    return figures


@pytest.mark.parametrize("variant", VARIANTS, ids=name)
def test_every_variant_passes_its_vectors_within_the_papers_cycles(direct, variant):
    core, params, rows, *_ = variant
    specs = direct.specs("simulate", core, params, target=None)
    assert len(specs) == rows
    for spec in specs:
        figures = passes(direct, spec)
        narrow = spec.algorithm.startswith(("chacha", "blake-2"))
        assert figures.streams == (2 if narrow and spec.design.parameters["BLAKE64"] else 1)
        assert figures.cycles_per_block * figures.streams == figures.latency_cycles
        assert figures.io_cycles > 0


@pytest.mark.parametrize(
    ("target", "core", "params", "algorithm"),
    [
        ("ecp5-25k-6", "compact-blake-chacha", {"pipeline": 2}, "chacha8"),
        ("ecp5-25k-6", "compact-blake", {"pipeline": 3}, "blake-256"),
        ("ecp5-25k-6", "compact-threefish", {"decrypt": True}, "threefish-256"),
        ("xc6v", "compact-blake", {"pipeline": 1}, "blake-256"),
        ("xc6v", "compact-blake-chacha", {"pipeline": 3}, "chacha8"),
        ("xc7", "compact-threefish", {"decrypt": True}, "threefish-256"),
        ("xc5v", "compact-chacha", {"pipeline": [2, 3]}, "chacha8"),
        ("xc6s", "compact-chacha", {"pipeline": [1, 3]}, "chacha8"),
    ],
)
def test_each_familys_primitives_pass_too(direct, target, core, params, algorithm):
    specs = [s for s in direct.specs("simulate", core, params, target) if s.algorithm == algorithm]
    assert specs
    for spec in specs:
        assert any("primitives" in source.path for source in spec.design.sources)
        passes(direct, spec)


# Of each kind, the variant that comes nearest to its limit.
@pytest.mark.parametrize("variant", [VARIANTS[i] for i in (0, 3, 6, 9, 12, 15, 18)], ids=name)
def test_no_larger_than_the_papers_on_virtex6(direct, variant):
    core, params, _, slices, memories = variant
    area = direct.synthesise(core, params, "xc6v").area
    assert slices < area.luts <= 4 * slices
    assert area.brams == 2 * memories  # ours are counted in halves of the paper's


def longest_carry_chain(netlist):
    drivers = netlist.drivers()

    def length(cell):
        before = netlist.cells.get(drivers.get(cell["connections"]["CIN"][0]))
        return 2 + (length(before) if before and before["type"] == "CCU2C" else 0)

    return max(length(cell) for cell in netlist.cells.values() if cell["type"] == "CCU2C")


def depths(netlist, bits, through):
    """How many cells of these types lie between each bit and the nearest cell of another."""
    drivers = netlist.drivers()

    def depth(bit):
        cell = netlist.cells.get(drivers.get(bit))
        if not cell or cell["type"] not in through:
            return 0
        return 1 + max(map(depth, pin_bits(cell, "input")))

    return set(map(depth, bits))


@pytest.mark.parametrize("pipeline", [1, 2, 3])
def test_the_three_configurations_are_the_circuits_that_they_claim(direct, pipeline):
    synthesised = direct.synthesise("compact-blake", {"pipeline": pipeline})
    netlist = Netlist.from_module(
        json.loads(direct.store.get(synthesised.netlist))["modules"]["top"]
    )
    memories = [cell for cell in netlist.cells.values() if cell["type"] == "DP16KD"]
    registers = [cell for cell in memories if cell["connections"]["WEB"] != ["0"]]
    assert (len(memories), len(registers)) == (4, 2)

    written = [cell["connections"][f"DIB{i}"][0] for cell in registers for i in range(16)]
    one_stage_after_a_register = depths(netlist, written, {"LUT4", "PFUMX", "L6MUX21"}) == {1}
    assert one_stage_after_a_register == (pipeline == 1)
    assert longest_carry_chain(netlist) == (16 if pipeline == 2 else 32)
    modes = {cell["parameters"][f"REGMODE_{port}"] for cell in registers for port in "AB"}
    assert modes == {"OUTREG" if pipeline == 3 else "NOREG"}


@pytest.mark.parametrize("target", ["xc5v", "xc6s"])
def test_the_other_xilinx_memories_use_their_output_register(direct, target):
    (spec,) = direct.specs(
        "synthesise", "compact-chacha", {"pipeline": 3}, target, strategies=["plain"]
    )
    mapped = json.loads(direct.store.get(direct.run(spec).artifacts["mapped.json"]))
    cells = mapped["modules"][spec.design.top]["cells"].values()
    assert [int(c["parameters"]["DOA_REG"], 2) for c in cells if "RAMB" in c["type"]] == [1] * 4


def test_spartan3_builds_all_but_the_third(direct):
    assert direct.synthesise("compact-chacha", {"pipeline": 1}, "xc3s").area.brams >= 3
    with pytest.raises(InvalidRequestError, match=r"pipeline=3 .* no output register"):
        direct.plan("compact-chacha", {"pipeline": [1, 3]}, "xc3s")


def test_a_carry_that_leaks_between_the_lanes_is_caught(direct, hdl):
    edit(hdl / "compact/rtl/arx_adder.sv", "TWO_LANES && !wide ?", "1'b0 ?")
    failure = direct.simulate("compact-blake", {"word": "both"}, "xc3s")
    assert failure.cause is Cause.WRONG_ANSWER


def test_colliding_ports_stop_the_simulation(direct, hdl):
    edit(hdl / "compact/rtl/coprocessor_shell.sv", "{bank, address_a}", "{bank, address_b}")
    assert "ports collide" in direct.simulate("compact-chacha", {"pipeline": 1}, "xc3s").message


def test_one_synthesis_gives_a_row_for_each_algorithm(service):
    params = {"decrypt": False, "skein": True}
    rows = service.measure("compact-threefish", params, targets=["ecp5-25k-6"], seeds=1)
    assert [(row["algorithm"], row["operation"]) for row in rows] == [
        *((f"threefish-{bits}", "encrypt") for bits in (256, 512, 1024)),
        *((f"skein-{bits}-{bits}", None) for bits in (256, 512)),
    ]
    assert len({job["key"] for row in rows for job in service.jobs(row)}) == len(rows) + 2
    for row in rows:
        assert (row["status"], row["form"], row["brams"]) == ("ok", "ecp5", 6)
        assert row["sustained_mbps"] < row["throughput_mbps"]
    assert rows[0]["one_block_mbps"] is None
    assert rows[3]["one_block_mbps"] == pytest.approx(rows[3]["throughput_mbps"] / 2)
