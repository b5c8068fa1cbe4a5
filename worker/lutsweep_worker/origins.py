"""Traces each cell of a flat netlist back to an instance and a source line.

Yosys says which instance a cell was flattened out of after mapping, and keeps the source line of
registers, carry chains and primitives. It knows neither for the LUTs of modules that were merged
before mapping. Such a LUT is counted with the instance that names its output, or else with the cell
that reads it, and is marked as inferred.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple

from lutsweep.domain.jobs import SynthesiseSpec
from lutsweep.domain.origins import ORIGINS, Instance, Origins, TopPort
from lutsweep.domain.targets import Family
from lutsweep.reading.vhdl import CONVERTED
from lutsweep.uploads.kinds import is_hdl
from lutsweep_worker.optional import optional
from lutsweep_worker.source_text import Position, SourceText
from lutsweep_worker.synthesis.cells import area_of
from lutsweep_worker.synthesis.netlist import Bit, Json, Netlist, pin_bits
from lutsweep_worker.workspace import Workspace

Path = tuple[str, ...]  # of an instance; the top's is empty

# Names that Yosys gives to a function's variables, and GHDL to the outputs of its operators.
_MADE_UP = re.compile(r".*\$|n\d+(_\w+)?$")


class Module(NamedTuple):
    name: str
    at: Position | None


class Wire(NamedTuple):
    instance: Path
    name: str
    at: Position | None
    is_input: bool
    is_written: bool
    """Its name is one that the author gave it."""
    first_index: int | None
    """None where a bit needs no index, or Yosys counts the bits the other way."""


Clue = tuple[Path, Position | None]  # the instance that a cell lies within, and its own source line


@dataclass(frozen=True)
class Origin:
    cell_type: str
    clue: Clue
    instance: Path
    at: Position | None
    signal: str | None


class Tracer:
    def __init__(self, top: str, netlist: Netlist, sources: SourceText) -> None:
        self._netlist, self._sources = netlist, sources
        self.modules: dict[Path, Module] = {(): Module(top, self._position(netlist.module))}
        for name, cell in netlist.module["cells"].items():
            if cell["type"] == "$scopeinfo":
                about = cell["attributes"]
                module = about.get("module_hdlname", about["module"])
                module = module.partition("$")[0] or module  # slang's is SOURCE$INSTANCE
                self.modules[_path(name, cell)] = Module(module, self._position(cell, "module_src"))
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
            owner, at = self.modules.get(tuple(instance)), self._position(net)
            # slang gives a wire no line. Yosys's own wires have none in the sources, nor a path.
            if owner and not net["hide_name"] and (at or "hdlname" in net["attributes"]):
                is_input = bool(owner.at and local.rpartition(".")[2] in sources.inputs(owner.at))
                first = net.get("offset", 0) if len(net["bits"]) > 1 and "upto" not in net else None
                wire = Wire(tuple(instance), local, at, is_input, not _MADE_UP.match(local), first)
                for index, bit in enumerate(net["bits"]):
                    self._names[bit].append((wire, index))

    def trace(self) -> Iterator[Origin]:
        # The canonical order starts at the outputs, so a cell comes after one that reads it.
        readers: dict[Bit, Path] = {}
        for name in self._netlist.canonical_order:
            cell = self._netlist.cells[name]
            at, outputs = self._position(cell), list(pin_bits(cell, "output"))
            clue = (self._scopes[name], at)
            names, candidates = self._driven_names(outputs), self.candidates(clue)
            hints = [wire.instance for wire, _ in names]
            hints += [readers[bit] for bit in outputs if bit in readers]
            instance = next(hint for hint in chain(hints, candidates) if hint in candidates)
            own = [(wire, index) for wire, index in names if wire.instance == instance]
            wire, index = min(own, key=lambda alias: not alias[0].is_written, default=(None, 0))
            signal = _signal(wire, index if len(outputs) == 1 else None) if wire else None
            yield Origin(cell["type"], clue, instance, at or (wire and wire.at), signal)
            for bit in pin_bits(cell, "input"):
                readers.setdefault(bit, instance)

    def _position(self, item: Json, attribute: str = "src") -> Position | None:
        return self._sources.position(item["attributes"].get(attribute, ""))

    def _scope(self, name: str, cell: Json) -> Path:
        """The innermost instance that the cell is known to lie within."""
        if name.startswith("$flatten"):
            dotted = name.removeprefix("$flatten").partition(".$")[0].replace("\\", "")
            return self._by_dotted_name.get(dotted, ())
        path = _path(name, cell)[:-1]
        return path if path in self.modules else ()

    def _find_candidates(self, clue: Clue) -> dict[Path, None]:
        """The instances that were mapped as one with the scope, and whose module holds the line."""
        scope, at = clue
        merged = self._merged[scope]
        starts = {path: start for path in merged if (start := self.modules[path].at)}
        holding = [p for p, start in starts.items() if at and self._sources.holds(start, at)]
        return dict.fromkeys(holding or merged)

    def _driven_names(self, bits: Iterable[Bit]) -> list[tuple[Wire, int]]:
        """The names of these bits in the instances that do not only read them, innermost first."""
        names = []
        for bit in bits:
            aliases = self._names.get(bit, ())
            reading = {wire.instance for wire, _ in aliases if wire.is_input}
            names += [alias for alias in aliases if alias[0].instance not in reading]
        return sorted(names, key=lambda alias: -len(alias[0].instance))


def _path(name: str, item: Json) -> Path:
    return tuple(item["attributes"].get("hdlname", name).split(" "))


def _signal(wire: Wire, index: int | None) -> str | None:
    if not wire.is_written:
        return None
    if index is None or wire.first_index is None:
        return wire.name
    return f"{wire.name}[{wire.first_index + index}]"


@optional("origins")
def record_origins(netlist: Netlist, spec: SynthesiseSpec, workspace: Workspace) -> None:
    design = spec.design
    files = [*design.sources, *(design.upload.others if design.upload else ())]
    paths = [file.path for file in files if is_hdl(file.path)]
    paths += [CONVERTED] * workspace.has(CONVERTED)
    sources = SourceText({path: workspace.read(path) for path in paths})
    origins = origins_of(netlist, spec.design.top, sources, spec.family)
    workspace.publish(ORIGINS, origins.model_dump_json().encode())


def origins_of(netlist: Netlist, top: str, sources: SourceText, family: Family) -> Origins:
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
    written = {at: sources.as_written(at) for at in {origin.at for origin in origins} if at}
    lines = {at: line for at, line in sorted(written.items()) if line}
    numbers: dict[Position | None, int] = {at: number for number, at in enumerate(lines)}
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
                source=sources.as_written(module.at) if module.at else None,
                own=area_of(own[path], family),
                approximate=sorted(approximate[path]),
            )
            for path, module in sorted(tracer.modules.items())
        ],
        lines=list(lines.values()),
        cell_type=[origin.cell_type for origin in origins],
        cell_instance=[places[origin.instance] for origin in origins],
        cell_inferred=[len(tracer.candidates(origin.clue)) > 1 for origin in origins],
        cell_line=[numbers.get(origin.at) for origin in origins],
        cell_signal=[origin.signal for origin in origins],
    )


def _holding_some(candidates: Collection[Path]) -> list[Path]:
    """The instances that hold some of the candidates, but not all."""
    held = Counter(path[:depth] for path in candidates for depth in range(len(path) + 1))
    return [path for path, count in held.items() if count < len(candidates)]
