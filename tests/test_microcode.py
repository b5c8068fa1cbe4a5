import pytest
from hypothesis import given
from hypothesis import strategies as st
from microcode import arx
from microcode.image import truth_tables
from microcode.packages import packages
from microcode.packing import pack
from microcode.timeline import Access, HazardError, check

from lutsweep import resources


def test_the_generated_files_are_fresh():
    generated = {resources.HDL / path: text for path, text in packages().items()}
    assert set(generated) == set(resources.HDL.glob("*/rtl/microcode.sv"))
    stale = [path for path, text in generated.items() if path.read_text() != text]
    assert not stale, "Run `make microcode`."


@pytest.mark.parametrize("pipeline", [1, 2, 3])
def test_the_rounds_have_no_bubbles(pipeline):
    def length(timeline):
        return len(arx.MACHINE.words(timeline))

    assert length(arx.blake_block(16, pipeline)) - length(arx.blake_block(14, pipeline)) == 2 * 80
    assert (
        length(arx.chacha_block(12, pipeline, 1)) - length(arx.chacha_block(8, pipeline, 1))
        == 4 * 32
    )


@pytest.mark.parametrize(
    ("accesses", "fault"),
    [
        ([Access(4, "b", 1, writes=True), Access(4, "b", 2)], "needed twice"),
        ([Access(4, "b", 1, writes=True), Access(4, "a", 1)], "out of order"),
        ([Access(4, "b", 1, writes=True), Access(3, "a", 1)], "out of order"),
        ([Access(4, "a", 1), Access(3, "b", 1, writes=True)], "out of order"),
    ],
)
def test_hazards_are_refused(accesses, fault):
    with pytest.raises(HazardError, match=fault):
        check(accesses)


def test_a_chain_that_reads_its_own_result_too_early_is_refused():
    with pytest.raises(HazardError):
        arx.Scheduler(1).interleave([[arx.load(0, to=1), arx.xor(1)]])


phrases = st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=70), min_size=1, max_size=4)
orders = st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=12), min_size=1, max_size=3)


@given(phrases, orders)
def test_packed_programs_play_back_as_they_were(phrases, orders):
    programs = [
        [word for i in order for word in phrases[i % len(phrases)]] + ["stop"] for order in orders
    ]
    packed = pack(programs)
    assert [packed.play(i, len(program)) for i, program in enumerate(programs)] == programs


@given(st.dictionaries(st.integers(0, 31), st.integers(0, 7)))
def test_filling_a_table_keeps_its_entries(entries):
    tables = truth_tables(entries, inputs=5, outputs=3)
    for index, value in entries.items():
        assert sum((tables >> 32 * bit + index & 1) << bit for bit in range(3)) == value
