"""The table engine: formats figures, takes ratios, finds the best and its ties, and footnotes.

The explorer, users' reports and the papers' reports only say which figure goes where.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Any

from lutsweep.domain.rows import UNFINISHED, Status
from lutsweep.reporting.fields import ONE_SEED, Field, Record, import_note, number, seed_note
from lutsweep.reporting.table import MISSING, TIE, Cell, Column, Line, Note, State, Table, spans_of

TEXTS = {
    State.BLANK: MISSING,
    State.NOT_RUN: "not run",
    State.PENDING: "running",
    State.FAILED: "failed",
    State.UNMEASURABLE: "n/a",
}


@dataclass(frozen=True)
class Absent:
    state: State = State.BLANK
    remarks: Sequence[str] = ()


@dataclass(frozen=True)
class Relative:
    """Shows `offset + scale × ratio` to the base, in place of the figure itself."""

    scale: float = 1
    offset: float = 0
    decimals: int = 2


@dataclass(frozen=True)
class Figure:
    field: Field
    record: Record
    base: Record | None = None
    relative: Relative | None = None
    remarks: Sequence[str] = ()


Entry = Figure | Absent | str


@dataclass
class Draft:
    """A line before it is printed."""

    entries: list[Entry]
    section: str | None = None
    about: dict[str, Any] = field(default_factory=dict)


def tabulate(
    columns: Sequence[Column], drafts: Sequence[Draft], *, rank: bool, **table: Any
) -> Table:
    marks: dict[str, str] = {}
    cells = [[_cell(entry, marks) for entry in draft.entries] for draft in drafts]
    if rank:
        _rank(drafts, cells)
    notes = [Note(mark=mark, text=text) for text, mark in marks.items()]
    every = [cell for line in cells for cell in line]
    seeded = [cell for cell in every if cell.get("note")]
    if len(seeded) > 1 and {cell["note"] for cell in seeded} == {ONE_SEED}:
        notes.append(Note(text="Each Fmax is from one seed."))
        for cell in seeded:
            del cell["note"]
    if any(cell.get("best") for cell in every):
        notes.append(Note(text="Bold is the best of the lines shown, on each target."))
    if any(cell.get("tie") or cell.get("ratio_text") == f"{TIE}1×" for cell in every):
        notes.append(Note(text=f"{TIE} marks a tie: the ranges over the seeds overlap."))
    return Table(
        columns=columns,
        spans=spans_of(columns),
        lines=[
            Line(cells=line, section=draft.section, **draft.about)
            for draft, line in zip(drafts, cells, strict=True)
        ],
        notes=notes + table.pop("notes", []),
        **table,
    )


def printed(entry: Entry) -> Cell:
    return Cell(**_cell(entry, {}))


def _cell(entry: Entry, marks: dict[str, str]) -> dict[str, Any]:
    if isinstance(entry, str):
        return {"text": entry}
    if isinstance(entry, Absent):
        cell: dict[str, Any] = {"text": TEXTS[entry.state], "state": entry.state}
    else:
        cell = _figure(entry) | {"result": entry.record.get("id")}
    if entry.remarks:
        cell["marks"] = [marks.setdefault(text, _mark(len(marks))) for text in entry.remarks]
    return cell


def _mark(index: int) -> str:
    laps, letter = divmod(index, len(ascii_lowercase))
    return (_mark(laps - 1) if laps else "") + ascii_lowercase[letter]


def _figure(figure: Figure) -> dict[str, Any]:
    kind, record, base = figure.field, figure.record, figure.base
    text = kind.text(record)
    if text is None:
        return {"text": MISSING, "state": State.BLANK}
    if not kind.numeric:
        return {"text": text}
    value, (low, high) = kind.value(record), kind.spread(record)
    cell = {"text": text, "value": value, "low": low, "high": high}
    if kind.id == "fmax_mhz":
        cell["note"] = seed_note(record)
    if base is None or not kind.value(base):
        return cell

    ratio, (base_low, base_high) = value / kind.value(base), kind.spread(base)
    if relative := figure.relative:
        ratios = (ratio, low / base_high, high / base_low)
        value, *ends = (relative.offset + relative.scale * each for each in ratios)
        text = f"{value:.{relative.decimals}f}"
        return {"text": text, "value": value, "low": min(ends), "high": max(ends)}
    ties = value != kind.value(base) and low <= base_high and base_low <= high
    return cell | {"ratio": ratio, "ratio_text": f"{TIE}1×" if ties else f"{number(ratio, 2)}×"}


def _rank(drafts: Sequence[Draft], cells: list[list[dict[str, Any]]]) -> None:
    """Rivals share a column, a section and a target. Published and failed rows have none."""
    rivals: dict[tuple[Any, ...], list[dict[str, Any]]] = defaultdict(list)
    for draft, line in zip(drafts, cells, strict=True):
        for column, (entry, cell) in enumerate(zip(draft.entries, line, strict=True)):
            if isinstance(entry, Figure) and entry.field.better and "value" in cell:
                record = entry.record
                if record.get("status") == Status.OK:
                    rivals[entry.field.better, column, draft.section, record["target"]].append(cell)
    for (better, *_), group in rivals.items():
        if len({cell["value"] for cell in group}) == 1:
            continue
        best = (max if better == "high" else min)(group, key=lambda cell: cell["value"])
        for cell in group:
            cell["best"] = cell["low"] <= best["high"] and best["low"] <= cell["high"]
            cell["tie"] = cell["best"] and cell["value"] != best["value"]


def of_row(kind: Field, record: Record, **figure: Any) -> Figure | Absent:
    """For a table with no status column: the cell itself says what is wrong with its row."""
    problems = list(filter(None, (record.get("error"), record.get("warning"), import_note(record))))
    if kind.value(record) is not None:
        return Figure(kind, record, remarks=[*problems, *figure.pop("remarks", ())], **figure)
    if record["status"] in UNFINISHED:
        return Absent(State.PENDING)
    states = {Status.FAILED: State.FAILED, Status.CANCELLED: State.NOT_RUN}
    return Absent(states.get(record["status"], State.BLANK), problems)
