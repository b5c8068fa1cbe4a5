"""Lists what each HDL file declares and names: python outline.py PATHS.json OUTLINES.json

It runs confined, as a script, and so imports nothing of ours. It looks at words, not at grammar,
and errs towards naming too much: the tools have the last word.
"""

import json
import re
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path

_TEXT = r'"(?:\\.|[^"\\\n])*"'
_VERILOG_NOISE = re.compile(rf"//[^\n]*|/\*.*?(?:\*/|\Z)|{_TEXT}", re.S)
_VERILOG_UNIT = re.compile(
    r"\b(?:macro)?(module|interface|package|primitive)\s+(?:(?:automatic|static)\s+)?(\w+)"
    r"(.*?)(?:\bend\1\b|\Z)",
    re.S,
)
_INSTANCE = re.compile(r"(?<![\w$.`'])([A-Za-z_]\w*+)(?=\s*#|(?:\.\w+)?\s+[A-Za-z_\\`])")
_VHDL_NOISE = re.compile(r"""--[^\n]*|/\*.*?(?:\*/|\Z)|('.'|"[^"\n]*")""", re.S)
_VHDL_UNIT = re.compile(
    r"\b(?:(entity|package|context)\s+(\w+)|(?:package\s+body|architecture\s+\w+\s+of)\s+(\w+))"
    r"\s+is\b",
    re.I,
)


@dataclass
class Generic:
    name: str
    type: str
    default: str | None


@dataclass
class Unit:
    name: str
    kind: str
    """`module`, which stands for an entity too, `body`, or what else the source calls it."""
    has_ports: bool = False
    instances: list[str] = field(default_factory=list)
    generics: list[Generic] = field(default_factory=list)
    end: int | None = None
    """Where an entity's `end` is, if nothing stands between it and the ports."""


@dataclass
class Outline:
    units: list[Unit] = field(default_factory=list)
    instances: list[str] = field(default_factory=list)
    """Outside any unit, as in a macro or a file that is included into a module."""
    packages: list[str] = field(default_factory=list)
    includes: list[str] = field(default_factory=list)
    defines: list[str] = field(default_factory=list)
    macros: list[str] = field(default_factory=list)
    switches: list[str] = field(default_factory=list)
    """The macros that it tests."""
    strings: list[str] = field(default_factory=list)
    libraries: list[str] = field(default_factory=list)
    enums: dict[str, list[str]] = field(default_factory=dict)


def _distinct(pattern: str | re.Pattern[str], text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(pattern, text)))


def _closing(text: str, opening: int) -> int:
    depth = 0
    for bracket in re.compile(r"[()]").finditer(text, opening):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return bracket.start()
    return len(text)


def _verilog(source: str) -> Outline:
    quoted = _VERILOG_NOISE.sub(lambda m: m[0] if m[0][0] == '"' else " ", source)
    text = re.sub(_TEXT, '""', quoted)
    return Outline(
        units=[
            Unit(name, kind, _has_ports(body), _distinct(_INSTANCE, body))
            for kind, name, body in _VERILOG_UNIT.findall(text)
        ],
        instances=_distinct(_INSTANCE, _VERILOG_UNIT.sub(";", text)),
        packages=_distinct(r"\b(\w++)\s*::", text),
        includes=_distinct(r'`include\s*"([^"\n]+)"', quoted),
        defines=_distinct(r"`define\s+(\w+)", text),
        macros=_distinct(r"`(\w+)", text),
        switches=_distinct(r"`(?:ifdef|ifndef|elsif)\s+(\w+)", text),
        strings=[string[1:-1] for string in _distinct(_TEXT, quoted)],
    )


def _has_ports(body: str) -> bool:
    header = re.sub(r"\bimport\b[^;]*;", "", body).partition(";")[0]
    if (parameters := header.find("#")) >= 0:
        header = header[_closing(header, parameters) :]
    return bool(re.search(r"\(\s*[^\s)]", header))


def _vhdl(source: str) -> Outline:
    text = _VHDL_NOISE.sub(lambda m: m[1] or " " * len(m[0]), source)
    starts = list(_VHDL_UNIT.finditer(text))
    ends = [unit.start() for unit in starts[1:]] + [len(text)]
    units = []
    for start, end in zip(starts, ends, strict=False):
        kind, body = (start[1] or "body").lower(), text[start.end() : end]
        lower = body.lower()
        instances = _distinct(r":\s*entity\s+(?:\w+\.)?(\w+)", lower)
        instances += _distinct(r":\s*(?:component\s+)?(\w+)\s+(?:generic|port)\s+map\b", lower)
        unit = Unit((start[2] or start[3]).lower(), kind, instances=instances)
        if kind == "entity":
            unit.kind, unit.generics = "module", _generics(body)
            if ports := re.search(r"\bport\s*\(", body, re.I):
                after = re.compile(r"\)\s*;\s*(?=end\b)", re.I).match(
                    body, _closing(body, ports.end() - 1)
                )
                unit.has_ports, unit.end = True, after and start.end() + after.end()
        units.append(unit)
    lower = text.lower()
    return Outline(
        units=units,
        packages=_distinct(r"\b\w++\.(\w+)", lower),
        strings=_distinct(r'"([^"\n]*)"', text),
        libraries=re.findall(r"\w+", " ".join(_distinct(r"\blibrary\s+([\w\s,]+);", lower))),
        enums={
            name: re.findall(r"\w+", members)
            for name, members in re.findall(r"\btype\s+(\w+)\s+is\s*\(([\w\s,]+)\)", lower)
        },
    )


def _generics(entity: str) -> list[Generic]:
    if not (start := re.match(r"\s*generic\s*\(", entity, re.I)):
        return []
    clause = entity[start.end() : _closing(entity, start.end() - 1)]
    generics = []
    for declaration in re.findall(r'(?:"[^"]*"|[^;"])+', clause):
        declared, assigned, default = declaration.partition(":=")
        names, _, kind = declared.partition(":")
        kind = " ".join(kind.lower().split()).removeprefix("in ")
        generics += [
            Generic(name, kind, default.strip() if assigned else None)
            for name in re.findall(r"\w+", names)
            if kind and name.lower() != "constant"
        ]
    return generics


def _outline(path: str) -> Outline:
    source = Path(path).read_bytes().decode(errors="replace")
    return _vhdl(source) if path.lower().endswith((".vhd", ".vhdl")) else _verilog(source)


if __name__ == "__main__":
    paths, outlines = map(Path, sys.argv[1:])
    outlines.write_text(json.dumps([asdict(_outline(p)) for p in json.loads(paths.read_text())]))
