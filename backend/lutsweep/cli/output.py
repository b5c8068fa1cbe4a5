"""Data goes to standard output, and everything else to standard error."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

import rich.table
import typer
from rich import box
from rich.console import Console
from rich.text import Text

from lutsweep.reporting import table as laid_out
from lutsweep.reporting.fields import Record
from lutsweep.reporting.formats import data, latex, markdown
from lutsweep.reporting.table import MISSING, Cell, Line, Table

UNLIMITED_WIDTH = 10_000

notes = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MD = "md"
    LATEX = "latex"


FormatOption = Annotated[Format, typer.Option("--format", "-f", case_sensitive=False)]


@dataclass(frozen=True)
class Column:
    header: str
    text: Callable[[Record], str | None]
    numeric: bool = False


def show(records: Sequence[Record], columns: Sequence[Column], form: Format) -> None:
    match form:
        case Format.JSON:
            print(json.dumps(records, indent=2))
        case Format.CSV if records:
            sheet = data.Sheet("", list(records[0]), (list(r.values()) for r in records))
            sys.stdout.writelines(data.as_csv([sheet]))
        case Format.MD:
            sys.stdout.write(markdown.grid(_table(records, columns)))
        case Format.LATEX:
            sys.stdout.write(latex.tabular(_table(records, columns)))
        case Format.TABLE:
            print_table(_table(records, columns))


def _table(records: Sequence[Record], columns: Sequence[Column]) -> Table:
    return Table(
        columns=[
            laid_out.Column(label=column.header, numeric=column.numeric) for column in columns
        ],
        lines=[Line(cells=[Cell(text=c.text(r) or MISSING) for c in columns]) for r in records],
    )


def print_table(table: Table) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    grid = rich.table.Table(
        box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True
    )
    for column in table.columns:
        heading = [*column.over, column.label, column.device, column.unit]
        grid.add_column(
            "\n".join(filter(None, heading)), justify="right" if column.numeric else "left"
        )
    section = None
    for line in table.lines:
        if line.section != section:
            grid.add_row(Text(line.section or "", style="italic"))
            section = line.section
        grid.add_row(*map(_text, line.cells))
    # Rich would shorten cells to fit, and a shortened number is a wrong one. Prose may wrap.
    if not console.is_terminal or any(column.numeric for column in table.columns):
        console.width = UNLIMITED_WIDTH
    console.print(grid)
    for note in table.footnotes:
        console.print(f"[{note.mark}] {note.text}" if note.mark else note.text, soft_wrap=True)


def _text(cell: Cell) -> Text:
    marks = f"[{','.join(cell.marks)}]" if cell.marks else ""
    aside = f" ({cell.aside})" if cell.aside else ""
    return Text.assemble((" ".join(cell.shown.split()), "bold" if cell.best else ""), marks, aside)
