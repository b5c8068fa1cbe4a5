"""The processor's RTL, its figures against the paper's, and the compile command."""

import json
import re
from functools import partial
from pathlib import Path
from random import Random

import pytest
from direct import edit
from ppe.cases import ALGORITHM, vector_file
from ppe.compiler import compile_description
from random_descriptions import random_description
from service import lutsweep

from lutsweep import catalog, resources

MANUAL = Path(__file__).parents[1] / "docs/cores/ppe.md"
PAPER_CYCLES = {"pi16-star": 13, "pi32-star": 27, "pi64-star": 54, "bmw-512": 1000}
PAPER_LUTS = 4 * 227


def bundled(algorithm):
    return json.loads((resources.HDL / catalog.vectors_path(algorithm)).read_text())["vectors"]


@pytest.fixture
def simulate(direct):
    def run(algorithm, vectors):
        own = {"algorithm": algorithm, "vectors": vectors}
        return direct.simulate("ppe", target=None, vectors=own)

    return run


@pytest.mark.parametrize(
    ("algorithm", "streams"),
    [
        ("pi16-star", 4),
        ("pi32-star", 2),
        ("pi64-star", 1),
        ("pi16-permutation", 4),
        ("pi32-permutation", 2),
        ("pi64-permutation", 1),
        ("bmw-256", 2),
        ("bmw-512", 1),
        ("chacha20", 2),
        ("threefish-256", 1),
    ],
)
def test_a_program_passes_its_vectors_in_the_cycles_that_the_manual_gives(
    simulate, algorithm, streams
):
    figures = simulate(algorithm, vectors := bundled(algorithm))
    assert (figures.known_answers, figures.streams) == (len(vectors), streams)
    cells = f"| {figures.cycles_per_block:g} | {streams} | {figures.latency_cycles} |"
    assert re.search(rf"^\| `{algorithm}` .*{re.escape(cells)}", MANUAL.read_text(), re.MULTILINE)
    if algorithm in PAPER_CYCLES:
        assert figures.cycles_per_block + figures.io_cycles <= 0.8 * PAPER_CYCLES[algorithm]


def test_the_host_runs_the_authenticated_encryption_over_the_rtl(simulate):
    assert simulate("pi16cipher096v1", bundled("pi16cipher096v1")).known_answers == 11


def test_random_programs_agree_with_their_descriptions(simulate):
    descriptions = [random_description(Random(seed)) for seed in range(30)]
    files = [vector_file(d, compile_description(d)) for d in descriptions]
    vectors = bundled(ALGORITHM) + [case for file in files for case in file["vectors"]]
    assert simulate(ALGORITHM, vectors).known_answers == len(vectors)


def test_it_fits_in_the_papers_slices(direct):
    area = direct.synthesise("ppe", target="xc5v").area
    assert area.luts <= PAPER_LUTS
    assert (area.brams, area.dsps) == (0, 0)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("ppe_alu.sv", "{lanes == 0, !lanes[1],", "{1'b0, !lanes[1],"),
        ("ppe_instruction_memory.sv", "!(stored[6] || &stored[5:0])", "!stored[6]"),
        ("ppe.sv", "{computing, writing, outputting, out_valid} <= '0", "out_valid <= '0"),
    ],
)
def test_the_bench_finds_a_fault(simulate, hdl, file, old, new):
    edit(hdl / "ppe/rtl" / file, old, new)
    assert simulate(ALGORITHM, bundled(ALGORITHM)).cause == "wrong_answer"


@pytest.mark.parametrize(
    ("algorithm", "change", "cause", "message"),
    [
        ("pi16cipher096v1", {"tag": "00" * 16}, "wrong_answer", "expected tag 0000"),
        ("pi16-star", {"x": ["0000"]}, "bad_vectors", "'x' as a list of 4 words"),
        (ALGORITHM, {"outputs": ["00" * 8] * 4}, "wrong_answer", "Vector 1"),
        (ALGORITHM, {"outputs": []}, "bad_vectors", "0 words, not the program's 4"),
        (ALGORITHM, {"setup": []}, "bad_vectors", "reads m0, which nothing has written"),
        (ALGORITHM, {"setup": ["ff" * 5]}, "bad_vectors", "ffffffffff is not an instruction"),
        (ALGORITHM, {"data": []}, "bad_vectors", "there is none left"),
        (ALGORITHM, {"body": ["0200000000"] * 2000, "runs": 1000}, "bad_vectors", "1,000,000"),
    ],
)
def test_a_bad_vector_is_explained(simulate, algorithm, change, cause, message):
    failure = simulate(algorithm, [bundled(algorithm)[0] | change])
    assert failure.cause == cause
    assert message in failure.message


def test_the_manuals_example_is_compiled_and_checked_on_the_rtl(service, tmp_path):
    cli, source, saved = partial(lutsweep, service.home), tmp_path / "my.py", tmp_path / "my.json"
    example = re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    source.write_text(example + "print('chatter')\n", encoding="utf-8-sig", newline="\r\n")
    done = cli("compile", source, "--save", saved, "--listing", "--format", "json")
    assert done.returncode == 0, done.stderr
    (row,) = json.loads(done.stdout)
    assert (row["verified"], row["streams"]) == (True, 2)
    assert row["cycles_per_block"] == row["instructions"] / 2
    assert sum("; output" in line for line in row["listing"]) == 2

    (again,) = json.loads(cli("verify", "ppe", "--vectors", saved, "--format", "json").stdout)
    assert (again["cycles_per_block"], again["block_bits"]) == (row["cycles_per_block"], None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("from ppe import *\nd = Description(16)\nd.input() & 1", "my.py, line 3: The machine has"),
        ("x = 1", "one Description in a variable at its top level, and it leaves none"),
        ("x = (", "my.py: SyntaxError: '(' was never closed (my.py, line 1)"),
    ],
)
def test_a_bad_description_is_explained(home, tmp_path, text, message):
    (tmp_path / "my.py").write_text(text)
    done = lutsweep(home, "compile", tmp_path / "my.py")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
