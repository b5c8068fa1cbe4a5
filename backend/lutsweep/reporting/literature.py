"""Reads published figures from CSV, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

from charset_normalizer import from_bytes

from lutsweep.errors import InvalidRequestError

if TYPE_CHECKING:
    from _csv import Reader

MAX_ROWS = 5000
MAX_TEXT = 1000
TITLE_LINES = 30
SEPARATORS = ",;\t|"

# By field, the headings that mean it, in lower case and without punctuation.
TEXTS = {
    "core": "design core name implementation",
    "variant": "variant architecture arch configuration",
    "algorithm": "algorithm cipher",
    "target": "device target fpga platform technology",
    "reported_by": "reportedby reference ref author authors",
    "paper": "paper",
    "table": "table",
    "note": "note notes comment comments remark remarks",
    "area_unit": "areaunit unit",
}
FIGURES = {
    "luts": "luts lut arealuts arealut",
    "slices": "slices slice areaslices areaslice",
    "kge": "kge areakge ge areage",
    "area": "area",
    "ffs": "ffs ff flipflops registers",
    "brams": "brams bram blockrams",
    "dsps": "dsps dsp",
    "logic_levels": "logiclevels levels levelsoflogic",
    "fmax_mhz": "fmaxmhz fmax mhz frequencymhz freqmhz clockmhz fmaxghz frequencyghz",
    "cycles_per_block": "cycles cyclesperblock cyclesblock clockcycles",
    "latency_cycles": "latencycycles",
    "block_bits": "blockbits blocksize blocksizebits",
    "streams": "streams lanes",
    "throughput_mbps": "throughputmbps mbps tpmbps throughputmbs throughputmbits "
    "throughputgbps gbps tpgbps throughputgbs throughputgbits",
    "mbps_per_lut": "mbpsperlut mbpslut efficiencymbpslut",
    "mbps_per_slice": "mbpsperslice mbpsslice efficiencymbpsslice",
    "kbps_per_ge": "kbpsperge kbpsge efficiencykbpsge",
    "per_area": "throughputperarea",
}
HEADINGS = {word: field for field, words in (TEXTS | FIGURES).items() for word in words.split()}
WHOLE = {"luts", "slices", "ffs", "dsps", "logic_levels", "block_bits", "streams"}
EFFICIENCY = {"luts": "mbps_per_lut", "slices": "mbps_per_slice", "kge": "kbps_per_ge"}
EMPTY = {"", "-", "--", "–", "—", "n/a", "na", "n.a.", "#n/a", "null", "none", "nan"}

# Whole digits in threes, then decimals: with a decimal point, and with a decimal comma.
_NUMBER = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}([{group}\s'’]\d{{3}})+)([{mark}]\d*)?([eE][-+]?\d\d?)?")  # noqa: RUF001
    for mark, group in (".,", ",.")
}


@dataclass(frozen=True)
class Literature:
    rows: list[dict[str, Any]]
    unknown_columns: list[str]
    """Their values go into each row's note."""


@dataclass(frozen=True)
class _Entry:
    line: int
    heading: str
    field: str | None
    text: str

    @property
    def readings(self) -> dict[str, float]:
        """What the text means, by the decimal marks under which it is a number."""
        found = {}
        for mark, pattern in _NUMBER.items():
            if pattern.fullmatch(self.text) and re.match(r"\D?\d", self.text):
                value = float(re.sub(rf"[^\deE+{mark}-]", "", self.text).replace(",", "."))
                # A count of 1.000 is a thousand, not one to three decimals.
                whole = value.is_integer() and not re.search(rf"[{mark}]\d{{3}}$", self.text)
                if whole or self.field not in WHOLE:
                    found[mark] = value
        return found

    def refusal(self, reason: str) -> InvalidRequestError:
        return InvalidRequestError(f"Line {self.line}, {self.heading}: {self.text[:40]!r} {reason}")


def read_literature(content: bytes) -> Literature:
    decoded = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise InvalidRequestError("This is not a text file. Save the sheet as CSV.")
    try:
        separator, skipped, headings = _header(text)
        lines = list(islice(_entries(text, separator, skipped, headings), MAX_ROWS + 1))
    except csv.Error as error:
        raise InvalidRequestError(f"This is not valid CSV: {error}.") from None
    if not lines:
        raise InvalidRequestError("The file has no rows under its headings.")
    if len(lines) > MAX_ROWS:
        raise InvalidRequestError(f"The file has more than {MAX_ROWS:,} rows. Split it.")
    mark = _decimal_mark([entry for line in lines for entry in line], separator)
    unknown = [heading for heading in headings if heading and _field(heading) is None]
    return Literature([_row(line, mark) for line in lines], unknown)


def _word(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())


def _field(heading: str) -> str | None:
    return HEADINGS.get(_word(heading))


def _records(text: str, separator: str) -> "Reader":
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _header(text: str) -> tuple[str, int, list[str]]:
    """The separator and the line that give the most known headings, under any title."""
    separator, index, cells = max(
        (
            (separator, index, cells)
            for separator in SEPARATORS
            for index, cells in enumerate(islice(_records(text[: 2**16], separator), TITLE_LINES))
        ),
        key=lambda found: len(set(map(_field, found[2])) - {None}),
        default=(",", 0, []),
    )
    fields = [field for field in map(_field, cells) if field]
    if not ({"core", "algorithm"} & set(fields) and FIGURES.keys() & set(fields)):
        raise InvalidRequestError(
            "Found no line of headings. It needs Design or Algorithm, and a figure such as LUTs, "
            "Slices, Fmax (MHz) or Throughput (Mbps)."
        )
    if "target" not in fields:
        raise InvalidRequestError("Add a Device column: a published figure needs its device.")
    if twice := [cell for cell in cells if fields.count(_field(cell) or "") > 1]:
        raise InvalidRequestError(f"The columns {' and '.join(twice)} hold the same thing.")
    return separator, index + 1, [cell.strip() for cell in cells]


def _entries(text: str, separator: str, skip: int, headings: list[str]) -> Iterator[list[_Entry]]:
    records = _records(text, separator)
    for record in islice(records, skip, None):
        cells = [" ".join(cell.split()) for cell in record]
        if any(cells[len(headings) :]):
            raise InvalidRequestError(
                f"Line {records.line_num} has more cells than there are headings. "
                f"Put quotes round a value that holds {separator!r}."
            )
        if cells != headings and any(cell.lower() not in EMPTY for cell in cells):
            yield [
                _Entry(records.line_num, heading, _field(heading), cell)
                for heading, cell in zip(headings, cells, strict=False)
                if cell.lower() not in EMPTY
            ]


def _decimal_mark(entries: list[_Entry], separator: str) -> str:
    """The one under which every figure of the file is a number."""
    marks, doubtful = set(_NUMBER), None
    for entry in (entry for entry in entries if entry.field in FIGURES):
        readings = entry.readings
        if not readings:
            raise entry.refusal(f"is not a {'whole ' * (entry.field in WHOLE)}number.")
        if not marks & readings.keys():
            raise entry.refusal("has another decimal mark than the figures before it.")
        marks &= readings.keys()
        doubtful = doubtful or (entry if len(set(readings.values())) > 1 else None)
    if len(marks) > 1 and doubtful and not (separator == "," and "." in doubtful.text):
        either = " or ".join(f"{value:g}" for value in doubtful.readings.values())
        raise doubtful.refusal(f"could be {either}. Save it without a thousands separator.")
    return max(marks)


def _scale(heading: str) -> float:
    word = _word(heading)
    return 1e-3 if word in ("ge", "areage") else 1e3 if re.search("ghz|gb", word) else 1


def _row(entries: list[_Entry], mark: str) -> dict[str, Any]:
    row: dict[str, Any] = {"variant": "", "printed": {}}
    extras = []
    for entry in entries:
        if len(entry.text) > MAX_TEXT:
            raise entry.refusal(f"is longer than {MAX_TEXT:,} characters.")
        if entry.field is None:
            extras.append(f"{entry.heading}: {entry.text}".removeprefix(": "))
        elif entry.field in TEXTS:
            row[entry.field] = entry.text
        else:
            value, scale = entry.readings[mark], _scale(entry.heading)
            row[entry.field] = round(value * scale, 9)
            decimals = len(re.sub(r"[eE].*", "", entry.text).partition(mark)[2])
            exact = scale == 1 and "e" not in entry.text.lower()
            row["printed"][entry.field] = (
                f"{value:.{decimals}f}" if exact else f"{row[entry.field]:.12g}"
            )
    row["note"] = "; ".join(filter(None, [row.get("note"), *extras]))
    line = entries[0].line
    row["core"] = row.get("core") or row.get("algorithm")
    if not (row["core"] and row.get("target")):
        raise InvalidRequestError(f"Line {line} needs a design or algorithm, and a device.")
    return _with_area_unit(row, line)


def _with_area_unit(row: dict[str, Any], line: int) -> dict[str, Any]:
    unit = {"lut": "luts", "slice": "slices"}.get(word := _word(row.pop("area_unit", "")), word)
    for general in {"area", "per_area"} & row.keys():
        if unit not in EFFICIENCY:
            raise InvalidRequestError(
                f"Line {line}: name the area's unit (LUTs, slices or kGE), in its heading or in "
                "a column Area unit."
            )
        field = unit if general == "area" else EFFICIENCY[unit]
        row[field], row["printed"][field] = row.pop(general), row["printed"].pop(general)
    return row
