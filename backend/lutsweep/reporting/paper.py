"""A paper's report, as its data file defines it (docs/reports.md)."""

from collections.abc import Iterator, Mapping, Sequence
from operator import gt, le, lt
from typing import Literal

from lutsweep.domain.base import Model
from lutsweep.domain.cores import Value

_MERGED = ("here", "paper", "ideal")


class Pick(Model):
    """What a row or a column says of its cells. A cell takes both, and its column's word counts."""

    label: list[str] | str = []
    here: dict[str, Value] = {}
    """Our row: its core, target, algorithm, operation, and any parameters."""
    paper: dict[str, str] = {}
    """The published row, by the values of its fields."""
    side: Literal["here", "paper"] = "here"
    field: str = ""
    printed: str = ""
    """The published row's field, if it has another name."""
    unit: str | None = None
    over: dict[str, Value] = {}
    """Changes to `here` that give the row to divide by."""
    ideal: dict[str, float] = {}
    """By field, the ratio that counts as 1."""
    percent: Literal["share", "saving"] | None = None
    unmeasurable: str = ""
    winner: str = ""
    """In a claim: the label of the line that the paper found best in this section."""
    quoted: list[str] = []
    """Stands for the published rows that no other line shows, labelled by these fields."""
    each: list["str | list[Pick]"] = []
    """Lists, or their names: this pick stands for every combination of their items."""

    @property
    def labels(self) -> list[str]:
        return [self.label] if isinstance(self.label, str) else self.label

    def plus(self, other: "Pick") -> "Pick":
        changes = {name: getattr(other, name) for name in other.model_fields_set}
        changes |= {name: getattr(self, name) | getattr(other, name) for name in _MERGED}
        return self.model_copy(update=changes | {"label": self.labels + other.labels, "each": []})


def expanded(picks: Sequence[Pick], lists: Mapping[str, list[Pick]]) -> Iterator[Pick]:
    for pick in picks:
        combined = [pick]
        for axis in pick.each:
            items = list(expanded(lists[axis] if isinstance(axis, str) else axis, lists))
            combined = [before.plus(item) for before in combined for item in items]
        yield from combined


class PaperTable(Model):
    id: str
    title: str
    headings: list[str]
    """Of the columns that hold the rows' labels. A label before these names a section."""
    rows: list[Pick]
    columns: list[Pick]
    notes: list[str] = []


class PaperClaim(Model):
    """That each case keeps a bound; without one, that each `winner` is the best."""

    text: str
    cases: list[Pick]
    below: float | None = None
    at_most: float | None = None
    above: float | None = None

    def allows(self, value: float) -> bool | None:
        """None if it has no bound."""
        bounds = ((lt, self.below), (le, self.at_most), (gt, self.above))
        return next((within(value, bound) for within, bound in bounds if bound is not None), None)


class Misprint(Model):
    paper: dict[str, str]
    fields: list[str]
    note: str


class Paper(Model):
    title: str
    citation: str
    summary: str
    lists: dict[str, list[Pick]] = {}
    tables: list[PaperTable]
    claims: list[PaperClaim]
    misprints: list[Misprint] = []
