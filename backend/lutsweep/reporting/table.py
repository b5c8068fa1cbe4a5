"""A finished table. The UI, the terminal and every export only lay this out."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby

from lutsweep.domain.base import Model
from lutsweep.domain.jobs import Cause
from lutsweep.domain.rows import Status

MISSING = "–"
TIE = "≈"


class State(StrEnum):
    VALUE = "value"
    BLANK = "blank"
    NOT_RUN = "not_run"
    PENDING = "pending"
    FAILED = "failed"
    UNMEASURABLE = "unmeasurable"


class Cell(Model):
    text: str
    state: State = State.VALUE
    value: float | None = None
    low: float | None = None
    high: float | None = None
    """With `low`, the range over the seeds."""
    note: str | None = None
    """Needed to read the value rightly, and so printed beside it."""
    ratio: float | None = None
    ratio_text: str | None = None
    best: bool = False
    tie: bool = False
    """Within the seed spread of the best."""
    marks: list[str] = []
    result: int | None = None

    @property
    def shown(self) -> str:
        return TIE * self.tie + self.text

    @property
    def aside(self) -> str:
        return "; ".join(filter(None, (self.note, self.ratio_text)))


class Column(Model):
    label: str
    over: list[str] = []
    """The headings above it, from the top. Neighbours that share one are spanned by it."""
    device: str = ""
    unit: str = ""
    help: str = ""
    numeric: bool = False
    sort: str | None = None
    largest_first: bool = False

    @property
    def title(self) -> str:
        details = ", ".join(filter(None, (self.device, self.unit)))
        return " / ".join([*self.over, self.label]) + (f" ({details})" if details else "")


class Line(Model):
    cells: list[Cell]
    section: str | None = None
    result: int | None = None
    """The row to pin, to make this line the baseline."""
    baseline: bool = False
    status: Status | None = None
    cause: Cause | None = None
    error: str | None = None
    warning: str | None = None

    @property
    def names(self) -> list[str]:
        return [c.text for c in self.cells if c.state is State.VALUE and c.value is None]


class Note(Model):
    mark: str = ""
    text: str


class Span(Model):
    text: str
    width: int


def spans_of(columns: Sequence[Column]) -> list[list[Span]]:
    depth = max((len(column.over) for column in columns), default=0)
    paths = [[""] * (depth - len(column.over)) + column.over for column in columns]
    return [
        [
            Span(text=path[-1], width=len(list(members)))
            for path, members in groupby(path[: level + 1] for path in paths)
        ]
        for level in range(depth)
    ]


class Table(Model):
    id: str = ""
    title: str = ""
    spans: list[list[Span]] = []
    """The columns' `over`, as the rows of headings above them."""
    columns: list[Column]
    lines: list[Line]
    shared: dict[str, str] = {}
    """What holds for every line, and so has no column."""
    notes: list[Note] = []

    def part(self, lines: slice, places: Sequence[int]) -> "Table":
        columns = [self.columns[place] for place in places]
        cut = [
            line.model_copy(update={"cells": [line.cells[place] for place in places]})
            for line in self.lines[lines]
        ]
        return self.model_copy(
            update={"columns": columns, "spans": spans_of(columns), "lines": cut}
        )

    @property
    def heading(self) -> str:
        return f"Table {self.id}: {self.title}" if self.id else self.title

    @property
    def footnotes(self) -> list[Note]:
        """All that stands under the table on paper."""
        shared = "; ".join(f"{name}: {text}" for name, text in self.shared.items())
        problems = (
            f"{' '.join(line.names)}: {problem}"
            for line in self.lines
            for problem in filter(None, (line.error, line.warning))
        )
        texts = [f"{shared}."] * bool(shared) + list(problems)
        return self.notes + [Note(text=text) for text in texts]
