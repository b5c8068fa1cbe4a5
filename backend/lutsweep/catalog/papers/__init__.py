"""The five papers: their reports' definitions, and the figures that they print.

The CSV files are model-transcribed from the papers' tables, misprints included. Only units were
changed.
"""

import csv
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from lutsweep.catalog import read_toml
from lutsweep.reporting.literature import read_literature
from lutsweep.reporting.paper import Paper

_DATA = Path(__file__).parent
_SHARED = "shared"


@cache
def papers() -> Mapping[str, Paper]:
    shared = read_toml(_DATA / f"{_SHARED}.toml")
    files = {path.stem: read_toml(path) for path in sorted(_DATA.glob("*.toml"))}
    return {
        name: Paper.model_validate(data | {"lists": shared | data.get("lists", {})})
        for name, data in files.items()
        if name != _SHARED
    }


@cache
def published_rows(paper: str) -> list[dict[str, Any]]:
    """One for each design that the paper tabulates."""
    rows = (row for row in _all_rows() if row["paper"] == paper)
    return [row | {"family": row["algorithm"].partition("-")[0]} for row in rows]


@cache
def _all_rows() -> list[dict[str, Any]]:
    return read_literature((_DATA / "published.csv").read_bytes()).rows


@cache
def published_figures(paper: str) -> list[dict[str, Any]]:
    """What does not fit such a row: ratios, shares and the areas of parts, one figure each."""
    with (_DATA / "figures.csv").open(encoding="utf-8", newline="") as file:
        return [
            line
            | {"target": line["device"], "printed": {line["metric"]: line["value"]}}
            | {line["metric"]: float(line["value"])}
            for line in csv.DictReader(file)
            if line["paper"] == paper
        ]
