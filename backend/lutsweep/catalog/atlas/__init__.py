"""The measurements that ship with lutsweep. They stay out of the database, and so of the cache."""

from functools import cache
from pathlib import Path
from typing import Any

from lutsweep.domain import transfer
from lutsweep.domain.transfer import Entry

ORIGIN = "the lutsweep atlas"
LIBRARY = "osu018"
"""Its standard-cell target."""
FPGA = "ecp5-85k-6"
"""The device of its presets, and of most of its clocks."""
PRESETS = ("efficient", "single-stream")


def path_of(part: str) -> Path:
    return Path(__file__).with_name(f"{part}.jsonl")


def read(part: str) -> list[Entry]:
    """A part is named after a paper's report, or is `presets`."""
    return transfer.read(path.read_bytes()) if (path := path_of(part)).exists() else []


@cache
def records(part: str) -> list[dict[str, Any]]:
    return [entry.row.model_dump() | {"id": None, "imported_from": ORIGIN} for entry in read(part)]
