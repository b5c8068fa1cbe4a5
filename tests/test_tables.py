"""The table engine, the plots and the export formats, on rows made up for the purpose."""

import csv
import io
import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lutsweep.errors import InvalidRequestError
from lutsweep.reporting import layout, plots
from lutsweep.reporting.document import Report
from lutsweep.reporting.formats import data, latex, markdown
from lutsweep.reporting.formats.pictures import picture
from lutsweep.reporting.view import View
from lutsweep.services.views import ResultView

AWKWARD = [
    "=1+1",
    "<script>alert(1)</script>",
    "a_b % c & ①",
    "[x] *y* $z$ #1 {\\}~^|--",
    "日本 é π",
]
names = st.text(st.sampled_from("ab =+-@|&%$#_{}\\~^<>[]*`,\"'\n\t①"), min_size=1)


def row(id, arch="x1", mhz=(100,), luts=1000, **fields):
    rates = {"fmax_mhz": sorted(mhz)[len(mhz) // 2], "seed_fmax_mhz": mhz} if mhz else {}
    if mhz:
        rates |= {"fmax_min_mhz": min(mhz), "fmax_max_mhz": max(mhz), "seeds": len(mhz)}
        rates |= {"throughput_mbps": 10 * rates["fmax_mhz"]}
    plain = {"core": "c", "algorithm": "a", "target": "ecp5", "status": "ok", "revision": "r"}
    plain |= {"params": {"arch": arch}, "variant": f"arch={arch}", "form": None}
    plain |= {"strategy": "auto", "strategy_version": 1}
    return ResultView(id=id, luts=luts, **plain | rates | fields).model_dump()


def flat(rows, published=(), pinned=(), **view):
    view = View(**view)
    return layout.flat(view, rows, layout.Baseline(view, pinned), published)


def pivoted(rows, pinned=(), **view):
    view = View(**view)
    return layout.pivoted(view, rows, layout.Baseline(view, pinned), slice(None))[0]


def column(table, label, *over):
    [place] = [i for i, c in enumerate(table.columns) if (c.label, c.over) == (label, list(over))]
    return [line.cells[place] for line in table.lines]


def report_of(table, title="Title"):
    return Report(name="r", title=title, tables=[table.model_copy(update={"title": title})])


def test_a_difference_within_the_seed_spread_is_a_tie():
    rows = [row(1, "x1", (99, 100, 103)), row(2, "x2", (102, 104, 105)), row(3, "x5", (90, 95, 98))]
    table = flat(rows, pinned=rows[:1])
    for label in ("Fmax", "Throughput"):
        cells = column(table, label)
        assert [(cell.best, cell.tie) for cell in cells] == [
            (True, True),
            (True, False),
            (False, False),
        ]
        assert [cell.ratio_text for cell in cells] == ["1.00×", "≈1×", "0.950×"]
    assert column(table, "Fmax")[0].note == "99.0–103.0, 3 seeds"
    assert not any(cell.best for cell in column(table, "LUTs"))


def test_the_best_is_never_on_another_device_nor_failed_nor_published():
    failed = {"status": "failed", "cause": "wrong_answer", "error": "Wrong."}
    rows = [
        *(row(1, "x1", luts=500), row(2, "x2", luts=900), row(3, "x5", (), luts=9, **failed)),
        *(row(4, "x1", (), 300, target="xc7"), row(5, "x2", (), 200, target="xc7")),
    ]
    theirs = {"source": "S", "core": "c", "variant": "", "target": "ecp5", "luts": 1}
    table = flat(rows, [theirs], pinned=rows[:1])
    cells = column(table, "LUTs")
    assert [cell.best for cell in cells] == [True, False, False, False, True, False]
    assert (table.lines[-1].section, cells[-1].ratio) == ("Published: S", None)
    assert any(note.text.endswith(": Wrong.") for note in table.footnotes)


def test_what_all_rows_share_is_said_once():
    table = flat([row(1, "x1", ()), row(2, "x2", ())])
    assert [c.label for c in table.columns] == ["Variant", "LUTs"]
    assert table.shared["Target"] == "ecp5"
    assert table.shared["Not measured"] == "Fmax, Throughput, Efficiency"


def test_a_pivot_takes_each_devices_ratio_to_its_own_baseline():
    rows = [row(1, "x1", luts=100), row(2, "x2", luts=150), row(3, "x5", luts=400)]
    rows += [row(4, "x1", (), 50, target="xc7"), row(5, "x2", (), 100, target="xc7")]
    table = pivoted(rows, [rows[0], rows[3]], across="target", sort="-luts@xc7")
    assert [cell.text for cell in column(table, "Variant")] == ["arch=x2", "arch=x1", "arch=x5"]
    assert [cell.ratio for cell in column(table, "LUTs", "ecp5")] == [1.5, 1, 4]
    assert [cell.ratio for cell in column(table, "LUTs", "xc7")] == [2, 1, None]
    assert [(span.text, span.width) for span in table.spans[0]] == [
        ("", 1),
        ("ecp5", 3),
        ("xc7", 1),
    ]


def test_a_pivot_on_a_parameter_prefers_finished_rows_and_marks_failed_ones():
    waiting = row(9, "x1", (), None, status="queued", stage="synthesise")
    failed = row(2, "x2", (), 70, status="failed", cause="does_not_fit", error="Too large.")
    table = pivoted([waiting, row(1), failed], across="param.arch", columns=["luts", "fmax_mhz"])
    [line] = table.lines
    assert [(cell.text, cell.marks) for cell in line.cells] == [
        ("1000", []), ("100.0", []), ("70", ["a"]), ("failed", ["a"])
    ]  # fmt: skip


points = st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8)))


@given(points)
def test_the_pareto_front_is_what_nothing_dominates(points):
    undominated = {
        p for p in points if not any(q != p and q[0] <= p[0] and q[1] <= p[1] for q in points)
    }
    assert plots.pareto_front(points) == sorted(undominated)


def test_each_device_has_a_front_of_its_own():
    rows = [row(1, "x1", (100,), 100), row(2, "x2", (90,), 200), row(3, "x5", (300,), 900)]
    rows.append(row(4, "x1", (10,), 5000, target="ice40"))
    series = plots.plot(View(), rows).series
    assert {s.name: s.results for s in series if s.style == "front"} == {
        "Pareto front, ecp5": [1, 3],
        "Pareto front, ice40": [4],
    }
    guides = [s for s in series if s.style == "guide"]
    assert guides
    for guide in guides:
        ratio = float(guide.name.removesuffix(" Mbps/LUT"))
        assert guide.y == pytest.approx([ratio * x for x in guide.x])
    assert not [s for s in plots.plot(View(), rows, truncated=True).series if s.style == "front"]


def test_scaling_is_relative_to_the_least_factor():
    rows = [row(1, "x2", luts=180), row(2, "x1", luts=100), row(3, "ppl5", luts=450)]
    series = plots.plot(View(plot="scaling", y="luts"), rows).series
    assert [(s.name, s.x, s.y) for s in series if s.style == "line"] == [
        ("c, xk", [1, 2], [1, 1.8]),
        ("c, pplk", [1, 5], [1, 4.5]),
    ]
    assert series[-1].x == series[-1].y
    with pytest.raises(InvalidRequestError, match="takes a parameter"):
        plots.plot(View(plot="scaling", x="luts"), rows)


@pytest.mark.parametrize("kind", ["scatter", "scaling", "bars", "seeds"])
def test_a_picture_keeps_names_as_text_and_is_the_same_each_time(kind):
    name = "_<script>$\\frac$&"
    rows = [row(1, "x1", (9, 10, 12), core=name), row(2, "x2", (5, 6, 7), 2000, core=name)]
    plot = plots.plot(View(plot=kind, log_y=True), rows)
    svg = picture(plot, "svg")
    assert svg == picture(plot, "svg")
    tree = ElementTree.fromstring(svg)
    assert not tree.findall(".//{*}script")
    assert any(name in text for text in tree.itertext())


def test_an_empty_plot_is_still_a_picture():
    assert picture(plots.plot(View(log_x=True), []), "png").startswith(b"\x89PNG")


@given(names)
def test_csv_keeps_text_as_text(name):
    text = "".join(data.as_csv([data.Sheet("", [name, "luts", "gain"], [[name, None, -1.5]])]))
    (heading, *_), (cell, luts, gain) = csv.reader(io.StringIO(text))
    assert heading == cell
    assert cell in (name, f"'{name}")
    assert cell[0] not in "=+-@\t"
    assert (luts, gain) == ("", "-1.5")


@given(names)
def test_markdown_keeps_its_columns(name):
    *_, line = lines = markdown.grid(flat([row(1, name, ())])).splitlines()
    assert len(lines) == 3
    assert re.findall(r"[|<>*_`\[]", re.sub(r"\\.", "", line)) == ["|"] * 3


def test_a_workbook_holds_numbers_and_text_but_no_formula():
    table = flat([row(i, variant=name, mhz=(100 + i / 3,)) for i, name in enumerate(AWKWARD, 1)])
    sheet = openpyxl.load_workbook(
        io.BytesIO(b"".join(data.as_xlsx([data.sheet_of(table)])))
    ).active
    headings, *lines = list(sheet.iter_rows())[: len(AWKWARD) + 1]
    assert [(line[0].value, line[0].data_type) for line in lines] == [(n, "s") for n in AWKWARD]
    fmax = [cell.value for cell in headings].index("Fmax (MHz)")
    assert lines[0][fmax].value == pytest.approx(100 + 1 / 3, rel=1e-14)
    assert [line[fmax].font.bold for line in lines] == [False] * 4 + [True]


@pytest.mark.parametrize("count", [0, 1, data.ROWS_A_PIECE + 1])
def test_json_in_pieces_is_one_list(count):
    records = [{"n": n} for n in range(count)]
    assert json.loads("".join(data.as_json(records))) == records


def compiled(text, folder):
    """The text of the PDF."""
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    preamble = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    (folder / "t.tex").write_text(f"{preamble}\n{text}\\end{{document}}\n", encoding="ascii")
    command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "-no-shell-escape", "t.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=120)
    assert done.returncode == 0, (folder / "t.log").read_text(errors="replace")[-2000:]
    command = ["pdftotext", "-layout", "t.pdf", "-"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60).stdout


def test_latex_compiles_with_any_name(tmp_path):
    blocks = [*range(0x600), *range(0x1E00, 0x2200), *range(0x2460, 0x2480), 0x65E5, 0x1F600]
    every = ["".join(map(chr, blocks[start : start + 40])) for start in range(0, len(blocks), 40)]
    rows = [row(i, variant=name, core=name, luts=i) for i, name in enumerate(AWKWARD + every, 1)]
    table = flat(rows, pinned=rows[2:3], group="core")
    text = compiled(latex.report(report_of(table, " ".join(AWKWARD))), tmp_path)
    assert "=1+1" in text
    assert "<script>alert(1)</script>" in text
    assert "(continued)" in text
