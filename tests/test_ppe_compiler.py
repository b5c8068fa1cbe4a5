"""The compiler and the instruction-level simulator of ppe, without the RTL."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ppe import Description, ProgramError
from ppe.compiler import MAX_INSTRUCTIONS, compile_description
from ppe.isa import First, Instruction, Operation, Second
from ppe.programs import BUNDLED
from ppe.simulator import simulate
from ppe_modes import mode_of
from random_descriptions import descriptions, random_blocks

from lutsweep import catalog, resources

WORKLOADS = catalog.load_cores(resources.HDL)["ppe"].manifest.workloads
LOAD = Instruction(Operation.ADD, first=First.ZERO, second=Second.INPUT, writes=True, address_w=7)


@pytest.fixture(scope="module")
def programs():
    return {name: compile_description(describe()) for name, describe in BUNDLED.items()}


@pytest.mark.parametrize("algorithm", [w.algorithm for w in WORKLOADS[:-1]])
def test_the_model_and_the_program_give_the_known_answers(algorithm, programs):
    mode = mode_of(algorithm)
    path = resources.HDL / catalog.vectors_path(algorithm)
    calls = []

    def recorded(block):
        calls.append(block)
        return mode.model(block)

    for case in json.loads(path.read_text())["vectors"]:
        for name, answer in mode.answer(case, recorded).items():
            assert answer == case[name]
    assert programs[mode.program].simulate(calls[-12:]) == list(map(mode.model, calls[-12:]))


def test_every_bundled_program_is_a_row():
    assert [w.algorithm for w in WORKLOADS if w.block_bits] == list(BUNDLED)


@settings(max_examples=80)
@given(descriptions())
def test_a_random_program_computes_its_description(description):
    blocks = random_blocks(description, 5)
    answers = [description.evaluate(block) for block in blocks]
    assert compile_description(description).simulate(blocks) == answers


@given(st.sampled_from([16, 32, 64]), st.integers(0, 2**64 - 1), st.integers(0, 70))
def test_a_description_means_what_python_does(bits, x, by):
    mask, turn = 2**bits - 1, by % bits
    x &= mask
    description = Description(bits)
    word = description.input()
    description.output(word + 5, 5 - word, word - 5, 5 ^ word, -word, ~word, word << by, word >> by)
    description.output(word.rotl(by), word.rotr(by), 5)
    exact = [x + 5, 5 - x, x - 5, 5 ^ x, -x, ~x, x << by, x >> by]
    exact += [x << turn | x >> bits - turn, x >> turn | x << bits - turn, 5]
    assert description.evaluate([x]) == [value & mask for value in exact]


def test_compiling_is_deterministic(programs):
    assert compile_description(BUNDLED["bmw-512"]()) == programs["bmw-512"]


def test_equal_work_is_done_once_and_unused_work_not_at_all():
    description = Description(32)
    x, y, unused = description.inputs(3)
    _ = x - unused
    description.output(x + y, y + x, (description.constant(3) << 4) ^ 48 ^ (x + y))
    program = compile_description(description)
    assert (len(program.body.instructions), len(program.body.feed)) == (2, 2)


def crowded(words):
    """Every word is needed both before and after their sum is known."""
    description = Description(64)
    inputs = description.inputs(words)
    total = sum(inputs)
    description.output((word ^ total) + 1000 + at // 2 for at, word in enumerate(inputs))
    return description


def test_a_program_may_fill_the_memory_and_no_more():
    description = crowded(63)
    program, blocks = compile_description(description), random_blocks(description, 2)
    assert program.memory_words == 64
    assert program.simulate(blocks) == [description.evaluate(block) for block in blocks]
    with pytest.raises(ProgramError, match=r"keeps 65 words at once, and .* holds 64"):
        compile_description(crowded(64))


def test_work_is_reordered_to_fit():
    description = Description(16)
    x = description.input()
    description.output(sum([x ^ number for number in range(1, 200)]))
    assert compile_description(description).simulate([[9]]) == [description.evaluate([9])]


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda x: x & 255, "no AND"),
        (lambda x: 1 | x, "no OR"),
        (lambda x: x * x, "no multiplication"),
        (lambda x: x % 7, "no remainder"),
        (lambda x: x == 0, "no comparison"),
        (lambda x: x if x else 1, "no branch"),
        (lambda x: [1, 2][x], "no look-up"),
        (lambda x: x.rotr(x), "no rotation or shift by a word"),
        (lambda x: 1 << x, "no rotation or shift by a word"),
        (lambda x: x >> -1, "cannot be by -1"),
        (lambda x: x.rotl(1.5), "not a float"),
        (lambda x: x + "1", "not a str"),
        (lambda x: x + 0x10000, "0x10000 does not fit in 16 bits"),
        (lambda x: x + Description(16).input(), "another description"),
        (lambda x: Description(8), "16, 32 or 64 bits, not 8"),
        (lambda x: compile_description(x.description), "no outputs"),
        (lambda x: [x + x for _ in range(10**9)], "may have 50,000 words"),
    ],
)
def test_what_the_machine_lacks_is_named(use, message):
    with pytest.raises(ProgramError, match=message):
        use(Description(16).input())


def test_a_program_that_is_too_long_is_refused():
    description = Description(16)
    x = description.input()
    for _ in range(MAX_INSTRUCTIONS):
        x += x
    description.output(x)
    with pytest.raises(ProgramError, match="the limit is 10,000"):
        compile_description(description)


def test_a_code_is_refused_or_decodes_to_itself():
    random, decoded = Random(1), 0
    for code in (random.getrandbits(35) for _ in range(2000)):
        try:
            assert Instruction.decode(code).encode() == code
            decoded += 1
        except ProgramError as error:
            assert str(error) == f"{code:010x} is not an instruction"
    # Half have bit 34 clear, 3/4 of those a legal first operand, and 7/16 legal lanes and amount.
    assert decoded == pytest.approx(2000 * 1 / 2 * 3 / 4 * 7 / 16, rel=0.15)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (0, "wait"),
        (0x3_7430_7003, "2x32  m7, out = acc ^ (m3 <<< 12)"),
        (0x0_2AF4_0042, "1x64  acc = m1 - (m2 >> 3)"),
        (0x1_9300_5000, "4x16  m5 = 0 + in"),
    ],
)
def test_the_disassembly(code, text):
    assert str(Instruction.decode(code)).strip() == text


@pytest.mark.parametrize(
    ("reader", "distance"),
    [
        (Instruction(Operation.ADD, address_a=7, second=Second.INPUT, outputs=True), 3),
        (Instruction(Operation.ADD, first=First.ZERO, address_b=7, outputs=True), 5),
    ],
)
def test_the_simulator_refuses_a_read_that_comes_too_soon(reader, distance):
    data = [42, 0] if reader.second is Second.INPUT else [42]
    assert simulate([LOAD, *[Instruction()] * (distance - 1), reader], data) == [42]
    with pytest.raises(ProgramError, match=f"that port needs {distance}"):
        simulate([LOAD, *[Instruction()] * (distance - 2), reader], data)
    with pytest.raises(ProgramError, match="reads m7, which nothing has written"):
        simulate([reader], data)
