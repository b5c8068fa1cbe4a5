"""How each field of a row is named, printed and compared."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import floor, log10
from typing import Any, Literal

from lutsweep.domain.cores import spell

Record = Mapping[str, Any]
"""A result row, or a published one, which has a `source` and no `id`."""
Records = Sequence[Record]

PARAMETER = "param."
ONE_SEED = "1 seed"
MIN_SIGNIFICANT_DIGITS = 3


@dataclass(frozen=True)
class Field:
    id: str
    label: str
    unit: str = ""
    help: str = ""
    numeric: bool = True
    decimals: int | None = None
    """None for a count, or a mean of counts, which has decimals only where it needs them."""
    better: Literal["low", "high"] | None = None
    clock_power: int = 0
    """The figure goes with this power of Fmax, and so shares its spread over the seeds."""
    foldable: bool = False
    """A value that all rows share is stated once, not in a column."""
    matters: Callable[[Records], bool] | None = None
    """Whether it tells the reader anything about these rows. By default, if any has a value."""
    derive: Callable[[Record], Any] | None = None

    @property
    def title(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label

    @property
    def cost_sign(self) -> int:
        """Multiplied by this, less of the figure is better."""
        return -1 if self.better == "high" else 1

    def value(self, record: Record) -> Any:
        return self.derive(record) if self.derive else record.get(self.id)

    def text(self, record: Record) -> str | None:
        value = self.value(record)
        if value is None or not self.numeric:
            return value if value is None else str(value)
        return record.get("printed", {}).get(self.id) or number(value, self.decimals)

    def spread(self, record: Record) -> tuple[float, float]:
        """The least and the most that any seed gave."""
        value = self.value(record)
        if not (self.clock_power and record.get("seeds")):
            return value, value
        ends = (record["fmax_min_mhz"], record["fmax_max_mhz"])
        low, high = sorted(value * (end / record["fmax_mhz"]) ** self.clock_power for end in ends)
        return low, high

    def is_telling(self, records: Records) -> bool:
        if self.matters:
            return self.matters(records)
        return any(self.value(record) is not None for record in records)


def number(value: float, decimals: int | None) -> str:
    """Fixed decimals, so that a column lines up, and more where those would round it away."""
    if decimals is None:
        return f"{value:.2f}".rstrip("0").rstrip(".")
    needed = MIN_SIGNIFICANT_DIGITS - 1 - floor(log10(value)) if value > 0 else 0
    return f"{value:.{max(decimals, needed)}f}"


def seed_note(record: Record) -> str | None:
    if not record.get("seeds"):
        return None
    if record.get("best_of"):
        return f"best of {record['best_of']}"
    if record["seeds"] == 1:
        return ONE_SEED
    low, high = (number(record[end], 1) for end in ("fmax_min_mhz", "fmax_max_mhz"))
    return f"{low}–{high}, {record['seeds']} seeds"


def is_shipped(record: Record) -> bool:
    """The atlas's rows are in no database, and so have no id."""
    return record["id"] is None


def import_note(record: Record) -> str | None:
    origin = record.get("imported_from")
    way = origin and ("From" if is_shipped(record) else "Imported from")
    return origin and f"{way} {origin}, not measured here."


def parameter(name: str) -> Field:
    """A parameter as a column. Its label, such as ①, is in the variant's name."""

    def shown(record: Record) -> str | None:
        if name not in record.get("params", {}):
            return None
        label = re.search(rf"(?:^| ){re.escape(name)}=(.*?)(?= \w+=|$)", record["variant"])
        value = record["params"][name]
        return label[1] if label else value if isinstance(value, str) else spell(value)

    return _name(PARAMETER + name, name, derive=shown)


def variant_without(name: str, record: Record) -> str:
    """What names a variant once a parameter is shown elsewhere."""
    shown = f" {name}={parameter(name).text(record)} "
    rest = f" {record['variant']} ".replace(shown, " ").strip()
    return "" if rest == "defaults" else rest


def _name(id: str, label: str, help: str = "", *, foldable: bool = True, **rest: Any) -> Field:
    return Field(id, label, help=help, numeric=False, foldable=foldable, **rest)


def _rate(id: str, label: str, help: str, **rest: Any) -> Field:
    return Field(id, label, "Mbps", help, decimals=1, better="high", clock_power=1, **rest)


def _on_fpgas(records: Records) -> bool:
    return any(record.get("target") and record.get("kge") is None for record in records)


def _mixes_revisions(records: Records) -> bool:
    pairs = {(record["core"], record["revision"]) for record in records if "revision" in record}
    return len(pairs) > len(dict(pairs))


def _differs(id: str) -> Callable[[Records], bool]:
    return lambda records: any(r.get(id) not in (None, r.get("throughput_mbps")) for r in records)


def _has_streams(records: Records) -> bool:
    return any(record.get("single_stream_mbps") and record["streams"] > 1 for record in records)


def _is_troubled(records: Records) -> bool:
    """Or only verified, when the status is the result."""
    return any(record.get("status", "ok") != "ok" or not record["target"] for record in records)


def _never(_: Records) -> bool:
    return False


def _strategy(record: Record) -> str | None:
    return record.get("strategy") and f"{record['strategy']} v{record['strategy_version']}"


def _status(record: Record) -> str | None:
    doing = {"simulate": "Simulating", "synthesise": "Synthesising", "route": "Routing"}
    match record.get("status"):
        case "ok":
            return "OK"
        case "running":
            return doing[record["stage"]]
        case "queued":
            return f"Queued to {record['stage']}"
        case "failed":
            return str(record["cause"]).replace("_", " ").capitalize()
        case status:
            return status and str(status).capitalize()


def _clocks(record: Record) -> str | None:
    clocks = record.get("clocks") or {}
    return ", ".join(f"{name} {number(mhz, 1)}" for name, mhz in clocks.items()) or None


def _nanoseconds(cycles: Callable[[Record], Any]) -> Callable[[Record], float | None]:
    return lambda r: 1000 * cycles(r) / r["fmax_mhz"] if r.get("fmax_mhz") and cycles(r) else None


_BEFORE_LAYOUT = "An estimate before layout: cell delays with no wires, and an ideal clock."

NAMES = [
    _name("core", "Core"),
    _name("variant", "Variant", foldable=False, derive=lambda r: r["variant"] or "default"),
    _name(
        "revision",
        "Revision",
        "The hash of the core's sources.",
        matters=_mixes_revisions,
        derive=lambda r: r.get("revision", "")[:8] or None,
    ),
    _name("algorithm", "Algorithm"),
    _name("operation", "Operation", "Which use of the algorithm was measured."),
    _name(
        "form",
        "Form",
        "Which of the core's family-specific sources were built.",
        matters=lambda records: any(r.get("form") and not r["target"] for r in records),
    ),
    _name("target", "Target"),
    _name("strategy", "Strategy", derive=_strategy),
    _name("imported_from", "Imported from", "The installation that measured it, if not this one."),
    _name("status", "Status", foldable=False, derive=_status, matters=_is_troubled),
]

FIGURES = [
    Field(
        "luts",
        "LUTs",
        help="LUT sites that the core alone occupies. LUTs of different families do not compare.",
        better="low",
        matters=_on_fpgas,
    ),
    Field("slices", "Slices", help="Only published rows have these.", better="low"),
    Field("kge", "Area", "kGE", "In thousands of two-input NAND gates.", decimals=2, better="low"),
    Field("ffs", "FFs", help="Flip-flops of the core alone.", better="low"),
    Field("brams", "BRAM", "18 kbit", "Block RAM, in blocks of 18 kbit.", foldable=True),
    Field("dsps", "DSPs", foldable=True),
    Field("logic_levels", "Levels", "of logic", "LUTs on the deepest path.", better="low"),
    Field(
        "fmax_mhz",
        "Fmax",
        "MHz",
        "After routing: the median over the seeds, with their range.",
        decimals=1,
        better="high",
        clock_power=1,
        matters=_on_fpgas,
    ),
    Field("clocks", "Each clock", "MHz", "Fmax is the slowest's.", numeric=False, derive=_clocks),
    Field("estimated_fmax_mhz", "Est. clock", "MHz", _BEFORE_LAYOUT, decimals=1, better="high"),
    Field(
        "logic_percent",
        "Logic share",
        "%",
        "How much of the critical path is logic. The rest is routing.",
        decimals=1,
        matters=_never,
    ),
    Field("block_bits", "Block", "bits", matters=_never),
    Field(
        "cycles_per_block",
        "Cycles",
        "per block",
        "The steady-state mean in simulation, with every stream busy, without host transfers.",
        better="low",
    ),
    Field(
        "io_cycles",
        "Transfers",
        "cycles",
        "Host transfers that do not overlap the work.",
        matters=lambda records: any(r.get("io_cycles") and not r["target"] for r in records),
    ),
    Field("latency_cycles", "Latency", "cycles", "The time of one block.", better="low"),
    Field("one_block_cycles", "One block", "cycles", matters=_never),
    Field("streams", "Streams", help="Independent messages that the rate needs.", foldable=True),
    _rate(
        "throughput_mbps",
        "Throughput",
        "Block bits × Fmax / cycles per block, with every stream busy.",
        matters=_on_fpgas,
    ),
    _rate(
        "sustained_mbps",
        "Sustained",
        "Throughput with the host transfers included.",
        matters=_differs("sustained_mbps"),
    ),
    _rate(
        "single_stream_mbps",
        "One stream",
        "Block bits × Fmax / latency: the rate when each block waits for the last.",
        matters=_has_streams,
    ),
    _rate("one_block_mbps", "One block", "The rate for a message of one block."),
    Field(
        "mbps_per_lut",
        "Efficiency",
        "Mbps/LUT",
        "Throughput / LUTs.",
        decimals=3,
        better="high",
        clock_power=1,
        matters=_on_fpgas,
    ),
    Field("mbps_per_slice", "Efficiency", "Mbps/slice", decimals=2, better="high"),
    Field("kbps_per_ge", "Efficiency", "kbps/GE", decimals=1, better="high"),
    Field("estimated_mbps", "Est. throughput", "Mbps", _BEFORE_LAYOUT, decimals=1, better="high"),
    Field(
        "estimated_kbps_per_ge",
        "Est. efficiency",
        "kbps/GE",
        _BEFORE_LAYOUT,
        decimals=1,
        better="high",
    ),
]

FIELDS = {field.id: field for field in NAMES + FIGURES}

# What the papers tabulate besides.
PAPER_FIELDS = FIELDS | {
    field.id: field
    for field in [
        Field("period_ns", "Period", "ns", decimals=1, clock_power=-1, derive=_nanoseconds(bool)),
        Field(
            "latency_ns",
            "Latency",
            "ns",
            decimals=0,
            clock_power=-1,
            derive=_nanoseconds(lambda record: record.get("latency_cycles")),
        ),
        _rate(
            "message_mbps",
            "Throughput",
            "The rate for a message of one block, whether or not work follows its last block.",
            derive=lambda record: record.get("one_block_mbps") or record.get("throughput_mbps"),
        ),
        Field("ge", "Area", "GE", decimals=0, derive=lambda r: r.get("kge") and 1000 * r["kge"]),
        Field("power_percent", "Power", "%"),
    ]
}


def field_named(id: str) -> Field:
    return parameter(id.removeprefix(PARAMETER)) if id.startswith(PARAMETER) else FIELDS[id]
