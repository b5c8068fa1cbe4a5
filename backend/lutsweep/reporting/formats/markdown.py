import re
from collections.abc import Iterable
from itertools import groupby

from lutsweep.reporting.document import Report
from lutsweep.reporting.table import Cell, Table


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$#]", r"\\\g<0>", " ".join(text.split()))


def grid(table: Table) -> str:
    def row(texts: Iterable[str]) -> str:
        return f"| {' | '.join(texts)} |\n"

    text = row(escaped(column.title) for column in table.columns)
    text += f"|{'|'.join('--:' if column.numeric else '---' for column in table.columns)}|\n"
    for section, lines in groupby(table.lines, key=lambda line: line.section):
        if section:
            text += row([f"*{escaped(section)}*", *[""] * (len(table.columns) - 1)])
        text += "".join(row(map(_cell, line.cells)) for line in lines)
    return text


def report(report: Report) -> str:
    parts = [f"# {escaped(report.title)}\n"]
    parts += [f"{escaped(report.citation)}\n"] * bool(report.citation)
    for table in report.tables:
        parts += [f"## {escaped(table.heading)}\n"] * bool(table.id)
        parts.append(grid(table))
        parts.append("".join(f"- {_marks([n.mark])}{escaped(n.text)}\n" for n in table.footnotes))
    if report.claims:
        parts.append("## The paper's claims\n")
        parts.append("".join(f"- {escaped(claim.sentence)}\n" for claim in report.claims))
    return "\n".join(filter(None, parts))


def _marks(marks: list[str]) -> str:
    return f"<sup>{','.join(marks)}</sup>" if any(marks) else ""


def _cell(cell: Cell) -> str:
    text = f"**{escaped(cell.shown)}**" if cell.best else escaped(cell.shown)
    return text + _marks(cell.marks) + (f" ({escaped(cell.aside)})" if cell.aside else "")
