"""The file in which results travel between installations: JSON Lines, one row a line.

What many rows share, their sources and their tools, has a line of its own before them. The same
rows always give the same bytes.
"""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from math import isclose
from statistics import median
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    AwareDatetime,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from lutsweep.domain.base import Model
from lutsweep.domain.digest import digest_data
from lutsweep.domain.jobs import Stage, ToolVersions
from lutsweep.domain.rows import Row, Status
from lutsweep.errors import InvalidRequestError

FORMAT = "lutsweep-results"
VERSION = 1
MAX_ROWS = 10_000
MAX_BYTES = 16 * 2**20
MAX_NAMES_BYTES = 2500  # they share one entry of an index
MAX_FIGURE = 1e15
MIN_FIGURE = 1e-15
SHARED = ("sources", "tools")

Origin = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=100, pattern=r"^[^\x00-\x1f\x7f]+$")
]
Digest = Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]


def _in_utc(time: datetime) -> datetime:
    if not 2000 <= time.year < 3000:
        raise ValueError(f"the year {time.year} is out of range")
    return time.astimezone(UTC)


class Provenance(Model):
    origin: Origin = Field(description="The installation that measured it.")
    measured_at: Annotated[AwareDatetime, AfterValidator(_in_utc)]
    sources: dict[str, Digest] = Field(description="The SHA-256 of its HDL and bench, by path.")
    tools: dict[Stage, ToolVersions]
    route_seeds: list[int] = Field(default=[], description="In the order of `seed_fmax_mhz`.")
    route_cpu_s: list[float] = []
    route_arguments: list[str] = []


class Entry(Model):
    row: Row
    variant_rank: Annotated[int, Field(ge=0, lt=2**63)]
    provenance: Provenance

    @property
    def key(self) -> str:
        """The same for one measurement, whatever its installation is called in a file."""
        anonymous = {"provenance": {"origin"}}
        return digest_data(self.model_dump(mode="json", exclude=anonymous, exclude_defaults=True))

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        _check_values(self.model_dump(exclude={"variant_rank"}))
        if flaw := next(_flaws(self.row), None):
            raise ValueError(flaw)
        return self


def write(entries: Iterable[Entry]) -> bytes:
    shared, rows = set(), []
    for entry in sorted(entries, key=_place):
        data = entry.model_dump(mode="json", exclude_defaults=True)
        for kind in SHARED:
            content = data["provenance"][kind]
            data["provenance"][kind] = name = digest_data(content)[:12]
            shared.add(_line({kind: name, "are": json.loads(json.dumps(content, sort_keys=True))}))
        rows.append(_line(data))
    content = b"".join([_line({"format": FORMAT, "version": VERSION}), *sorted(shared), *rows])
    check_size(len(rows), len(content))
    return content


def read(content: bytes) -> list[Entry]:
    """All of it or nothing. An error names its line."""
    lines = [(number, line) for number, line in enumerate(content.splitlines(), 1) if line.strip()]
    _check_header(lines[0][1] if lines else b"")
    shared: dict[tuple[str, str], Any] = {}
    entries = []
    for number, line in lines[1:]:
        try:
            match json.loads(line):
                case {"provenance": dict(provenance)} as data:
                    provenance |= {kind: _shared(shared, kind, provenance) for kind in SHARED}
                    entries.append(Entry.model_validate(data))
                case {"sources": str(name), "are": sources}:
                    shared["sources", name] = sources
                case {"tools": str(name), "are": tools}:
                    shared["tools", name] = tools
                case _:
                    raise ValueError("it is neither a row with provenance, nor sources, nor tools")
        except (ValueError, RecursionError) as error:
            raise InvalidRequestError(
                f"Line {number}: {_reason(error)}. Nothing was imported."
            ) from None
        check_size(len(entries), len(content))
    return entries


def _place(entry: Entry) -> tuple[Any, ...]:
    row = entry.row
    rest = (row.variant, row.target, row.strategy, row.algorithm, row.operation)
    names = [name or "" for name in rest]
    return row.core, entry.variant_rank, names, entry.provenance.measured_at, entry.key


def _line(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def check_size(rows: int, size: int = 0) -> None:
    if rows > MAX_ROWS or size > MAX_BYTES:
        raise InvalidRequestError(
            f"A file of results takes at most {MAX_ROWS:,} rows and {MAX_BYTES // 2**20} MiB. "
            "Export one sweep, core or target at a time."
        )


def _check_header(line: bytes) -> None:
    try:
        header = json.loads(line)
        ours, version = header["format"] == FORMAT, int(header["version"])
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        ours = False
    if not ours:
        raise InvalidRequestError("This is not a file that 'lutsweep export' wrote.")
    if version != VERSION:
        raise InvalidRequestError(
            f"This file has format version {version}, and this lutsweep reads version {VERSION}. "
            "Upgrade lutsweep to import it."
        )


def _shared(known: dict[tuple[str, str], Any], kind: str, provenance: dict[str, Any]) -> Any:
    if (key := (kind, str(provenance.get(kind)))) not in known:
        raise ValueError(f"no earlier line gives its {kind}")
    return known[key]


def _reason(error: Exception) -> str:
    if isinstance(error, ValidationError):
        problem = error.errors()[0]
        message = problem["msg"].removeprefix("Value error, ")
        return ": ".join(filter(None, (".".join(map(str, problem["loc"])), message)))
    return "it is not valid JSON" if isinstance(error, json.JSONDecodeError) else str(error)


def _check_values(value: object, name: str = "") -> None:
    """Refuses what PostgreSQL cannot hold, and figures that no tool gives."""
    match value:
        case dict():
            for key, inner in value.items():
                _check_values(key, name)
                # A parameter may be any number.
                if name != "params" or isinstance(inner, str):
                    _check_values(inner, key)
        case list():
            for inner in value:
                _check_values(inner, name)
        case str() if b"\0" in value.encode():
            raise ValueError(f"{name} holds a null character")
        case int() | float() if value and not MIN_FIGURE < value < MAX_FIGURE:
            raise ValueError(f"{name} cannot be {value}")


def _flaws(row: Row) -> Iterator[str]:
    """What a measured row never has, and tables rely on."""
    if row.imported_from is not None:
        yield "a row's origin belongs in its provenance"
    if row.status not in (Status.OK, Status.FAILED) or not (row.target and row.strategy):
        yield "only a finished row with a target and a strategy can be imported"
    if (row.status is Status.FAILED) != (row.cause is not None):
        yield "a failed row has a cause, and no other has"
    names = (row.core, row.variant, row.target, row.strategy, row.algorithm, row.operation)
    if len("".join(filter(None, (*names, row.revision))).encode()) > MAX_NAMES_BYTES:
        yield f"its names are longer than {MAX_NAMES_BYTES:,} bytes in all"
    rates = row.seed_fmax_mhz
    clock = (len(rates), min(rates), median(rates), max(rates)) if rates else (None,) * 4
    if clock != (row.seeds, row.fmax_min_mhz, row.fmax_mhz, row.fmax_max_mhz) or 0 in (rates or []):
        yield "its Fmax does not follow from seed_fmax_mhz"
    if row.throughput_mbps is not None or row.single_stream_mbps is not None:
        if not (row.verified and row.streams):
            yield "it has a throughput, but no passing simulation"
        bits = (row.throughput_mbps or 0) * (row.cycles_per_block or 0)
        if not (bits and isclose(bits, (row.block_bits or 0) * (row.fmax_mhz or 0))):
            yield "its throughput is not block_bits × Fmax / cycles_per_block"
