"""Henzen 2011's BLAKE cores, and the SHA-2 and ChaCha baselines."""

import json
import subprocess
from math import ceil
from runpy import run_path

import pytest
from direct import TOOLCHAIN, edit

from lutsweep.catalog.targets import fpga_targets
from lutsweep.domain.figures import Simulated
from lutsweep.domain.jobs import Cause
from lutsweep.errors import LutsweepError

# By version, digest and G. The final version takes a cycle more when it is rescheduled.
BLAKE_CYCLES = {
    ("round2", 256, 4): 21,
    ("round2", 256, 8): 11,
    ("round2", 512, 4): 29,
    ("round2", 512, 8): 15,
    ("final", 256, 4): 28,
    ("final", 256, 8): 14,
    ("final", 512, 4): 32,
    ("final", 512, 8): 16,
}
LATIF_BLAKE_256_SLICES = 1602


def passed(figures):
    assert isinstance(figures, Simulated), figures
    return figures


def simulation(direct, core, params, **request):
    """The job for no target in particular, which no family can refuse."""
    papers = {"blake": {"message": "registers"}, "sha2": {"arch": "x1"}}.get(core, {})
    pinned = {name: [value] for name, value in (papers | params).items()}
    (spec,) = direct.specs("simulate", core, pinned, target=None, **request)
    return spec


def elaborate(hdl, design, *commands):
    overrides = "".join(f" -chparam {name} {value}" for name, value in design.parameters.items())
    script = [
        f"read_verilog -defer -sv {' '.join(source.path for source in design.sources)}",
        f"hierarchy -check -top {design.top}{overrides}",
        f"rename -top {design.top}",
        "proc",
        *commands,
    ]
    command = [*TOOLCHAIN.command("yosys"), "-q", "-p", "; ".join(script)]
    subprocess.run(command, cwd=hdl, check=True, timeout=120)


@pytest.mark.parametrize("rescheduled", [False, True])
@pytest.mark.parametrize(("version", "digest", "g"), BLAKE_CYCLES)
def test_blake_passes_in_the_papers_cycles(direct, version, digest, g, rescheduled):
    params = {"version": version, "digest": digest, "g": g, "rescheduled": rescheduled}
    figures = passed(direct.simulate("blake", params))
    extra = rescheduled and version == "final"
    assert figures.cycles_per_block == BLAKE_CYCLES[version, digest, g] + extra
    assert (figures.io_cycles, figures.one_block_cycles) == (0, None)
    assert figures.known_answers == 12


def test_blake_is_no_larger_than_latifs_on_virtex6(direct):
    area = direct.synthesise("blake", target="xc6v").area
    assert 2 * LATIF_BLAKE_256_SLICES < area.luts <= 4 * LATIF_BLAKE_256_SLICES
    assert area.brams == area.dsps == 0


@pytest.mark.parametrize("reduced", [False, True])
@pytest.mark.parametrize("memory", ["ff", "latch", "ram"])
def test_serial_blake_passes_in_816_cycles_with_its_transfers(direct, memory, reduced):
    spec = simulation(direct, "blake-serial", {"memory": memory, "reduced": reduced})
    figures = passed(direct.run(spec).result)
    assert (figures.cycles_per_block, figures.io_cycles) == (816, 0)
    assert figures.known_answers == (9 if reduced else 12)


def test_salted_vectors_alone_cannot_verify_the_reduced_core(direct, hdl):
    vectors = json.loads((hdl / "vectors/blake-32.json").read_text())
    vectors["vectors"] = [case for case in vectors["vectors"] if int(case["salt"], 16)]
    failure = direct.simulate("blake-serial", {"reduced": True}, vectors=vectors)
    assert failure.cause is Cause.BAD_VECTORS


def test_the_bench_checks_the_address_of_an_outside_message(direct, hdl):
    top = hdl / "blake-serial/rtl/blake_serial.sv"
    edit(top, "  wire [2:0] operation;", "  wire [2:0] operation;\n  wire [3:0] inner;")
    edit(top, "control (.*);", "control (.*, .word_number(inner));\n  assign word_number = ~inner;")
    edit(top, ".word_in(", ".word_number(inner), .word_in(")
    assert "word_number" in direct.simulate("blake-serial", {"reduced": True}).message


@pytest.mark.parametrize("target", fpga_targets())
def test_latches_are_refused_on_every_fpga(direct, target):
    with pytest.raises(LutsweepError, match="gated clock for every word"):
        direct.plan("blake-serial", {"memory": "latch"}, target=target)


@pytest.mark.parametrize(("reduced", "words"), [(False, 46), (True, 26)])
def test_every_memory_bit_is_a_plain_latch(direct, hdl, reduced, words):
    design = simulation(direct, "blake-serial", {"memory": "latch", "reduced": reduced}).design
    count = f"select -assert-count {32 * words} t:$_DLATCH_?_"
    elaborate(hdl, design, "flatten", "opt", "simplemap t:$dlatch", count)


def test_the_ram_form_keeps_its_memories_out_of_flip_flops(direct):
    area = direct.synthesise("blake-serial", {"memory": "ram"}).area
    assert area.ffs < 32 * 4
    assert area.brams == 0


@pytest.mark.parametrize(
    ("core", "params", "algorithm"),
    [
        ("blake", {"digest": 256}, "blake-256"),
        ("blake", {"digest": 512}, "blake-512"),
        ("blake-serial", {}, "blake-32"),
    ],
)
def test_the_counters_high_word_is_used(direct, hdl, monkeypatch, core, params, algorithm):
    """No message short enough to simulate reaches it, so the model is made to start there."""
    model = hdl / "models/blake_model.py"
    edit(model, "bits.to_bytes(", "(bits | 0x9E3779B9 << 8 * size).to_bytes(")
    for folder in ("models", "common/bench"):
        monkeypatch.syspath_prepend(hdl / folder)
    blake = run_path(str(model))["BLAKE"][algorithm]
    salt = bytes(4 * blake.word_bytes)
    case = {"message": "", "salt": salt.hex(), "digest": blake.digest(b"", salt).hex()}
    passed(direct.simulate(core, params, vectors={"algorithm": algorithm, "vectors": [case]}))


@pytest.mark.parametrize(("digest", "cycles"), [(256, 65), (512, 81)])
def test_sha2_takes_a_cycle_a_round_and_one_more(direct, digest, cycles):
    figures = passed(direct.simulate("sha2", {"digest": digest}))
    assert (figures.cycles_per_block, figures.known_answers) == (cycles, 12)


@pytest.mark.parametrize("rounds", [8, 12, 20])
@pytest.mark.parametrize("arch", ["x1", "x2", "x5", "ppl2", "ppl5"])
def test_chacha_takes_a_cycle_for_each_lap_of_double_rounds(direct, arch, rounds):
    figures = passed(direct.simulate("chacha", {"arch": arch, "rounds": rounds}))
    copies = min(int(arch[-1]), rounds // 2)
    assert figures.cycles_per_block == ceil(rounds / 2 / copies)
    assert figures.streams == (copies if arch.startswith("ppl") else 1)
    assert figures.known_answers == 10


@pytest.mark.parametrize(
    ("core", "params"),
    [
        ("blake", {"digest": 256, "g": 4, "rescheduled": False, "version": "final"}),
        ("blake", {"digest": 512, "g": 8, "rescheduled": True, "version": "round2"}),
        ("blake-serial", {"memory": "ff", "reduced": False}),
        ("sha2", {"digest": 256}),
    ],
)
def test_yosys_reads_the_tables_as_the_simulator_does(direct, hdl, core, params):
    """Each tool works them out for itself, and the one that is measured is not the one verified."""
    spec = simulation(direct, core, params)
    elaborate(hdl, spec.design, "opt -fast", "write_verilog -noattr elaborated.v")
    top = spec.design.top
    values = "".join(f"parameter {name} = {n};\n" for name, n in spec.design.parameters.items())
    before, module = (hdl / "elaborated.v").read_text().split(f"module {top}(")
    text = f"{before}module {top}({module.replace(');', ');' + values, 1)}"
    design = direct.with_source(spec, text, top).design
    design = design.model_copy(update={"parameters": spec.design.parameters})
    passed(direct.run(spec.model_copy(update={"design": design})).result)
