"""Lists of records as CSV, Markdown or LaTeX. In each, users' text stays text."""

import csv
import io
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Record = Mapping[str, Any]

MISSING = "–"
_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # at the start of a row it would be read as the argument of \\
    "–": "--",
    **{circled: rf"\textcircled{{{n}}}" for n, circled in enumerate("①②③", start=1)},
    **{special: f"\\{special}" for special in "&%$#_{}"},
}


@dataclass(frozen=True)
class Column:
    header: str
    text: Callable[[Record], str | None]
    numeric: bool = False


def cells(columns: Sequence[Column], records: Sequence[Record]) -> list[list[str]]:
    return [
        [
            MISSING if (text := column.text(record)) is None else " ".join(text.split())
            for column in columns
        ]
        for record in records
    ]


def as_csv(records: Sequence[Record], fields: Sequence[str]) -> str:
    """Every field, unrounded. A missing figure is an empty cell."""

    def cell(value: Any) -> Any:
        if isinstance(value, bool):
            return str(value).lower()
        # A spreadsheet would run text that starts like a formula.
        return f"'{value}" if isinstance(value, str) and re.match(r"[=+\-@\t\r]", value) else value

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(fields)
    writer.writerows([cell(record[field]) for field in fields] for record in records)
    return text.getvalue()


def as_markdown(columns: Sequence[Column], records: Sequence[Record]) -> str:
    def line(texts: Sequence[str]) -> str:
        escaped = (re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text) for text in texts)
        return f"| {' | '.join(escaped)} |\n"

    rule = f"|{'|'.join('--:' if column.numeric else '---' for column in columns)}|\n"
    return line([c.header for c in columns]) + rule + "".join(map(line, cells(columns, records)))


def as_latex(columns: Sequence[Column], records: Sequence[Record]) -> str:
    """A tabular for the booktabs package."""

    def line(texts: Sequence[str]) -> str:
        return " & ".join(text.translate(str.maketrans(_LATEX)) for text in texts) + r" \\"

    lines = [
        rf"\begin{{tabular}}{{{''.join('r' if column.numeric else 'l' for column in columns)}}}",
        r"\toprule",
        line([column.header for column in columns]),
        r"\midrule",
        *map(line, cells(columns, records)),
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "".join(f"{text}\n" for text in lines)
