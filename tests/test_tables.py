import csv
import io
import re

from hypothesis import given
from hypothesis import strategies as st

from lutsweep.tables import Column, as_csv, as_latex, as_markdown

COLUMNS = [Column("Name", lambda r: r["name"]), Column("LUTs", lambda r: r["luts"], numeric=True)]
names = st.text(st.sampled_from("ab =+-@|&%$#_{}\\~^<>[]*`,\"'\n\t①"), min_size=1)


@given(names)
def test_csv_keeps_text_as_text(name):
    text = as_csv([{"name": name, "luts": None, "gain": -1.5}], ["name", "luts", "gain"])
    _, (cell, luts, gain) = csv.reader(io.StringIO(text))
    assert cell in (name, f"'{name}")
    assert cell[0] not in "=+-@\t"
    assert (luts, gain) == ("", "-1.5")


@given(names)
def test_markdown_keeps_its_columns(name):
    *_, line = lines = as_markdown(COLUMNS, [{"name": name, "luts": None}]).splitlines()
    assert len(lines) == 3
    assert re.findall(r"[|<>*_`\[]", re.sub(r"\\.", "", line)) == ["|"] * 3


@given(names)
def test_latex_keeps_its_columns(name):
    line = as_latex(COLUMNS, [{"name": name, "luts": "7"}]).splitlines()[4]
    bare = re.sub(r"\\text[a-z]+\{\d?\}|\\[&%$#_{}]|\{\[\}", "", line.removesuffix(r" \\"))
    assert re.findall(r"[&%$#_{}\\~^\[]", bare) == ["&"]
