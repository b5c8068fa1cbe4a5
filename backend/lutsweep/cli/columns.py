"""How each kind of record is laid out as a table."""

from collections.abc import Sequence

from lutsweep.cli.output import Column
from lutsweep.reporting.fields import FIELDS, Record, seed_note
from lutsweep.reporting.layout import telling_fields


def _text(header: str, field: str) -> Column:
    return Column(header, lambda record: record[field])


def _spelt(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _parameters(core: Record) -> str:
    def values(parameter: Record) -> str:
        listed = ",".join(_spelt(choice["value"]) for choice in parameter["choices"])
        default = parameter["default"]
        given = "derived" if default is None else f"default {_spelt(default)}"
        return f"{parameter['name']}={listed or parameter['type']['kind']} ({given})"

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
STRATEGIES = [
    _text("Strategy", "name"),
    Column("Version", lambda strategy: str(strategy["version"])),
    _text("Description", "description"),
]
REPORTS = [_text("Report", "name"), _text("Title", "title"), _text("Owner", "owner")]
USERS = [
    _text("Name", "name"),
    _text("Role", "role"),
    Column("State", lambda user: "disabled" if user["disabled"] else "active"),
]
TOKENS = [
    Column("Id", lambda token: str(token["id"]), numeric=True),
    _text("Account", "user"),
    _text("Label", "label"),
    Column("Made", lambda token: token["created_at"][:10]),
    Column("Expires", lambda token: (token["expires_at"] or "never")[:10]),
]
ANNOTATION = [
    _text("Owner", "owner"),
    Column("Tags", lambda subject: ", ".join(subject["tags"])),
    _text("Note", "note"),
]
LITERATURE = [
    _text("Source", "name"),
    _text("Title", "title"),
    _text("Owner", "owner"),
    Column("Rows", lambda source: str(source["rows"]), numeric=True),
]


def result_columns(rows: Sequence[Record]) -> list[Column]:
    """Leaves out the columns that would say nothing about these rows."""
    telling, _ = telling_fields(rows)
    # These tables have no notes, so what all rows share keeps its column if it matters.
    kept = ("core", "target", "imported_from", "brams", "dsps")
    columns = []
    for field in FIELDS.values():
        shared = field.id in kept and any(row[field.id] for row in rows)
        if field in telling or shared:
            columns.append(Column(field.title, field.text, field.numeric))
            columns += [Column("Spread", seed_note)] * (field.id == "fmax_mhz")
    return columns
