"""Traces each cell of a flat netlist back to an instance and a source line.

Yosys says which instance a cell was flattened out of after mapping, and keeps the source line of
registers, carry chains and primitives. It knows neither for the LUTs of modules that were merged
before mapping. Such a LUT is counted with the instance that names its output, or else with the cell
that reads it, and is marked as inferred.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple

from lutsweep.domain.jobs import SynthesiseSpec
from lutsweep.domain.origins import ORIGINS, Instance, Origins, SourceLine, TopPort
from lutsweep.domain.targets import Family
from lutsweep_worker.optional import optional
from lutsweep_worker.synthesis.cells import area_of
from lutsweep_worker.synthesis.netlist import Bit, Json, Netlist, pin_bits
from lutsweep_worker.workspace import Workspace

Path = tuple[str, ...]  # of an instance; the top's is empty

_POSITION = re.compile(r"([^|]+):(\d+)\.(\d+)(?:-(\d+))?[^|]*")
_DECLARATION_MARKS = re.compile(rb"//[^\n]*|/\*.*?\*/|(\binput\b|\boutput\b|\binout\b|;)", re.S)


class Span(NamedTuple):
    path: str
    line: int
    column: int
    last_line: int

    def holds(self, other: "Span") -> bool:
        return self.path == other.path and self.line <= other.line <= self.last_line


class Sources:
    """Reads Yosys's `src` attributes, which also name lines of its own libraries."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self.span = cache(self._span)
        self._marks = cache(self._find_marks)

    def _span(self, src: str) -> Span | None:
        for path, line, column, last_line in _POSITION.findall(src):
            if path in self._files and int(line):
                return Span(path, int(line), int(column), int(last_line or line))
        return None

    def declares_input(self, span: Span) -> bool:
        """Flattening drops the direction of a module's ports, so it is read off the source."""
        marks = self._marks(span.path)
        before = bisect_left(marks, (span.line, span.column, b""))
        return before > 0 and marks[before - 1][2] == b"input"

    def _find_marks(self, path: str) -> list[tuple[int, int, bytes]]:
        text, marks, line, counted = self._files[path], [], 1, 0
        for found in _DECLARATION_MARKS.finditer(text):
            if found[1]:
                line, counted = line + text.count(b"\n", counted, found.start()), found.start()
                marks.append((line, counted - text.rfind(b"\n", 0, counted), found[1]))
        return marks


class Module(NamedTuple):
    name: str
    span: Span | None


class Wire(NamedTuple):
    instance: Path
    name: str
    span: Span
    is_input: bool
    first_index: int | None
    """None where a bit needs no index, or Yosys counts the bits the other way."""


Clue = tuple[Path, Span | None]  # the instance that a cell lies within, and its own source line


@dataclass(frozen=True)
class Origin:
    cell_type: str
    clue: Clue
    instance: Path
    span: Span | None
    signal: str | None


class Tracer:
    def __init__(self, top: str, netlist: Netlist, sources: Sources) -> None:
        self._netlist, self._sources = netlist, sources
        self.modules: dict[Path, Module] = {(): Module(top, self._span(netlist.module))}
        for name, cell in netlist.module["cells"].items():
            if cell["type"] == "$scopeinfo":
                about = cell["attributes"]
                module = about.get("module_hdlname", about["module"])
                self.modules[_path(name, cell)] = Module(module, self._span(cell, "module_src"))
        self._by_dotted_name = {".".join(path): path for path in self.modules}
        self._scopes = {name: self._scope(name, cell) for name, cell in netlist.cells.items()}
        mapped_alone = {scope for name, scope in self._scopes.items() if "$abc" in name}
        self._merged: dict[Path, list[Path]] = defaultdict(list)
        for path in sorted(self.modules):
            for depth in range(len(path), -1, -1):
                self._merged[path[:depth]].append(path)
                if path[:depth] in mapped_alone:
                    break
        self.candidates = cache(self._find_candidates)

        self._names: dict[Bit, list[tuple[Wire, int]]] = defaultdict(list)
        for name, net in netlist.module["netnames"].items():
            *instance, local = _path(name, net)
            if not net["hide_name"] and tuple(instance) in self.modules and (at := self._span(net)):
                first = net.get("offset", 0) if len(net["bits"]) > 1 and "upto" not in net else None
                wire = Wire(tuple(instance), local, at, sources.declares_input(at), first)
                for index, bit in enumerate(net["bits"]):
                    self._names[bit].append((wire, index))

    def trace(self) -> Iterator[Origin]:
        # The canonical order starts at the outputs, so a cell comes after one that reads it.
        readers: dict[Bit, Path] = {}
        for name in self._netlist.canonical_order:
            cell = self._netlist.cells[name]
            span, outputs = self._span(cell), list(pin_bits(cell, "output"))
            clue = (self._scopes[name], span)
            names, candidates = self._driven_names(outputs), self.candidates(clue)
            hints = [wire.instance for wire, _ in names]
            hints += [readers[bit] for bit in outputs if bit in readers]
            instance = next(hint for hint in chain(hints, candidates) if hint in candidates)
            wire, index = next(((w, i) for w, i in names if w.instance == instance), (None, 0))
            signal = _signal(wire, index if len(outputs) == 1 else None) if wire else None
            yield Origin(cell["type"], clue, instance, span or (wire and wire.span), signal)
            for bit in pin_bits(cell, "input"):
                readers.setdefault(bit, instance)

    def _span(self, item: Json, attribute: str = "src") -> Span | None:
        return self._sources.span(item["attributes"].get(attribute, ""))

    def _scope(self, name: str, cell: Json) -> Path:
        """The innermost instance that the cell is known to lie within."""
        if name.startswith("$flatten"):
            dotted = name.removeprefix("$flatten").partition(".$")[0].replace("\\", "")
            return self._by_dotted_name.get(dotted, ())
        path = _path(name, cell)[:-1]
        return path if path in self.modules else ()

    def _find_candidates(self, clue: Clue) -> dict[Path, None]:
        """The instances that were mapped as one with the scope, and whose module holds the span."""
        scope, span = clue
        merged = self._merged[scope]
        holding = [p for p in merged if span and (at := self.modules[p].span) and at.holds(span)]
        return dict.fromkeys(holding or merged)

    def _driven_names(self, bits: Iterable[Bit]) -> list[tuple[Wire, int]]:
        """The names of these bits in the instances that do not only read them, innermost first."""
        names = []
        for bit in bits:
            aliases = self._names.get(bit, ())
            reading = {wire.instance for wire, _ in aliases if wire.is_input}
            names += [alias for alias in aliases if alias[0].instance not in reading]
        return sorted(names, key=lambda alias: (-len(alias[0].instance), "$" in alias[0].name))


def _path(name: str, item: Json) -> Path:
    return tuple(item["attributes"].get("hdlname", name).split(" "))


def _signal(wire: Wire, index: int | None) -> str | None:
    if "$" in wire.name:  # Yosys's name for a variable of a function
        return None
    if index is None or wire.first_index is None:
        return wire.name
    return f"{wire.name}[{wire.first_index + index}]"


@optional("origins")
def record_origins(netlist: Netlist, spec: SynthesiseSpec, workspace: Workspace) -> None:
    sources = Sources({file.path: workspace.read(file.path) for file in spec.design.sources})
    origins = origins_of(netlist, spec.design.top, sources, spec.family)
    workspace.publish(ORIGINS, origins.model_dump_json().encode())


def origins_of(netlist: Netlist, top: str, sources: Sources, family: Family) -> Origins:
    tracer = Tracer(top, netlist, sources)
    origins = list(tracer.trace())
    own: dict[Path, Counter[str]] = defaultdict(Counter)
    for origin in origins:
        own[origin.instance][origin.cell_type] += 1
    approximate: dict[Path, set[str]] = defaultdict(set)
    for clue, cell_type in {(origin.clue, origin.cell_type) for origin in origins}:
        if in_doubt := _holding_some(tracer.candidates(clue)):
            resources = {name for name, amount in area_of({cell_type: 1}, family) if amount}
            for path in in_doubt:
                approximate[path] |= resources

    places = {path: place for place, path in enumerate(sorted(tracer.modules))}
    spans = dict.fromkeys(origin.span for origin in origins if origin.span)
    lines = {span: place for place, span in enumerate(spans)}
    return Origins(
        ports=[
            TopPort(name=name, direction=port["direction"], width=len(port["bits"]))
            for name, port in netlist.ports.items()
        ],
        instances=[
            Instance(
                name=path[-1] if path else top,
                module=module.name,
                parent=places.get(path[:-1], 0) if path else None,
                source=_line(module.span) if module.span else None,
                own=area_of(own[path], family),
                approximate=sorted(approximate[path]),
            )
            for path, module in sorted(tracer.modules.items())
        ],
        lines=list(map(_line, lines)),
        cell_type=[origin.cell_type for origin in origins],
        cell_instance=[places[origin.instance] for origin in origins],
        cell_inferred=[len(tracer.candidates(origin.clue)) > 1 for origin in origins],
        cell_line=[lines[origin.span] if origin.span else None for origin in origins],
        cell_signal=[origin.signal for origin in origins],
    )


def _holding_some(candidates: Collection[Path]) -> list[Path]:
    """The instances that hold some of the candidates, but not all."""
    held = Counter(path[:depth] for path in candidates for depth in range(len(path) + 1))
    return [path for path, count in held.items() if count < len(candidates)]


def _line(span: Span) -> SourceLine:
    return SourceLine(path=span.path, line=span.line)
