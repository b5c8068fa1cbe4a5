"""FuseSoC's core files (CAPI 2), with those that they depend on in the same upload."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any

import yaml
from pydantic import BaseModel

from lutsweep.errors import InvalidRequestError, UnknownChoiceError
from lutsweep.uploads import kinds
from lutsweep.uploads.project import OneOrMore, Project, beside, text_of, validated
from lutsweep.uploads.receiving import Files

MAX_NODES = 100_000
MAX_CORES = 200
_TARGETS = ("synth", "default")
_CONDITION = re.compile(r"\s*(!?)\s*(\w+)\s*\?\s*\((.*)\)\s*", re.S)

Words = Annotated[list[str], OneOrMore]


class _FileOptions(BaseModel):
    is_include_file: bool = False
    include_path: str | None = None


class _Fileset(BaseModel):
    files: Annotated[list[str | dict[str, _FileOptions]], OneOrMore] = []
    depend: Words = []


class _Target(BaseModel):
    filesets: Words = []
    filesets_append: Words = []
    parameters: Words = []
    parameters_append: Words = []
    toplevel: Words = []
    generate: Annotated[list[str | dict[str, Any]], OneOrMore] = []
    hooks: dict[str, Any] | None = None


class _Parameter(BaseModel):
    paramtype: str
    datatype: str = "str"
    default: Any = None
    description: str = ""


class _Core(BaseModel):
    name: str
    description: str = ""
    filesets: dict[str, _Fileset] = {}
    targets: dict[str, _Target] = {}
    parameters: dict[str, _Parameter] = {}


def read(path: str, files: Files, target: str | None) -> Project:
    """Its paths are from the upload's root."""
    core = _load(path, files)
    target = target or next((name for name in _TARGETS if name in core.targets), "default")
    if target not in core.targets:
        raise UnknownChoiceError(f"target of {path}", target, core.targets)
    walk = _Walk(files, {"tool_yosys", f"target_{target}"})
    flags = walk.flags | {"is_toplevel"}
    walk.add(path, core, target, flags)
    for source in (source for source in walk.sources if source not in files):
        raise InvalidRequestError(f"{path} needs {source}, and the upload has no such file.")
    project = {
        "name": _vlnv(core.name)[-1],
        "summary": " ".join(core.description.split()),
        "top": next(_active(core.targets[target].toplevel, flags), None),
        "sources": walk.sources,
        "include_dirs": list(dict.fromkeys(walk.include_dirs)),
        "defines": walk.defines,
        "parameters": walk.parameters,
    }
    return validated(Project, project, path)


@dataclass
class _Walk:
    files: Files
    flags: set[str]
    seen: set[str] = field(default_factory=set)
    sources: list[str] = field(default_factory=list)
    include_dirs: list[str] = field(default_factory=list)
    defines: dict[str, Any] = field(default_factory=dict)
    parameters: dict[str, Any] = field(default_factory=dict)

    def add(self, path: str, core: _Core, target_name: str, flags: set[str]) -> None:
        self.seen.add(path)
        if len(self.seen) > MAX_CORES:
            raise InvalidRequestError(f"The design depends on more than {MAX_CORES} FuseSoC cores.")
        target = core.targets.get(target_name, _Target())
        generators = [name for entry in target.generate for name in _keys(entry)]
        if target.hooks or any(_active(generators, flags)):
            what = "hooks" if target.hooks else "generators"
            raise InvalidRequestError(
                f"The target {target_name} of {path} has {what}, and lutsweep runs none. "
                "Run them yourself, and send the HDL without this file."
            )
        for name in _active([*target.filesets, *target.filesets_append], flags):
            if name not in core.filesets:
                raise UnknownChoiceError(f"fileset of {path}", name, core.filesets)
            for dependency in _active(core.filesets[name].depend, flags):
                if (other := self._find(dependency, path)) not in self.seen:
                    self.add(other, _load(other, self.files), "default", self.flags)
            self._add_files(path, core.filesets[name], flags)
        for entry in _active([*target.parameters, *target.parameters_append], flags):
            self._add_parameter(core, entry)

    def _add_files(self, path: str, fileset: _Fileset, flags: set[str]) -> None:
        for entry in fileset.files:
            for key in _keys(entry):
                options = entry[key] if isinstance(entry, dict) else _FileOptions()
                for name in _active([key], flags):
                    if options.is_include_file:
                        folder = options.include_path or posixpath.dirname(name)
                        self.include_dirs.append(beside(path, folder))
                    elif kinds.is_hdl(name):
                        self.sources.append(beside(path, name))

    def _add_parameter(self, core: _Core, entry: str) -> None:
        name, given, text = entry.partition("=")
        if not (parameter := core.parameters.get(name)):
            return
        value = text if given else parameter.default
        if parameter.datatype == "bool" and isinstance(value, str):
            value = value.lower() == "true"
        if value is None:
            return
        if parameter.paramtype == "vlogdefine" and value is not False:
            self.defines[name] = value
        elif parameter.paramtype in ("vlogparam", "generic"):
            description = " ".join(parameter.description.split())
            self.parameters[name] = {"default": value, "description": description}

    def _find(self, dependency: str, user: str) -> str:
        for path in (path for path in self.files if kinds.ends(path, ".core")):
            named = re.search(r"""^name\s*:\s*["']?([^\s"']+)""", text_of(path, self.files), re.M)
            if named and _vlnv(named[1]) == _vlnv(dependency):
                return path
        raise InvalidRequestError(
            f"{user} depends on {dependency}, and lutsweep fetches nothing. Send that core too."
        )


def _keys(entry: str | dict[str, Any]) -> list[str]:
    return [entry] if isinstance(entry, str) else list(entry)


def _vlnv(text: str) -> list[str]:
    """Vendor, library and name, without the version."""
    parts = text.lstrip("<>=^~ ").split(":")
    return parts[:3] if len(parts) >= 3 else ["", "", re.sub(r"-\d.*", "", parts[-1])]


def _active(entries: Iterable[str], flags: set[str]) -> Iterator[str]:
    """`flag? (a b)` stands for a and b if the flag is set, and `!flag? (a b)` if it is not."""
    for entry in entries:
        text = entry
        while found := _CONDITION.fullmatch(text):
            text = found[3] if (found[2] in flags) != bool(found[1]) else ""
        yield from [text] if text == entry else text.split()


def _load(path: str, files: Files) -> _Core:
    first_line, _, rest = text_of(path, files).partition("\n")
    if not first_line.startswith("CAPI=2"):
        raise InvalidRequestError(f"{path} does not start with CAPI=2, the only version read here.")

    @cache
    def size(node: yaml.Node) -> int:
        """With aliases written out, which can make a short file stand for a vast one."""
        if isinstance(node, yaml.MappingNode):
            return 1 + sum(size(part) for pair in node.value for part in pair)
        return 1 + (sum(map(size, node.value)) if isinstance(node, yaml.SequenceNode) else 0)

    try:
        text = f"\n{rest}"
        if size(yaml.compose(text, yaml.SafeLoader)) > MAX_NODES:
            raise InvalidRequestError(f"{path} stands for more than {MAX_NODES:,} entries.")
        return validated(_Core, yaml.safe_load(text), path)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InvalidRequestError(f"{path} is not valid YAML: {error}") from None
