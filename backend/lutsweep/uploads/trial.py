"""Elaborates an upload with its defaults, to find the reader that takes it, and its ports."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from lutsweep.confinement.tool_folder import JobFailedError, ToolFolder
from lutsweep.domain.cores import Parameter, named
from lutsweep.domain.jobs import Cause
from lutsweep.domain.uploads import Dialect, Reader
from lutsweep.domain.values import HdlType, Setting, Value, to_number
from lutsweep.errors import InvalidRequestError
from lutsweep.reading import elaboration, verilog, vhdl
from lutsweep.reading.layout import as_uploaded, placed
from lutsweep.reading.subject import Subject
from lutsweep.uploads import declarations, kinds
from lutsweep.uploads.project import ParameterEntry, Project
from lutsweep.uploads.selection import Selected
from lutsweep.uploads.tree import Tree

MAX_LISTED = 5
_CLOCKS = "lutsweep_clocks.txt"
_CELLS = "lutsweep_cells.json"
_FOREIGN_LIBRARIES = ("ieee", "std", "work", "unisim")
_IMPLICIT = re.compile(r"^(\S+) Warning: Identifier `\\(\S+)' is implicitly declared", re.M)
_LATCH = re.compile(r"^Warning: Latch inferred for signal `.*?\.\\(.*?)' from", re.M)


@dataclass(frozen=True)
class Elaborated:
    dialect: Dialect
    parameters: list[Parameter]
    overridden: list[str]
    ports: dict[str, Any]
    """In Yosys's JSON form."""
    clocks: list[str]
    notes: list[str]


def elaborate(tree: Tree, selected: Selected, project: Project) -> Elaborated:
    dialects = _dialects(tree, selected, project)
    if dialects[0].reader == "ghdl":
        declared = _generics(tree, selected, project)
    else:
        declared = _parameters(tree.folder, selected, dialects[0], project.parameters)
    try:
        amended = [
            _amended(named(declared, n, selected.top), e) for n, e in project.parameters.items()
        ]
    except InvalidRequestError:
        # A syntax error can hide a parameter, and is then the thing to report.
        _first_that_reads(tree.folder, selected, dialects, declared, {})
        raise
    parameters = list(({p.name: p for p in declared} | {p.name: p for p in amended}).values())
    settings = {
        new.name: Setting(type=new.type, value=new.default)
        for old, new in zip(declared, parameters, strict=True)
        if new.type and new.default is not None and new.default != old.default
    }
    return _first_that_reads(tree.folder, selected, dialects, parameters, settings)


def _first_that_reads(
    folder: ToolFolder,
    selected: Selected,
    dialects: list[Dialect],
    parameters: list[Parameter],
    settings: dict[str, Setting],
) -> Elaborated:
    top = selected.top
    survey = [
        "flatten",
        "opt_clean -purge",
        f"select -write {_CLOCKS} {top}/t:* %x:+[CLK,RD_CLK,WR_CLK] {top}/i:* %i",
        f"tee -q -o {_CELLS} stat -json {top}",
    ]
    failures: list[JobFailedError] = []
    for dialect in dialects:
        subject = Subject(list(map(placed, selected.sources)), top, dialect, settings)
        try:
            output = elaboration.elaborate(folder, subject, survey)
        except JobFailedError as error:
            if error.failure.cause not in (Cause.SYNTAX_ERROR, Cause.TOOL_ERROR):
                raise
            failures.append(error)
            continue
        notes = list(_notes(folder, output))
        if failures and dialects[0].reader == "slang":
            # Where slang saw a misspelt name, Yosys's own reader takes it for a new wire.
            if _IMPLICIT.search(output):
                break
            notes.append(f"Read by Yosys's own reader, since slang said: {failures[0]}")
        ports = json.loads(folder.read(elaboration.OUTSIDE))["modules"][top]["ports"]
        lines = folder.read(_CLOCKS).decode(errors="replace").splitlines()
        clocks = sorted(line.partition("/")[2] for line in lines)
        return Elaborated(dialect, parameters, list(settings), ports, clocks, notes)
    raise failures[0]


def _dialects(tree: Tree, selected: Selected, project: Project) -> list[Dialect]:
    """The likeliest first. Yosys's own reader knows old Verilog best, and slang the new."""
    in_vhdl = [kinds.ends(path, *kinds.VHDL) for path in selected.sources]
    if any(in_vhdl) != all(in_vhdl):
        raise InvalidRequestError("The design mixes VHDL with Verilog, which is not supported.")
    if project.reader and (project.reader == "ghdl") != any(in_vhdl):
        raise InvalidRequestError(f"The reader {project.reader} does not know this language.")
    if any(in_vhdl):
        vhdl.ghdl_version(tree.toolchain)
        used = {name for path in selected.sources for name in tree.outlines()[path].libraries}
        own = [
            name
            for name in used
            if name not in _FOREIGN_LIBRARIES and re.fullmatch(r"[a-z]\w*", name, re.A)
        ]
        library = project.vhdl_library or (own[0] if len(own) == 1 else "work")
        return [
            Dialect(reader="ghdl", vhdl_standard=standard, vhdl_library=library)
            for standard in ([project.vhdl_standard] if project.vhdl_standard else ("08", "93"))
        ]
    readers: list[Reader] = ["yosys", "yosys-2005", "slang"]
    if any(kinds.ends(path, ".sv") for path in selected.sources):
        readers = ["slang", "yosys"]
    return [
        Dialect(reader=reader, include_dirs=selected.include_dirs, defines=project.defines)
        for reader in ([project.reader] if project.reader else readers)
    ]


def _generics(tree: Tree, selected: Selected, project: Project) -> list[Parameter]:
    entity = tree.index(selected.sources, project).declaration(selected.top)[1]
    enums = {n: m for path in selected.sources for n, m in tree.outlines()[path].enums.items()}
    return declarations.from_generics(entity.generics, enums)


def _parameters(
    folder: ToolFolder, selected: Selected, dialect: Dialect, entries: Mapping[str, ParameterEntry]
) -> list[Parameter]:
    def dump(settings: dict[str, Setting]) -> list[Parameter] | None:
        subject = Subject(list(map(placed, selected.heading)), selected.top, dialect, settings)
        script = [f"{verilog.slang(folder, subject)} --ast-compilation-only --dump-ast"]
        return declarations.from_slang(
            verilog.run_yosys(folder, "tree", script).output, subject.top
        )

    if (declared := dump({})) is not None:
        return declared
    # A module with a parameter that has no default is no top module until it is given one.
    given = {name: _guessed(e.default) for name, e in entries.items() if e.default is not None}
    return [
        p.model_copy(update={"default": None}) if p.name in given else p for p in dump(given) or []
    ]


def _guessed(value: Value) -> Setting:
    try:
        return Setting(type=HdlType(kind="signed"), value=to_number(value))
    except ValueError:
        return Setting(type=HdlType(kind="string"), value=value)


def _amended(parameter: Parameter, entry: ParameterEntry) -> Parameter:
    choices = parameter.pick(entry.values)
    default = parameter.default if entry.default is None else parameter.choice(entry.default).value
    if choices and entry.default is None and default not in [choice.value for choice in choices]:
        default = choices[0].value
    changes = {"choices": choices, "default": default, "description": entry.description}
    return parameter.model_copy(update=changes)


def _notes(folder: ToolFolder, output: str) -> Iterator[str]:
    if implicit := list(dict.fromkeys(_IMPLICIT.findall(output))):
        place, name = implicit[0]
        more = f", as are {len(implicit) - 1} more" if len(implicit) > 1 else ""
        yield f"{as_uploaded(place)} {name} is not declared, and is taken for a one-bit wire{more}."
    if latches := _LATCH.findall(output):
        yield f"Latches are inferred for {', '.join(latches[:MAX_LISTED])}. Most FPGAs refuse them."
    modules = json.loads(folder.read(_CELLS))["modules"].values()
    cells = [cell for module in modules for cell in module["num_cells_by_type"]]
    if foreign := [cell for cell in cells if not cell.startswith("$")]:
        yield (
            f"No file has the body of {', '.join(foreign[:MAX_LISTED])}. "
            "Only a target that has such a primitive can build this core."
        )
