"""Compares a run's rows with a baseline, for a CI job."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import typer
from pydantic import BaseModel, TypeAdapter, ValidationError

from lutsweep.cli import arguments
from lutsweep.cli.following import described
from lutsweep.cli.output import notes
from lutsweep.client import Client, Json
from lutsweep.domain.base import choose
from lutsweep.domain.values import Value
from lutsweep.errors import InvalidRequestError

REGRESSED = 3
DEFAULT_PERCENT = 5.0

_LOWER_IS_BETTER = ("luts", "ffs", "brams", "dsps", "kge", "cycles_per_block")
_HIGHER_IS_BETTER = ("fmax_mhz", "estimated_fmax_mhz", "throughput_mbps")
FIELDS = (*_LOWER_IS_BETTER, *_HIGHER_IS_BETTER)


class _Identity(BaseModel):
    core: str
    params: dict[str, Value]
    target: str | None
    strategy: str | None
    algorithm: str | None = None
    operation: str | None = None
    status: str


def tolerances(texts: Sequence[str]) -> dict[str, float]:
    """`2` is for every field, and `fmax_mhz=10` for one."""
    general, own = DEFAULT_PERCENT, {}
    for text in arguments.split(texts):
        name, _, number = text.rpartition("=")
        if not re.fullmatch(r"\d+(\.\d*)?", number := number.strip(" %")):
            raise InvalidRequestError(
                f"Write a tolerance as PERCENT or FIELD=PERCENT, not {text!r}."
            )
        if name:
            own[choose("field", name, {field: field for field in FIELDS})] = float(number)
        else:
            general = float(number)
    return dict.fromkeys(FIELDS, general) | own


def baseline_rows(client: Client, baseline: str, cores: Sequence[str]) -> list[Json]:
    """A file of rows, `sweep:ID`, or the start of a revision's hash."""
    if Path(baseline).is_file():
        rows = arguments.json_file(Path(baseline))
        try:
            TypeAdapter(list[_Identity]).validate_python(rows)
            figures = [[row.get(field) for field in FIELDS] for row in rows]
            TypeAdapter(list[list[float | None]]).validate_python(figures, strict=True)
        except ValidationError:
            raise InvalidRequestError(f"{baseline} is not what --format json prints.") from None
    elif sweep := re.fullmatch(r"sweep:(\d+)", baseline):
        rows = client.every("/results", sweep=sweep[1])
    elif re.fullmatch(r"[0-9a-f]{6,64}", baseline):
        rows = [
            r for r in client.every("/results", core=cores) if r["revision"].startswith(baseline)
        ]
    else:
        raise InvalidRequestError(
            f"The baseline {baseline!r} is not a file, nor sweep:ID, nor a revision's hash."
        )
    if usable := [row for row in rows if row["status"] == "ok"]:
        return usable
    raise InvalidRequestError(f"The baseline {baseline} has no row that is ok.")


def check(rows: Sequence[Json], baseline: Sequence[Json], percents: Mapping[str, float]) -> None:
    """Nothing to compare is a failure too: a check that cannot fail guards nothing."""
    compared = regressed = 0
    for row in rows:
        if (before := counterpart(row, baseline)) is None:
            notes.print(f"{described(row)}: the baseline has no such row.", style="yellow")
            continue
        compared += 1
        losses = list(regressions(row, before, percents))
        regressed += bool(losses)
        for loss in losses:
            notes.print(f"{described(row)}: {loss}", style="red")
    notes.print(f"{regressed} of {compared} rows are worse than the baseline allows.")
    if regressed or not compared:
        raise typer.Exit(REGRESSED)


def counterpart(row: Json, baseline: Sequence[Json]) -> Json | None:
    """The last with the same parameters. Failing that, the only one with the same shared ones."""
    alike = [
        old
        for old in baseline
        if all(
            old.get(key) == row[key]
            for key in ("core", "target", "strategy", "algorithm", "operation")
        )
        and all(row["params"].get(name, value) == value for name, value in old["params"].items())
    ]
    same = [old for old in alike if old["params"] == row["params"]]
    if not same and any(old["params"] != alike[0]["params"] for old in alike):
        return None
    return max(same or alike, key=lambda old: old.get("id", 0), default=None)


def regressions(row: Json, before: Json, percents: Mapping[str, float]) -> Iterator[str]:
    for field in FIELDS:
        old, new = before.get(field), row[field]
        if old is None:
            continue
        if new is None:
            yield f"{field} was {old:g}, and is no longer measured."
        elif (new - old if field in _LOWER_IS_BETTER else old - new) * 100 > old * percents[field]:
            change = f" ({(new - old) / old:+.1%})" if old else ""
            yield f"{field} went from {old:g} to {new:g}{change}, past {percents[field]:g}%."
