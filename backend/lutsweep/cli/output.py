"""Data goes to standard output, and everything else to standard error."""

import json
import sys
from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from lutsweep import tables
from lutsweep.tables import Column, Record

UNLIMITED_WIDTH = 10_000

notes = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MD = "md"
    LATEX = "latex"


def show(records: Sequence[Record], columns: Sequence[Column], form: Format) -> None:
    match form:
        case Format.JSON:
            print(json.dumps(records, indent=2))
        case Format.CSV if records:
            flat = [{name: _flat(value) for name, value in r.items()} for r in records]
            sys.stdout.write(tables.as_csv(flat, list(records[0])))
        case Format.MD:
            sys.stdout.write(tables.as_markdown(columns, records))
        case Format.LATEX:
            sys.stdout.write(tables.as_latex(columns, records))
        case Format.TABLE:
            _print_table(columns, records)


def _flat(value: Any) -> Any:
    return json.dumps(value) if isinstance(value, dict | list) else value


def _print_table(columns: Sequence[Column], records: Sequence[Record]) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    body = tables.cells(columns, records)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for column in columns:
        table.add_column(column.header, justify="right" if column.numeric else "left")
    for line in body:
        table.add_row(*line)
    # Rich would shorten cells to fit, and a shortened number is a wrong one. Prose may wrap.
    if not console.is_terminal or any(column.numeric for column in columns):
        console.width = UNLIMITED_WIDTH
    console.print(table)
