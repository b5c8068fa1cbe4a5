"""Tables for pdfLaTeX, with only the booktabs and graphicx packages."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil

from lutsweep.reporting.document import Report
from lutsweep.reporting.table import Cell, Table

LINES_A_PAGE = 40
FIGURES_ACROSS = 13

_LETTERS = {"ø": "o", "Ø": "O", "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "ł": "l", "Ł": "L"}
_SYMBOLS = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    # At the start of a row, these two would be read as part of the \\ before them.
    "[": "{[}",
    "*": "{*}",
    "–": "--",
    "—": "---",
    **dict(zip("\u2018\u2019“”", ("`", "'", "``", "''"), strict=True)),
    **{special: f"\\{special}" for special in "&%$#_{}"},
    **{
        symbol: f"$\\{name}$"
        for symbol, name in zip(
            "×≈≤≥±·\u2217", ("times", "approx", "le", "ge", "pm", "cdot", "ast"), strict=True
        )
    },
    **{letter: f"{{\\{name}}}" for letter, name in _LETTERS.items()},
    **{chr(ord("①") + n): rf"\textcircled{{\scriptsize {n + 1}}}" for n in range(20)},
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_GREEK_CAPITALS = ["Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Phi", "Psi", "Omega"]


def escaped(text: str) -> str:
    letters = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(
        "-{}" if letters.startswith("--", place) else _character(letter)  # no ligature
        for place, letter in enumerate(letters)
    )


def _character(character: str) -> str:
    """One that pdfLaTeX's fonts lack is given by its number, so that the table still compiles."""
    if character in _SYMBOLS or " " <= character <= "~":
        return _SYMBOLS.get(character, character)
    base, *accents = list(unicodedata.normalize("NFKD", character))
    if base.isascii() and base.isalnum() and all(accent in _ACCENTS for accent in accents):
        return "".join(f"\\{_ACCENTS[a]}{{" for a in accents) + base + "}" * len(accents)
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(base, "")):
        name = greek[2].replace("LAMDA", "LAMBDA").capitalize()
        if "\u03b1" <= base <= "ω" and name != "Omicron":
            return f"$\\{name.lower()}$"
        if greek[1] == "CAPITAL" and name in _GREEK_CAPITALS:
            return f"$\\{name}$"
    return f"(U+{ord(character):04X})"


def tabular(table: Table) -> str:
    alignment = "".join("r" if column.numeric else "l" for column in table.columns)
    body = list(_body(table)) or [r"\midrule"]
    parts = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", *_head(table), *body]
    return _joined([*parts, r"\bottomrule", r"\end{tabular}"])


def report(report: Report) -> str:
    needs = "% Needs \\usepackage{booktabs,graphicx}\n"
    name = re.sub(r"[^a-z0-9-]", "", report.name)
    return needs + "\n".join(
        _floats(table, "-".join(filter(None, (f"tab:{name}", table.id)))) for table in report.tables
    )


def _floats(table: Table, label: str) -> str:
    """With its caption and notes. A long or wide one is continued, and shrunk to fit."""
    pieces = [
        table.part(slice(start, start + LINES_A_PAGE), places)
        for places in _column_groups(table)
        for start in range(0, len(table.lines) or 1, LINES_A_PAGE)
    ]
    first = rf"\caption{{{escaped(table.title)}}}\label{{{label}}}"
    further = rf"\addtocounter{{table}}{{-1}}\caption{{{escaped(table.title)} (continued)}}"
    lines = []
    for piece in pieces:
        lines += [
            r"\begin{table}[htbp]",
            r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
            (first if piece is pieces[0] else further) + r"\smallskip",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            tabular(piece) + "}",
        ]
        if piece is pieces[-1] and table.footnotes:
            lines.append(r"\par\smallskip\raggedright\scriptsize")
            lines += [rf"{_marks([n.mark])}{escaped(n.text)}\par" for n in table.footnotes]
        lines.append(r"\end{table}")
    return _joined(lines)


def _column_groups(table: Table) -> list[list[int]]:
    """Parts of about equal width, cut between top headings. Each repeats the lines' names."""
    spanned = [place for place, column in enumerate(table.columns) if column.over]
    names = [place for place, column in enumerate(table.columns) if not column.over]
    width = len(spanned) / (ceil(len(spanned) / FIGURES_ACROSS) or 1)
    groups: list[list[int]] = [[]]
    for _, places in groupby(spanned, key=lambda place: table.columns[place].over[0]):
        if len(groups[-1]) >= width:
            groups.append([])
        groups[-1] += places
    return [names + group for group in groups]


def _joined(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _row(texts: Iterable[str]) -> str:
    return " & ".join(texts) + r" \\"


def _head(table: Table) -> Iterator[str]:
    for spans in table.spans:
        yield _row(rf"\multicolumn{{{s.width}}}{{c}}{{{escaped(s.text)}}}" for s in spans)
        rules, first = "", 1
        for span in spans:
            rules += rf"\cmidrule(lr){{{first}-{first + span.width - 1}}}" if span.text else ""
            first += span.width
        yield rules
    yield _row(escaped(column.label) for column in table.columns)
    if any(column.device for column in table.columns):
        # Level, a device's name would be several times as wide as the figures under it.
        upright = (
            escaped(column.device).replace(", ", r",\\").replace(" / ", r" /\\")
            for column in table.columns
        )
        yield _row(
            name and rf"\rotatebox{{90}}{{\scriptsize\shortstack[l]{{{name}}}}}" for name in upright
        )
    if any(column.unit for column in table.columns):
        yield _row(column.unit and escaped(f"[{column.unit}]") for column in table.columns)


def _body(table: Table) -> Iterator[str]:
    for section, members in groupby(table.lines, key=lambda line: line.section):
        yield r"\midrule"
        if section:
            yield _row(
                [rf"\multicolumn{{{len(table.columns)}}}{{l}}{{\emph{{{escaped(section)}}}}}"]
            )
        yield from (_row(map(_cell, line.cells)) for line in members)


def _marks(marks: Sequence[str]) -> str:
    return rf"\textsuperscript{{{','.join(marks)}}}" if any(marks) else ""


def _cell(cell: Cell) -> str:
    text = rf"\textbf{{{escaped(cell.shown)}}}" if cell.best else escaped(cell.shown)
    aside = rf" {{\scriptsize({escaped(cell.aside)})}}" if cell.aside else ""
    return text + _marks(cell.marks) + aside
