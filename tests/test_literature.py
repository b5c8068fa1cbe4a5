"""Published rows, as spreadsheets save them."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lutsweep.errors import InvalidRequestError
from lutsweep.reporting.literature import MAX_ROWS, read_literature

CLEAN = """Design,Device,LUTs,Fmax (MHz),Throughput (Mbps)
Grøstl,Virtex 6,12345,146.87,7520
"JH, folded",Virtex 5,865,,1200.5
"""
EXPECTED = [
    {
        "core": "Grøstl",
        "target": "Virtex 6",
        "luts": 12345,
        "fmax_mhz": 146.87,
        "throughput_mbps": 7520,
    },
    {"core": "JH, folded", "target": "Virtex 5", "luts": 865, "throughput_mbps": 1200.5},
]
GERMAN = """sep=;
Tabelle 3: Vergleich;;;;

DESIGN ;device;LUT;Fmax [MHz];Throughput [Gbps];
Grøstl;Virtex 6;12.345;146,87;7,520;
;;;;
JH, folded;Virtex 5;865;–;1,2005;
"""
FORMATTED = CLEAN.replace("12345", '"12,345"').replace("1200.5", '"1,200.5"')


def figures(content):
    rows = read_literature(content).rows
    return [
        {k: v for k, v in row.items() if k not in ("printed", "note", "variant")} for row in rows
    ]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode(),
        FORMATTED.encode("cp1252"),
        GERMAN.encode("cp1252"),
        GERMAN.replace(";", "\t").encode("utf-16"),
    ],
)
def test_every_way_of_saving_gives_the_same_rows(content):
    assert figures(content) == EXPECTED


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "no line of headings"),
        (b"PK\x03\x04\x00\x00", "Save the sheet as CSV"),
        (b"Design,LUTs\nA,5", "Add a Device column"),
        (b"Design,Device,LUTs\n", "no rows"),
        (b"Design,Device,LUTs,LUT\nA,B,1,2", "LUTs and LUT hold the same"),
        (b"Design,Device,LUTs\nA,B,many", "Line 2, LUTs: 'many' is not a whole number"),
        (b"Design,Device,Fmax\nA,B,76,3", "Line 2 has more cells"),
        (b"Design;Device;Fmax\nA;B;1.234", "could be 1.234 or 1234"),
        (b"Design;Device;Fmax\nA;B;1,5\nC;B;2.5", "Line 3, Fmax: '2.5' has another decimal mark"),
        (b"Design,Device,Area\nA,B,5", "name the area's unit"),
        (b"Design,Device,LUTs\nA,,5", "Line 2 needs"),
        (b"Design,Device,LUTs\n" + b"A,B,1\n" * (MAX_ROWS + 1), "more than 5,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_file_is_refused_with_the_reason(content, reason):
    with pytest.raises(InvalidRequestError, match=reason):
        read_literature(content)


def test_an_unknown_column_is_kept_and_a_figure_keeps_its_digits():
    read = read_literature(b"Algorithm,Device,Area (GE),Fmax,Power (mW)\nA,B,13575,104.30,22.3")
    [row] = read.rows
    assert (read.unknown_columns, row["note"]) == (["Power (mW)"], "Power (mW): 22.3")
    assert (row["kge"], row["printed"]) == (13.575, {"kge": "13.575", "fmax_mhz": "104.30"})


@given(
    st.lists(st.decimals(0, 10**7, places=3), min_size=1, max_size=4),
    st.sampled_from(
        [(",", ".", ""), (",", ".", ","), (";", ",", "."), (";", ",", ""), ("\t", ".", " ")]
    ),
    st.integers(0, 3),
)
def test_a_number_is_read_rightly_or_not_at_all(values, style, places):
    separator, mark, group = style
    values = [round(value, places) for value in values]
    text = io.StringIO()
    spelt = (f"{value:,}".translate({ord(","): group, ord("."): mark}) for value in values)
    lines = [["Design", "Device", "Mbps"], *(["A", "B", number] for number in spelt)]
    csv.writer(text, delimiter=separator).writerows(lines)
    try:
        read = [row["throughput_mbps"] for row in figures(text.getvalue().encode())]
    except InvalidRequestError as error:
        assert "could be" in str(error)
    else:
        assert read == list(map(float, values))
