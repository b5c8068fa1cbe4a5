"""What a plot shows. The browser and the exports only draw it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil, floor, inf, log10
from typing import Any, Literal

from lutsweep.domain.base import Model, choose
from lutsweep.domain.cores import spell
from lutsweep.domain.rows import Status
from lutsweep.errors import InvalidRequestError
from lutsweep.reporting.fields import PARAMETER, Field, Record, Records, variant_without
from lutsweep.reporting.layout import dimension
from lutsweep.reporting.view import METRICS, View

MAX_POINTS = 20_000
MAX_CATEGORIES = 60
MAX_GUIDES = 8
GUIDE_STEPS = 24
# Okabe and Ito's colours, which stay apart under colour blindness, and four more.
PALETTE = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"),
    *("#8e6bd8", "#a6761d", "#8fae00", "#e7298a"),
)
GREY = "#888888"


class Axis(Model):
    label: str
    field: str | None = None
    log: bool = False
    categories: list[str] | None = None


class Series(Model):
    """Its lists run in step: one item a point."""

    name: str
    style: Literal["points", "published", "line", "bars", "front", "guide"]
    colour: str = GREY
    x: list[float]
    y: list[float]
    low: list[float] = []
    high: list[float] = []
    results: list[int | None] = []
    labels: list[str] = []


class Plot(Model):
    x: Axis
    y: Axis
    series: list[Series]
    notes: list[str] = []


def axes_of(view: View) -> tuple[Field | None, Field]:
    """The figures that the view's plot reads."""
    y = "fmax_mhz" if view.plot == "seeds" else view.y or "throughput_mbps"
    x = choose("x axis", view.x or "luts", METRICS) if view.plot in (None, "scatter") else None
    return x, choose("y axis", y, METRICS)


def plot(view: View, records: Records, *, truncated: bool = False) -> Plot:
    x, y = axes_of(view)
    logs = [(field, log) for field, log in ((x, view.log_x), (y, view.log_y)) if field]
    usable = [
        record
        for record in records
        if record.get("status", Status.OK) == Status.OK
        and all((v := field.value(record)) is not None and (v or not log) for field, log in logs)
    ]
    y_axis = Axis(label=y.title, field=y.id, log=view.log_y)
    measured = [record for record in usable if "id" in record]
    if x:
        made = _scatter(view, usable, x, y, y_axis, complete=not truncated)
    elif view.plot == "scaling":
        made = _scaling(view, measured, y)
    else:
        made = _categories(view, measured, y, y_axis)
    limit = [
        f"Only the first {MAX_POINTS:,} rows are drawn, and so no front. Narrow the filters."
    ] * truncated
    origins = ", ".join(sorted({r["imported_from"] for r in measured if r.get("imported_from")}))
    imported = [f"Includes rows imported from {origins}."] * bool(origins)
    return made.model_copy(update={"notes": made.notes + imported + limit})


def pareto_front(points: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    """The points that no other beats or equals in both coordinates, where less is better."""
    front, least = [], inf
    for x, y in sorted(set(points)):
        if y < least:
            front.append((x, least := y))
    return front


def _grouped(records: Iterable[Record], key: Callable[[Record], Any]) -> dict[Any, list[Record]]:
    groups: dict[Any, list[Record]] = defaultdict(list)
    for record in records:
        groups[key(record)].append(record)
    return groups


def _namer(records: Records, keys: Sequence[str]) -> Callable[[Record], str]:
    """Names a record by the first key, and by those others that tell the records apart."""
    told = [key for key in keys if key == keys[0] or len({r.get(key) for r in records}) > 1]

    def name(record: Record) -> str:
        label = record.get("imported_from") and "(imported)"
        return " ".join(filter(None, (*map(record.get, told), label)))

    return name


def _row_namer(records: Records) -> Callable[[Record], str]:
    designs = {(r["core"], r["variant"], r.get("algorithm"), r.get("operation")) for r in records}
    several = len(designs) > len({design[:2] for design in designs})
    algorithm = ["algorithm", "operation"] * several
    return _namer(records, ["core", "variant", *algorithm, "target", "strategy"])


def _colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def _scatter(
    view: View, records: Records, x: Field, y: Field, y_axis: Axis, *, complete: bool
) -> Plot:
    measured = [record for record in records if "id" in record]
    group, label = dimension("grouping", view.group), _row_namer(records)
    core = _namer(measured, ["core", "target"])

    def name(record: Record) -> str:
        if "source" in record:
            return f"Published: {record['source']}"
        return (group.text(record) or "other") if group else core(record)

    series = [
        Series(
            name=title,
            style="points" if "id" in members[0] else "published",
            colour=_colour(index),
            x=list(map(x.value, members)),
            y=list(map(y.value, members)),
            results=[member.get("id") for member in members],
            labels=list(map(label, members)),
        )
        for index, (title, members) in enumerate(_grouped(records, name).items())
    ]
    notes = []
    if measured and x.better and y.better:
        series += _fronts(measured if complete else [], x, y)
        if (x.better, y.better) == ("low", "high"):
            series += _equal_efficiency(measured, x, y)
            notes.append(f"Along a dashed line, {y.label} / {x.label} is the same.")
    x_axis = Axis(label=x.title, field=x.id, log=view.log_x)
    return Plot(x=x_axis, y=y_axis, series=series, notes=notes)


def _fronts(records: Records, x: Field, y: Field) -> Iterator[Series]:
    """One for each target, because devices do not compare."""
    for target, members in _grouped(records, lambda record: record["target"]).items():
        by_point = {(x.cost_sign * x.value(r), y.cost_sign * y.value(r)): r for r in members}
        front = [by_point[point] for point in pareto_front(by_point)]
        yield Series(
            name=f"Pareto front, {target}" if target else "Pareto front",
            style="front",
            x=list(map(x.value, front)),
            y=list(map(y.value, front)),
            results=[record["id"] for record in front],
        )


def _equal_efficiency(records: Records, x: Field, y: Field) -> Iterator[Series]:
    points = [(a, b) for r in records if (a := x.value(r)) > 0 and (b := y.value(r)) > 0]
    if not points:
        return
    xs, ys = zip(*points, strict=True)
    ratios = [b / a for a, b in points]
    decades = range(floor(log10(min(ratios))), ceil(log10(max(ratios))) + 1)
    steps = (1, 2, 5) if 3 * (len(decades) - 1) <= MAX_GUIDES else (1,)
    unit = "Mbps/LUT" if (x.id, y.unit) == ("luts", "Mbps") else ""
    for ratio in (step * 10.0**decade for decade in decades for step in steps):
        start, end = max(min(xs), min(ys) / ratio), min(max(xs), max(ys) / ratio)
        if start < end:
            # Many points, because the line bends when only one axis is logarithmic.
            along = [start * (end / start) ** (i / GUIDE_STEPS) for i in range(GUIDE_STEPS + 1)]
            name = f"{ratio:g} {unit}".strip()
            yield Series(name=name, style="guide", x=along, y=[ratio * a for a in along])


def _scaling(view: View, records: Records, y: Field) -> Plot:
    """A value such as ppl5 is the factor 5 of the kind ppl. Every kind starts from the least."""
    given = view.x or f"{PARAMETER}arch"
    if not given.startswith(PARAMETER):
        raise InvalidRequestError(
            f"A scaling plot takes a parameter as x, such as {PARAMETER}arch."
        )
    parameter = given.removeprefix(PARAMETER)

    def factor(record: Record) -> tuple[int, str]:
        value = re.fullmatch(r"(\D*)(\d{1,9})", spell(record["params"].get(parameter, "")))
        return (int(value[2]), value[1]) if value else (0, "")

    records = [{**r, "variant": variant_without(parameter, r)} for r in records if factor(r)[0]]
    series: list[Series] = []
    for design, members in _grouped(records, _row_namer(records)).items():
        base, *others = sorted(members, key=factor)
        for kind, grown in _grouped(
            others if y.value(base) else [], lambda r: factor(r)[1]
        ).items():
            line = [base, *grown]
            series.append(
                Series(
                    name=f"{design}, {kind}k" if kind else design,
                    style="line",
                    colour=_colour(len(series)),
                    x=[factor(record)[0] / factor(base)[0] for record in line],
                    y=[y.value(record) / y.value(base) for record in line],
                    results=[record["id"] for record in line],
                    labels=[f"{design} {parameter}={r['params'][parameter]}" for r in line],
                )
            )
    notes = [f"Only the first {MAX_CATEGORIES} lines are drawn."] * (len(series) > MAX_CATEGORIES)
    del series[MAX_CATEGORIES:]
    if series:
        most = max(max(line.x) for line in series)
        along = [most ** (i / GUIDE_STEPS) for i in range(GUIDE_STEPS + 1)]
        ideals = {"ideal: 1": 0} | ({"ideal: 1/k": -1} if y.unit == "MHz" else {"ideal: k": 1})
        series += [
            Series(name=name, style="guide", x=along, y=[k**power for k in along])
            for name, power in ideals.items()
        ]
    return Plot(
        x=Axis(label=f"Factor k in {parameter}", log=view.log_x),
        y=Axis(label=f"{y.label}, relative to k = 1", log=view.log_y),
        series=series,
        notes=notes,
    )


def _categories(view: View, records: Records, y: Field, y_axis: Axis) -> Plot:
    notes = [f"Only the first {MAX_CATEGORIES} rows are drawn."] * (len(records) > MAX_CATEGORIES)
    records = records[:MAX_CATEGORIES]
    label, places = _row_namer(records), {record["id"]: i for i, record in enumerate(records)}

    def values(record: Record) -> list[float]:
        each_seed = record["seed_fmax_mhz"] if view.plot == "seeds" else None
        return each_seed or [y.value(record)]

    series = []
    for index, (core, members) in enumerate(_grouped(records, lambda r: r["core"]).items()):
        points = [(member, value) for member in members for value in values(member)]
        spreads = [y.spread(member) for member in members] if view.plot == "bars" else []
        series.append(
            Series(
                name=core,
                style="bars" if view.plot == "bars" else "points",
                colour=_colour(index),
                x=[value for _, value in points],
                y=[places[member["id"]] for member, _ in points],
                low=[low for low, _ in spreads],
                high=[high for _, high in spreads],
                results=[member["id"] for member, _ in points],
                labels=[label(member) for member, _ in points],
            )
        )
    if any(line.low != line.high for line in series):
        notes.append("Whiskers span the seeds.")
    # The names are long, so they go down the side and the figure runs across.
    return Plot(
        x=y_axis, y=Axis(label="", categories=list(map(label, records))), series=series, notes=notes
    )
