"""What became of each candidate of a search, as data, as a table and as a plot."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from lutsweep.domain.base import Model
from lutsweep.domain.cores import Value
from lutsweep.domain.rows import Row
from lutsweep.reporting.engine import Absent, Draft, Entry, Figure, tabulate
from lutsweep.reporting.fields import FIELDS, number
from lutsweep.reporting.plots import GREY, PALETTE, Axis, Plot, Series
from lutsweep.reporting.table import MISSING, Column, Note, Table
from lutsweep.search.frontier import POWERS
from lutsweep.search.state import Search
from lutsweep.search.tries import Try

State = Literal["best", "front", "measured", "out_of_bounds", "running", "failed", "skipped"]
STATES: dict[State, str] = {
    "best": "Best",
    "front": "On the front",
    "measured": "Measured",
    "out_of_bounds": "Out of bounds",
    "running": "Running",
    "failed": "Failed",
    "skipped": "Skipped",
}
ESTIMATE = "~"
ESTIMATES = f"{ESTIMATE} marks an estimate from the other points, not a measurement."
MAX_LINES = 200


class Outcome(Model):
    core: str
    variant: str
    params: dict[str, Value]
    strategy: str
    algorithm: str | None
    state: State
    figures: dict[str, float] = Field(description="Measured. For `optimise`, by its best seed.")
    estimates: dict[str, float] = Field(description="Guesses of the figures that were not.")
    seed_fmax_mhz: dict[int, float]
    error: str | None


def shown_figures(search: Search) -> list[str]:
    bounded = (bound.field for bound in search.bounds)
    wanted = {"luts", "fmax_mhz", *search.goal.figures, *bounded}
    return [figure for figure in FIELDS if figure in wanted]


def outcomes(search: Search) -> list[Outcome]:
    """The best first."""
    order = list(STATES)
    first, *_ = search.goal.figures
    sign = FIELDS[first].cost_sign
    return sorted(
        _outcomes(search),
        key=lambda o: (order.index(o.state), sign * (o.estimates | o.figures).get(first, 0)),
    )


def _outcomes(search: Search) -> Iterator[Outcome]:
    figures, explores = shown_figures(search), search.request.kind == "explore"
    guesses = {f: search.frontier.estimate(f) for f in figures if explores and f in POWERS}
    winner = None if explores else search.race.winner()
    leaders = search.frontier.front() if explores else [winner and winner.step.candidate]

    def state(candidate: int, own: list[Try], row: Row | None) -> State:
        if candidate in leaders:
            return "front" if explores else "best"
        if any(t.pending for t in own):
            return "running"
        if row and explores and not search.frontier.meets_bounds(row):
            return "out_of_bounds"
        if any(t.measured for t in own):
            return "measured"
        return "skipped" if all(t.ok for t in own) else "failed"

    for candidate, point in enumerate(search.candidates):
        own = [t for t in search.tries if t.step.candidate == candidate]
        row = max((t.row for t in own if t.ok), key=lambda row: row.fmax_mhz or 0, default=None)
        known = {f: value for f in figures if (value := getattr(row, f, None)) is not None}
        error = next((t.row.error for t in own if t.row.error), None)
        yield Outcome(
            core=point.core,
            variant=point.variant,
            params=point.params,
            strategy=point.strategy or "",
            algorithm=search.goal.algorithm or next((s.algorithm for s in point.simulations), None),
            state=state(candidate, own, row),
            figures=known,
            estimates={
                figure: guess[candidate]
                for figure, guess in guesses.items()
                if guess is not None and figure not in known and not error
            },
            seed_fmax_mhz={
                seed: mhz
                for t in own
                if t.row.seed_fmax_mhz and len(t.row.seed_fmax_mhz) == len(t.step.seeds)
                for seed, mhz in zip(t.step.seeds, t.row.seed_fmax_mhz, strict=True)
            },
            error=error,
        )


def table(search: Search, found: list[Outcome]) -> Table:
    figures = [FIELDS[figure] for figure in shown_figures(search)]
    every = {name: {getattr(o, name) for o in found} for name in ("core", "variant", "algorithm")}
    every["strategy"] = {outcome.strategy for outcome in found}
    names = [name for name, values in every.items() if len(values) > 1] or ["strategy"]
    races = search.request.kind == "optimise"

    def entries(outcome: Outcome) -> Iterator[Entry]:
        yield from (getattr(outcome, name) or MISSING for name in names)
        yield STATES[outcome.state]
        for field in figures:
            if field.id in outcome.figures:
                yield Figure(field, outcome.figures)
            elif guess := outcome.estimates.get(field.id):
                yield ESTIMATE + number(float(f"{guess:.2g}"), None)
            else:
                yield Absent()
        if races:
            rates = outcome.seed_fmax_mhz
            yield f"{max(rates, key=rates.__getitem__)} of {len(rates)}" if rates else MISSING

    columns = [Column(label=FIELDS[name].label) for name in names] + [Column(label="Outcome")]
    columns += [Column(label=f.label, unit=f.unit, help=f.help, numeric=True) for f in figures]
    columns += [Column(label="Best seed", numeric=True)] * races
    notes = [ESTIMATES] * any(outcome.estimates for outcome in found)
    notes += ["Each line has its best seed's figures."] * races
    notes += [f"The first {MAX_LINES} of {len(found):,} points."] * (len(found) > MAX_LINES)
    return tabulate(
        columns,
        [Draft(list(entries(o)), about={"error": o.error}) for o in found[:MAX_LINES]],
        rank=False,
        shared={
            FIELDS[name].label: value
            for name, values in every.items()
            if name not in names and (value := next(iter(values)))
        },
        notes=[Note(text=text) for text in notes],
    )


def plot(search: Search, found: list[Outcome]) -> Plot | None:
    if search.request.kind != "explore":
        return None
    x, y = search.goal.figures
    placed = [o for o in found if all((o.estimates | o.figures).get(f) for f in (x, y))]

    def series(name: str, members: list[Outcome], **looks: str) -> Series:
        return Series.model_validate(
            looks
            | {
                "name": name,
                "x": [(o.estimates | o.figures)[x] for o in members],
                "y": [(o.estimates | o.figures)[y] for o in members],
                "labels": [f"{o.core} {o.variant}" for o in members],
            }
        )

    measured = [o for o in placed if x in o.figures and y in o.figures]
    guessed = [o for o in placed if x in o.estimates or y in o.estimates]
    every = [
        series("Estimated, not measured", guessed, style="published", colour=GREY),
        series("Measured", measured, style="points", colour=PALETTE[0]),
        series("Pareto front", [o for o in placed if o.state == "front"], style="front"),
    ]
    axes = {n: Axis(label=FIELDS[f].title, log=True) for n, f in (("x", x), ("y", y))}
    return Plot(**axes, series=[each for each in every if each.x])
