"""Keeps each finished part of a benchmark in a file, so that a stopped run goes on from there."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lutsweep.domain.digest import digest_data

JOURNAL = Path("benchmark-journal")

Entry = dict[str, Any]


def once(folder: Path, inputs: object, measure: Callable[[], Entry]) -> Entry:
    """`inputs` must hold all that the part depends on: with other inputs it runs again."""
    path = folder / f"{digest_data(inputs)[:16]}.json"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(measure()))
    entry: Entry = json.loads(path.read_text())
    return entry
