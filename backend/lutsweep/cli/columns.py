"""How each kind of record is laid out as a table."""

from collections.abc import Sequence

from lutsweep.tables import Column, Record


def _text(header: str, field: str) -> Column:
    return Column(header, lambda record: record[field])


def _number(header: str, field: str, spec: str = "g") -> Column:
    return Column(header, lambda r: None if r[field] is None else format(r[field], spec), True)


def _spelt(value: object) -> str:
    return str(value).lower()


def _parameters(core: Record) -> str:
    def values(parameter: Record) -> str:
        listed = ",".join(_spelt(choice["value"]) for choice in parameter["choices"])
        return f"{parameter['name']}={listed} (default {_spelt(parameter['default'])})"

    return "; ".join(map(values, core["parameters"]))


def _capacity(header: str, kind: str) -> Column:
    return Column(header, lambda t: f"{t['capacity'][kind]:g}" if t["capacity"] else None, True)


CORES = [
    _text("Core", "name"),
    Column("Parameters", _parameters),
    Column("Presets", lambda core: ", ".join(core["presets"]) or None),
    _text("Paper", "paper"),
    _text("Summary", "summary"),
]
TARGETS = [
    _text("Target", "name"),
    _text("Device", "title"),
    Column("Flow", lambda target: "placed and routed" if target["routed"] else "synthesis only"),
    _capacity("LUTs", "luts"),
    _capacity("FFs", "ffs"),
    _capacity("BRAMs", "brams"),
    _capacity("DSPs", "dsps"),
]


def _fmax_spread(row: Record) -> str | None:
    if row["seeds"] is None:
        return None
    spread = f"{row['fmax_min_mhz']:.1f}–{row['fmax_max_mhz']:.1f}"
    return "1 seed" if row["seeds"] == 1 else f"{spread}, {row['seeds']} seeds"


def _status(row: Record) -> str:
    status: str = row["cause"] if row["status"] == "failed" else row["status"]
    return status.replace("_", " ")


def result_columns(rows: Sequence[Record]) -> list[Column]:
    """Leaves out the columns that would say nothing about these rows."""

    def some(field: str) -> bool:
        return any(row[field] for row in rows)

    def differ(field: str, other: str) -> bool:
        return any(row[field] != row[other] for row in rows)

    def varies(field: str, *within: str) -> bool:
        groups = {tuple(row[name] for name in within) for row in rows}
        return len({tuple(row[name] for name in (field, *within)) for row in rows}) > len(groups)

    wanted = [
        (_text("Core", "core"), True),
        (_text("Variant", "variant"), True),
        (Column("Revision", lambda row: row["revision"][:8]), varies("revision", "core")),
        (_text("Algorithm", "algorithm"), varies("algorithm", "core", "variant")),
        (_text("Operation", "operation"), some("operation")),
        (_text("Target", "target"), some("target")),
        (_text("Form", "form"), some("form") and not some("target")),
        (_text("Strategy", "strategy"), varies("strategy")),
        (
            Column("Status", _status),
            any(row["status"] != "ok" for row in rows) or not some("target"),
        ),
        (_number("LUTs", "luts", "d"), some("luts")),
        (_number("kGE", "kge", ".2f"), some("kge")),
        (_number("FFs", "ffs", "d"), some("target")),
        (_number("BRAMs", "brams"), some("brams")),
        (_number("DSPs", "dsps"), some("dsps")),
        (_number("Levels", "logic_levels"), some("logic_levels")),
        (_number("Fmax MHz", "fmax_mhz", ".1f"), some("fmax_mhz")),
        (Column("Spread", _fmax_spread), some("fmax_mhz")),
        (_number("Est. MHz", "estimated_fmax_mhz", ".1f"), some("estimated_fmax_mhz")),
        (_number("Cycles/block", "cycles_per_block"), True),
        (_number("I/O cycles", "io_cycles"), some("io_cycles")),
        (_number("Latency", "latency_cycles"), True),
        (_number("Streams", "streams"), any((row["streams"] or 1) > 1 for row in rows)),
        (_number("Mbps", "throughput_mbps", ".1f"), some("throughput_mbps")),
        (
            _number("Sustained Mbps", "sustained_mbps", ".1f"),
            differ("sustained_mbps", "throughput_mbps"),
        ),
        (
            _number("1-stream Mbps", "single_stream_mbps", ".1f"),
            any(row["throughput_mbps"] and row["streams"] > 1 for row in rows),
        ),
        (_number("1-block Mbps", "one_block_mbps", ".1f"), some("one_block_mbps")),
        (_number("Mbps/LUT", "mbps_per_lut", ".3f"), some("mbps_per_lut")),
        (_number("Est. Mbps", "estimated_mbps", ".1f"), some("estimated_mbps")),
        (_number("Est. kbps/GE", "estimated_kbps_per_ge", ".1f"), some("estimated_kbps_per_ge")),
    ]
    return [column for column, shown in wanted if shown]
