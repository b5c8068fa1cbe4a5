"""Fills a paper's tables with the published figures and with ours."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lutsweep.catalog import atlas
from lutsweep.domain.cores import Core, Value
from lutsweep.domain.jobs import TRANSIENT_CAUSES
from lutsweep.domain.rows import UNFINISHED, Status
from lutsweep.domain.targets import Family, Target
from lutsweep.reporting.engine import Absent, Draft, Entry, Figure, Relative, of_row, tabulate
from lutsweep.reporting.fields import PAPER_FIELDS, Field, Record, Records
from lutsweep.reporting.paper import Paper, PaperTable, Pick, expanded
from lutsweep.reporting.table import Column, Note, State, Table

STRATEGY = "auto"
ANY_LIBRARY = "liberty"
MAX_DEVICES_NAMED = 2

NO_SLICES = "Open tools cannot measure slices, which only the vendor's placement gives."
NO_CLOCK = "Open tools cannot route this family, and so cannot measure its clock."
NO_POWER = "Power is not measured."
NO_LIBRARY = "Needs a standard-cell target, and this service defines none."
OLD_REVISION = "Stale: measured on an earlier revision of the core."
_NEVER = {"slices": NO_SLICES, "mbps_per_slice": NO_SLICES, "power_percent": NO_POWER}

# Stands in where the service has no library of its own. Nothing can be run on it.
_ATLAS_LIBRARY = Target(
    name=atlas.LIBRARY, title="", family=Family(name="", title="", synth="", cells=[])
)

RowKey = tuple[str, str, str, str | None, str | None]


@dataclass(frozen=True)
class Wanted:
    """A row that the report shows."""

    core: Core
    params: dict[str, Value]
    target: Target
    key: RowKey


def row_key(record: Record) -> RowKey:
    fields = ("core", "variant", "target", "algorithm", "operation")
    return tuple(record[field] for field in fields)


class Reproduction:
    """Ask for `wanted`, give the rows found to `take`, and then read the tables."""

    def __init__(
        self,
        paper: Paper,
        published: Records,
        cores: Mapping[str, Core],
        targets: Mapping[str, Target],
    ) -> None:
        self.paper = paper
        self._published = published
        self._cores = cores
        library = next((t for t in targets.values() if t.family.library), _ATLAS_LIBRARY)
        self._targets = {**targets, ANY_LIBRARY: library}
        self._resolved: dict[frozenset[tuple[str, Value]], Wanted | Absent] = {}
        self._matches: dict[frozenset[tuple[str, str]], list[Record]] = {}
        self.rows: dict[RowKey, Record] = {}

    @cached_property
    def wanted(self) -> dict[RowKey, Wanted]:
        picks = [cell for *_, lines in self._grids for _, cells in lines for cell in cells]
        picks += [case for claim in self.paper.claims for case in self.expand(claim.cases)]
        found = (
            self._resolve(pick.here | changes)
            for pick in picks
            if pick.side == "here" and not self._unmeasurable(pick)
            for changes in ({}, pick.over)
        )
        return {wanted.key: wanted for wanted in found if isinstance(wanted, Wanted)}

    def take(self, records: Records) -> None:
        def standing(record: Record) -> tuple[bool, bool, bool, bool, int]:
            current = record["revision"] == self._cores[record["core"]].revision
            finished = record["status"] in (Status.OK, Status.FAILED)
            here = not record.get("imported_from")
            return record["status"] != Status.CANCELLED, here, current, finished, record["id"] or 0

        wanted = (record for record in records if row_key(record) in self.wanted)
        self.rows = {row_key(record): record for record in sorted(wanted, key=standing)}

    @property
    def to_run(self) -> list[Wanted]:
        """One for each point that is missing, imported, out of date, or failed by chance."""

        def is_settled(wanted: Wanted) -> bool:
            if wanted.target is _ATLAS_LIBRARY:
                return True
            row = self.rows.get(wanted.key)
            if row is None or row.get("imported_from") or row["revision"] != wanted.core.revision:
                return False
            return row["status"] != Status.CANCELLED and row["cause"] not in TRANSIENT_CAUSES

        return list({w.key[:3]: w for w in self.wanted.values() if not is_settled(w)}.values())

    @property
    def running(self) -> int:
        return len({key[:3] for key, row in self.rows.items() if row["status"] in UNFINISHED})

    def tables(self) -> list[Table]:
        return [self._table(*grid) for grid in self._grids]

    def expand(self, picks: list[Pick]) -> list[Pick]:
        return list(expanded(picks, self.paper.lists))

    def entry(self, pick: Pick) -> Entry:
        field = PAPER_FIELDS[pick.field]
        if pick.side == "paper":
            return self._printed(pick, field)
        if "core" not in pick.here and not pick.unmeasurable:
            return Absent()
        if reason := self._unmeasurable(pick):
            return Absent(State.UNMEASURABLE, [reason])
        entry = self._measured(field, pick.here)
        if isinstance(entry, Absent) or not pick.over:
            return entry
        base = self._measured(field, pick.here | pick.over)
        if isinstance(base, Absent):
            return base
        relative = {
            None: Relative(1 / pick.ideal.get(field.id, 1)),
            "share": Relative(100, decimals=1),
            "saving": Relative(-100, 100, decimals=0),
        }[pick.percent]
        remarks = list(dict.fromkeys([*entry.remarks, *base.remarks]))
        return Figure(field, entry.record, base.record, relative, remarks)

    def device(self, pick: Pick) -> str | None:
        if pick.side == "paper":
            return next((str(record["target"]) for record in self._matching(pick.paper)), None)
        names = [changes["target"] for changes in (pick.here, pick.over) if "target" in changes]
        known = (self._targets[str(name)].name for name in names if "core" in pick.here)
        return " / ".join(known) or None

    @cached_property
    def _grids(self) -> list[tuple[PaperTable, list[Pick], list[tuple[Pick, list[Pick]]]]]:
        grids = []
        for table in self.paper.tables:
            columns = self.expand(table.columns)
            common = Pick(paper={"table": table.id})
            rows = [common.plus(row) for row in self.expand(table.rows)]
            lines = [(row, list(map(row.plus, columns))) for row in self._with_quoted(rows)]
            grids.append((table, columns, lines))
        return grids

    def _with_quoted(self, rows: list[Pick]) -> Iterator[Pick]:
        shown = {id(r) for row in rows if not row.quoted for r in self._matching(row.paper)}
        for row in rows:
            if not row.quoted:
                yield row
                continue
            others = (record for record in self._matching(row.paper) if id(record) not in shown)
            for values in dict.fromkeys(tuple(r.get(f, "") for f in row.quoted) for r in others):
                paper = dict(zip(row.quoted, values, strict=True))
                line = row.plus(Pick(label=list(values), paper=paper))
                yield line.model_copy(update={"here": {}})  # we have not built others' designs

    def _table(
        self, table: PaperTable, columns: list[Pick], lines: list[tuple[Pick, list[Pick]]]
    ) -> Table:
        def draft(row: Pick, cells: list[Pick]) -> Draft:
            section = row.labels[: -len(table.headings)]
            entries: list[Entry] = [*row.labels[len(section) :], *map(self.entry, cells)]
            return Draft(entries, ", ".join(section) or None)

        def column(place: int, pick: Pick) -> Column:
            devices = dict.fromkeys(filter(None, (self.device(cells[place]) for _, cells in lines)))
            named = ", ".join(devices) if len(devices) <= MAX_DEVICES_NAMED else "as listed"
            field = PAPER_FIELDS[pick.field]
            unit = pick.unit if pick.unit is not None else field.unit or field.label
            *over, label = pick.labels
            return Column(label=label, over=over, device=named, unit=unit, numeric=True)

        return tabulate(
            [Column(label=heading) for heading in table.headings]
            + [column(place, pick) for place, pick in enumerate(columns)],
            [draft(row, cells) for row, cells in lines],
            rank=False,
            id=table.id,
            title=table.title,
            notes=[Note(text=text) for text in table.notes],
        )

    def _matching(self, wanted: Mapping[str, str]) -> list[Record]:
        if (key := frozenset(wanted.items())) not in self._matches:
            self._matches[key] = [r for r in self._published if _has(r, wanted)]
        return self._matches[key]

    def _printed(self, pick: Pick, field: Field) -> Entry:
        name = pick.printed or field.id
        record = next((r for r in self._matching(pick.paper) if name in r), None)
        if record is None:
            return Absent()
        misprints = self.paper.misprints
        remarks = [m.note for m in misprints if name in m.fields and _has(record, m.paper)]
        if (streams := record.get("streams", 1)) > 1 and name == "throughput_mbps":
            text = f"{streams:g} × {record['printed'][name]}"
            record = {name: streams * record[name], "printed": {name: text}}
        return Figure(Field(name, field.label), record, remarks=remarks)

    def _unmeasurable(self, pick: Pick) -> str | None:
        field, target = PAPER_FIELDS[pick.field], self._targets.get(str(pick.here.get("target")))
        needs_route = field.clock_power or field.id == "logic_percent"
        no_clock = NO_CLOCK if needs_route and target and not target.route_arguments else None
        return _NEVER.get(field.id) or pick.unmeasurable or no_clock

    def _measured(self, field: Field, here: dict[str, Value]) -> Figure | Absent:
        wanted = self._resolve(here)
        if isinstance(wanted, Absent):
            return wanted
        if (row := self.rows.get(wanted.key)) is None:
            return Absent(State.NOT_RUN, [NO_LIBRARY] * (wanted.target is _ATLAS_LIBRARY))
        old = row["revision"] != wanted.core.revision
        return of_row(field, row, remarks=[OLD_REVISION] * old)

    def _resolve(self, here: dict[str, Value]) -> Wanted | Absent:
        if (key := frozenset(here.items())) not in self._resolved:
            self._resolved[key] = self._want(here)
        return self._resolved[key]

    def _want(self, here: dict[str, Any]) -> Wanted | Absent:
        if (core := self._cores.get(here.get("core", ""))) is None:
            return Absent()
        params = {p.name: here[p.name] for p in core.manifest.parameters if p.name in here}
        (variant,) = core.variants({name: [value] for name, value in params.items()})
        named: dict[str, Any] = {
            name: here[name] for name in ("algorithm", "operation") if name in here
        }
        runs = [w for w in variant.workloads if _has(dict(w), named)]
        if named and not runs:
            return Absent()
        target = self._targets[here["target"]]
        algorithm, operation = (runs[0].algorithm, runs[0].operation) if runs else (None, None)
        key = (core.name, variant.label, target.name, algorithm, operation)
        return Wanted(core, params, target, key)


def _has(record: Record, wanted: Mapping[str, Any]) -> bool:
    return all(record.get(name, "") == value for name, value in wanted.items())
