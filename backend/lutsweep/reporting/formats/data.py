"""Unrounded figures for programs and spreadsheets: CSV, JSON and xlsx, a piece at a time."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from tempfile import TemporaryDirectory
from typing import Any

from lutsweep.reporting.table import Cell, State, Table

ROWS_A_PIECE = 2000
XLSX_ROWS = 2**20 - 1  # a worksheet's limit, less the heading
_FORMULA_START = tuple("=+-@\t\r")
_UNCHANGED = {int, float, type(None)}


@dataclass(frozen=True)
class Sheet:
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Any]]
    notes: Sequence[str] = ()
    bold: set[tuple[int, int]] = field(default_factory=set)


def sheet_of(table: Table) -> Sheet:
    """A cell's seed range and ratio take columns of their own."""
    header: list[str] = []
    columns: list[list[Any]] = []
    bold = set()
    if any(line.section for line in table.lines):
        header.append("Section")
        columns.append([line.section for line in table.lines])
    for place, column in enumerate(table.columns):
        cells = [line.cells[place] for line in table.lines]
        bold |= {(row, len(columns)) for row, cell in enumerate(cells) if cell.best}
        parts = {"": list(map(_content, cells))}
        if any(cell.low != cell.high for cell in cells):
            parts |= {" min": [c.low for c in cells], " max": [c.high for c in cells]}
        if any(cell.ratio is not None for cell in cells):
            parts[" ratio"] = [cell.ratio for cell in cells]
        header += [column.title + suffix for suffix in parts]
        columns += parts.values()
    if any(cell.marks for line in table.lines for cell in line.cells):
        header.append("Notes")
        marks = (sorted({m for cell in line.cells for m in cell.marks}) for line in table.lines)
        columns.append([" ".join(each) for each in marks])
    notes = [f"{note.mark}: {note.text}" if note.mark else note.text for note in table.footnotes]
    name = f"Table {table.id}" if table.id else "Results"
    return Sheet(name, header, list(zip(*columns, strict=True)), [table.title, *notes], bold)


def _content(cell: Cell) -> float | str | None:
    return cell.value if cell.value is not None or cell.state is State.BLANK else cell.text


def _pieces(rows: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(rows)
    return iter(lambda: list(islice(remaining, ROWS_A_PIECE)), [])


def _plain(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _csv_cell(value: Any) -> str:
    # A spreadsheet would run text that starts like a formula.
    return f"'{text}" if (text := _plain(value)).startswith(_FORMULA_START) else text


def as_csv(sheets: Sequence[Sheet]) -> Iterator[str]:
    """Several sheets follow each other, each under its name."""
    for sheet in sheets:
        above = [[sheet.name]] if sheet is sheets[0] else [[], [sheet.name]]
        yield _csv_lines([*above * (len(sheets) > 1), sheet.header])
        yield from map(_csv_lines, _pieces(sheet.rows))


def _csv_lines(rows: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [value if type(value) in _UNCHANGED else _csv_cell(value) for value in row] for row in rows
    )
    return text.getvalue()


def as_json(records: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield "["
    for index, piece in enumerate(_pieces(records)):
        yield "," * bool(index) + json.dumps(piece)[1:-1]
    yield "]\n"


def cell_records(table: Table) -> Iterator[dict[str, Any]]:
    """One for each figure, which suits a data frame whatever the table's shape."""
    notes = {note.mark: note.text for note in table.notes}
    for line in table.lines:
        pairs = list(zip(table.columns, line.cells, strict=True))
        names = {column.label: cell.text for column, cell in pairs if not column.numeric}
        for column, cell in pairs:
            if column.numeric and cell.state is not State.BLANK:
                yield {
                    "table": table.id,
                    "section": line.section,
                    "row": names,
                    "column": [*column.over, column.label],
                    **column.model_dump(include={"device", "unit"}),
                    **cell.model_dump(exclude={"note", "ratio_text", "marks"}),
                    "notes": [notes[mark] for mark in cell.marks],
                }


def as_xlsx(sheets: Sequence[Sheet]) -> Iterator[bytes]:
    from xlsxwriter import Workbook

    with TemporaryDirectory() as folder, open(f"{folder}/book", "w+b") as file:  # noqa: PTH123
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same table, the same bytes
        bold = book.add_format({"bold": True})
        heading = book.add_format({"bold": True, "text_wrap": True, "bottom": 1})
        for sheet in sheets:
            page = book.add_worksheet(re.sub(r"[^\w ]", " ", sheet.name))
            page.freeze_panes(1, 0)
            page.set_column(0, len(sheet.header), 15)
            for column, title in enumerate(sheet.header):
                page.write_string(0, column, title, heading)
            row = 0
            for row, values in enumerate(sheet.rows, start=1):
                for column, value in enumerate(values):
                    style = bold if (row - 1, column) in sheet.bold else None
                    if type(value) in (int, float):
                        page.write_number(row, column, value, style)
                    elif value is not None:
                        page.write_string(row, column, _plain(value), style)
            for below, note in enumerate(filter(None, sheet.notes), start=row + 2):
                page.write_string(below, 0, note)
        book.close()
        file.seek(0)
        yield from iter(lambda: file.read(2**20), b"")
