"""Typed parameters, and the comparison with a baseline."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lutsweep.cli import arguments, regressions
from lutsweep.domain.cores import Core, Manifest, Parameter
from lutsweep.domain.values import HdlType, Setting, expand, to_number
from lutsweep.errors import InvalidRequestError
from lutsweep.reading.verilog import literal


def core_with(**parameters):
    typed = [
        Parameter(name=name, description="", default=default, choices=[], type=HdlType(kind=kind))
        for name, (kind, default) in parameters.items()
    ]
    upload = {"dialect": {"reader": "yosys"}, "others": [], "clocks": []}
    fields = {"title": "t", "summary": "", "paper": "", "top": "t", "sources": [], "bench": None}
    return Core("t", Manifest(**fields, parameters=typed, workloads=[], upload=upload), {})


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        ("integer", " 010", 10),
        ("integer", "0xFF", 255),
        ("integer", "8'b1010_0000", 160),
        ("signed", "8'shfd", -3),
        ("signed", "TRUE", 1),
        ("boolean", "1", True),
        ("boolean", "False", False),
        ("bits", "72'hFF_0000_0000_0000_0001", "0xff0000000000000001"),
        ("string", "1", "1"),
        ("string", '"Fast"', "Fast"),
    ],
)
def test_a_value_has_one_spelling(kind, typed, value):
    parsed = HdlType(kind=kind).parse("P", typed)
    assert (parsed, type(parsed)) == (value, type(value))


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *(("integer", text) for text in ("-1", "1.5", "8; stat", "4'hff", "", "9" * 5000)),
        ("boolean", "2"),
        ("string", "a\nb"),
    ],
)
def test_a_value_of_another_type_is_refused(kind, typed):
    with pytest.raises(InvalidRequestError, match="P "):
        HdlType(kind=kind).parse("P", typed)


def test_ranges():
    assert list(expand(["-1..1", "8..30:8", "8..64x2", 5])) == [
        -1,
        0,
        1,
        8,
        16,
        24,
        8,
        16,
        32,
        64,
        5,
    ]
    for endless in ("4..1", "1..9:0", "0..8x2", "1..8x1", "0..999999999999"):
        with pytest.raises(InvalidRequestError, match="range"):
            list(expand([endless]))


@given(st.integers(-(2**200), 2**200), st.integers(1, 256))
def test_a_number_survives_its_literal(number, bits):
    kind = HdlType(kind="signed", bits=bits)
    assert to_number(literal(Setting(type=kind, value=kind.parse("P", number)))) == number


@given(st.text())
def test_no_character_of_a_string_reaches_a_script(text):
    assert re.fullmatch(
        r'"(\\[0-7]{3})*"', literal(Setting(type=HdlType(kind="string"), value=text))
    )


@given(*[st.lists(st.integers(-2000, 2000), min_size=1, max_size=4, unique=True)] * 2)
def test_ranks_order_variants_among_many_parameters(first, second):
    core = core_with(**{f"P{i}": ("signed", 8) for i in range(30)})
    variants = core.variants({"P3": first, "P20": second})
    ranked = sorted(variants, key=lambda variant: variant.rank)
    assert [(v.params["P20"], v.params["P3"]) for v in ranked] == sorted(
        (b, a) for a in first for b in second
    )
    assert all(0 <= variant.rank < 2**63 for variant in variants)


def test_variants_of_lists_ranges_and_exclusions():
    core = core_with(W=("integer", 8), Fast=("boolean", False), D=("integer", None))
    rule = arguments.combination("w=4,16,fast=1")
    variants = core.variants({"w": ["4..16x2", "0x8"], "FAST": ["0", "1"]}, exclude=[rule])
    labels = ["W=4 Fast=false", "W=8 Fast=false", "W=8 Fast=true", "W=16 Fast=false"]
    assert [variant.label for variant in variants] == labels
    assert [list(variant.settings) for variant in variants] == [["W"], [], ["Fast"], ["W"]]


@pytest.mark.parametrize(
    ("selection", "exclude", "said"),
    [
        ({"WIDHT": [1]}, [], "Did you mean WIDTH"),
        ({}, [{"WIDHT": [1]}], "Unknown parameter"),
        ({}, [{"WIDTH": [8]}], "is excluded"),
        ({"WIDTH": ["1..1000"], "D": ["1..1000"]}, [], "1,000,000 variants"),
    ],
)
def test_a_selection_that_cannot_be_meant(selection, exclude, said):
    with pytest.raises(InvalidRequestError, match=said):
        core_with(WIDTH=("integer", 8), D=("integer", 1)).variants(selection, exclude=exclude)


def row(params, **figures):
    names = {"core": "c", "target": "t", "strategy": "auto", "algorithm": None, "operation": None}
    return dict.fromkeys(regressions.FIELDS) | names | {"params": params} | figures


def test_only_a_loss_past_its_tolerance_is_a_regression():
    before = row({}, luts=100, ffs=100, brams=0, fmax_mhz=100, throughput_mbps=5)
    after = row({}, luts=102, ffs=50, brams=1, fmax_mhz=89)
    found = regressions.regressions(after, before, regressions.tolerances(["fmax_mhz=10%", "2"]))
    assert [text.split()[0] for text in found] == ["brams", "fmax_mhz", "throughput_mbps"]


def test_a_row_is_compared_with_its_own_variant():
    baseline = [row({"W": 8}), row({"W": 16})]
    assert regressions.counterpart(row({"W": 16, "NEW": 1}), baseline) is baseline[1]
    assert regressions.counterpart(row({"W": 4}), baseline) is None
    assert regressions.counterpart(row({}), baseline) is None
