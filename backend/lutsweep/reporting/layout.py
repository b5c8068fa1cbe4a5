"""Lays a view's rows out: one line a row, or pivoted."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lutsweep.domain.rows import UNFINISHED, Status
from lutsweep.errors import InvalidRequestError
from lutsweep.reporting.engine import Absent, Draft, Entry, Figure, of_row, tabulate
from lutsweep.reporting.fields import (
    FIELDS,
    FIGURES,
    NAMES,
    PARAMETER,
    Field,
    Record,
    Records,
    field_named,
    import_note,
    variant_without,
)
from lutsweep.reporting.table import MISSING, Column, Note, Table
from lutsweep.reporting.view import DIMENSIONS, METRICS, View, field_id

MAX_PIVOT_VALUES = 50
PIVOT_FIGURES = ("luts", "kge", "fmax_mhz", "estimated_fmax_mhz", "throughput_mbps", "mbps_per_lut")
IDENTITY = ("core", "variant", "algorithm", "operation", "target", "strategy")


class Baseline:
    """The pinned row. Where a view splits by target, algorithm or strategy, each has its own."""

    def __init__(self, view: View, records: Records) -> None:
        self._free = free_dimensions(view)
        self._by_key = {self._key(record): record for record in records}

    def _key(self, record: Record) -> tuple[Any, ...]:
        return tuple(record.get(name) for name in self._free)

    def of(self, record: Record) -> Record | None:
        # A published figure comes from another device and other tools.
        return self._by_key.get(self._key(record)) if "id" in record else None

    def holds(self, record: Record) -> bool:
        return (base := self.of(record)) is not None and base["id"] == record["id"]

    @property
    def notes(self) -> list[Note]:
        pinned = next(iter(self._by_key.values()), None)
        if pinned is None:
            return []
        name = " ".join(filter(None, (pinned[key] for key in IDENTITY if key not in self._free)))
        within = " and ".join(key for key in self._free if key != "operation")
        if any(map(import_note, self._by_key.values())):
            name += " (imported)"
        return [Note(text=f"Ratios are to {name}{within and f', for each {within}'}.")]


def free_dimensions(view: View) -> list[str]:
    split = {(name or "").lower() for name in (view.group, view.across)}
    free: list[str] = [name for name in ("target", "algorithm", "strategy") if name in split]
    return [*free, "operation"] if "algorithm" in free else free


def sorts_rows(view: View) -> bool:
    """False where there is no order, or one such as `luts@xc6s`, which is by a pivot's column."""
    return bool(view.sort) and "@" not in (view.sort or "")


def dimension(what: str, given: str | None) -> Field | None:
    return field_named(field_id(what, given, DIMENSIONS)) if given else None


def telling_fields(records: Records, sorted_by: str = "") -> tuple[list[Field], dict[str, str]]:
    """Keeps a table narrow: a field gets a column only if it cannot be said once for all rows."""
    columns, shared, unmeasured = [], {}, []
    for field in NAMES + FIGURES:
        if field.id == sorted_by:
            columns.append(field)
        elif field.is_telling(records):
            texts = {field.text(record) for record in records}
            if texts == {None} and not any(r.get("status") in UNFINISHED for r in records):
                unmeasured.append(field.label)
            elif field.foldable and len(texts) == 1 and (text := next(iter(texts))):
                shared[field.title] = text
            else:
                columns.append(field)
    return columns, shared | ({"Not measured": ", ".join(unmeasured)} if unmeasured else {})


def flat(view: View, records: Records, baseline: Baseline, published: Records = ()) -> Table:
    group, every = dimension("grouping", view.group), [*records, *published]
    fields, shared = telling_fields(every, (view.sort or "").removeprefix("-"))
    if view.columns:
        fields = _chosen(view)
        shared = {f.title: shared[f.title] for f in NAMES if f.title in shared and f not in fields}
    elif group and not published:
        fields = [field for field in fields if field.id != group.id]

    def draft(record: Record, section: str | None) -> Draft:
        base = baseline.of(record)
        entries: list[Entry] = [Figure(f, record, base if f.better else None) for f in fields]
        labelled = FIELDS["imported_from"] in fields or FIELDS["imported_from"].title in shared
        if remark := _provenance(record) or (None if labelled else import_note(record)):
            entries[0] = Figure(fields[0], record, remarks=[remark])
        about = {key: record.get(key) for key in ("status", "cause", "error", "warning")}
        about |= {"result": record.get("id"), "baseline": baseline.holds(record)}
        return Draft(entries, section, about)

    measured = "Measured" if published else None
    drafts = [draft(record, _section(group, record) or measured) for record in records]
    drafts += [draft(record, f"Published: {record['source']}") for record in published]
    columns = [_column(field) for field in fields]
    return tabulate(columns, drafts, rank=True, shared=shared, notes=baseline.notes)


def pivoted(view: View, records: Records, baseline: Baseline, page: slice) -> tuple[Table, int]:
    """Also gives the number of lines. Each cell shows the first finished row that belongs in it."""
    across, group = dimension("pivot", view.across), dimension("grouping", view.group)
    assert across
    names = _line_names(across, history=view.history)
    by_line: dict[tuple[Any, ...], dict[str, Record]] = {}
    by_heading: dict[str, list[Record]] = {}
    for record in records if sorts_rows(view) else sorted(records, key=lambda r: r["core"]):
        heading = _heading(across, record)
        line = by_line.setdefault(tuple(name.text(record) for name in names), {})
        if heading not in line or _standing(record) > _standing(line[heading]):
            line[heading] = record
        by_heading.setdefault(heading, []).append(record)
    if len(by_heading) > MAX_PIVOT_VALUES:
        raise InvalidRequestError(
            f"These rows have {len(by_heading)} values of {across.label}, and a pivot takes "
            f"{MAX_PIVOT_VALUES}. Narrow the filters."
        )

    # A parameter's values keep the order of the core's manifest.
    by_name = sorted(by_heading.items(), key=lambda item: _natural(item[0]))
    headings = by_heading.items() if across.id.startswith(PARAMETER) else by_name
    chosen = [field for field in _chosen(view) if field.numeric]
    figures = [
        (heading, field)
        for heading, members in headings
        for field in chosen or _filled(members) or [FIELDS["luts"]]
    ]
    labels: list[Field] = []
    shared: dict[str, str] = {}
    for position, name in enumerate(names):
        texts = {key[position] for key in by_line}
        if len(texts) == 1 and name.foldable:
            shared |= {name.label: text} if (text := texts.pop()) else {}
        elif not (group and group.id == name.id):
            labels.append(name)

    def draft(line: dict[str, Record]) -> Draft:
        first = next(iter(line.values()))
        entries: list[Entry] = [name.text(first) or MISSING for name in labels]
        entries += [
            of_row(field, line[heading], base=baseline.of(line[heading]))
            if heading in line
            else Absent()
            for heading, field in figures
        ]
        about = {"result": first["id"], "baseline": any(map(baseline.holds, line.values()))}
        return Draft(entries, _section(group, first), about)

    columns = [_column(name, sort=None) for name in labels] + [
        _column(field, over=[heading], sort=f"{field.id}@{heading}") for heading, field in figures
    ]
    lines = _sorted(list(by_line.values()), view.sort or "", group)
    drafts = [draft(line) for line in lines[page]]
    return tabulate(columns, drafts, rank=True, shared=shared, notes=baseline.notes), len(lines)


def side_by_side(record: Record, other: Record | None) -> Table:
    """Every figure that a row has, one a line; with another row's, and their ratios."""
    records = [record, other] if other else [record]
    drafts = [
        Draft(
            [field.title, Figure(field, record), *(Figure(field, r, record) for r in records[1:])]
        )
        for field in FIGURES
        if any(field.value(each) is not None for each in records)
    ]
    verdicts = {True: "Passed", False: "Failed", None: "None"}
    drafts.append(Draft(["Known answers", *(verdicts[each["verified"]] for each in records)]))
    if any(map(import_note, records)):
        origin = FIELDS["imported_from"]
        drafts.append(Draft([origin.title, *(Figure(origin, each) for each in records)]))
    columns = [Column(label=f"Result {each['id']}", numeric=True) for each in records]
    return tabulate([Column(label="Figure"), *columns], drafts, rank=False)


def _chosen(view: View) -> list[Field]:
    return [field_named(id) for id in dict.fromkeys(field_id("column", c) for c in view.columns)]


def _column(field: Field, **changes: Any) -> Column:
    column = {
        "label": field.label,
        "unit": field.unit,
        "help": field.help,
        "numeric": field.numeric,
        "sort": field.id,
        "largest_first": field.better == "high",
    }
    return Column(**column | changes)


def _section(group: Field | None, record: Record) -> str | None:
    if group is None:
        return None
    text = group.text(record) or MISSING
    return f"{group.label}={text}" if group.id.startswith(PARAMETER) else text


def _provenance(record: Record) -> str:
    """What a published row says of itself."""
    quoted = record.get("reported_by", "authors") != "authors"
    parts = [f"From {record['reported_by']}" if quoted else "", record.get("note", "")]
    return "; ".join(filter(None, parts))


def _heading(across: Field, record: Record) -> str:
    operation = record["operation"] if across.id == "algorithm" else None
    return " ".join(filter(None, (_section(across, record), operation)))


def _line_names(across: Field, *, history: bool) -> list[Field]:
    gone = {across.id, "operation"} if across.id == "algorithm" else {across.id}
    names = [FIELDS[id] for id in IDENTITY + ("revision",) * history if id not in gone]
    if not across.id.startswith(PARAMETER):
        return names

    parameter = across.id.removeprefix(PARAMETER)
    rest = replace(
        FIELDS["variant"], derive=lambda r: variant_without(parameter, r) or None, foldable=True
    )
    return [rest if name.id == "variant" else name for name in names]


def _natural(heading: str) -> list[Any]:
    """Puts x2 before x10."""
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d{1,18})", heading)]


def _standing(record: Record) -> tuple[bool, bool, int]:
    finished = record["status"] in (Status.OK, Status.FAILED)
    return finished, not record.get("imported_from"), record["id"]


def _filled(records: Records) -> list[Field]:
    wanted = (FIELDS[id] for id in PIVOT_FIGURES)
    return [field for field in wanted if any(field.value(r) is not None for r in records)]


def _sorted(
    lines: list[dict[str, Record]], sort: str, group: Field | None
) -> Sequence[dict[str, Record]]:
    """`luts@xc6s` sorts by one column. Lines without that figure come last."""
    figure, _, heading = sort.removeprefix("-").partition("@")
    if figure in METRICS and heading:
        sign = -1 if sort.startswith("-") else 1

        def key(line: dict[str, Record]) -> tuple[bool, float]:
            value = line.get(heading, {}).get(figure)
            return value is None, sign * (value or 0)

        lines.sort(key=key)
    if group:
        lines.sort(key=lambda line: group.text(next(iter(line.values()))) or "")
    return lines
