"""The top module's parameters, with their types and defaults."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from lutsweep.domain.cores import Parameter
from lutsweep.domain.values import HdlType, Value, to_number
from lutsweep.errors import InvalidRequestError
from lutsweep.uploads.outline import Generic

Node = dict[str, Any]

_IDENTIFIER = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_VECTORS = ("std_logic_vector", "std_ulogic_vector", "unsigned", "signed")


def _parameter(name: str, kind: HdlType, default: Value | None) -> Parameter:
    parsed = None
    with suppress(InvalidRequestError):  # it is then the HDL's to work out
        parsed = None if default is None else kind.parse(name, default)
    return Parameter(name=name, description="", default=parsed, choices=[], type=kind)


def from_slang(output: str, top: str) -> list[Parameter] | None:
    """From the tree that --dump-ast prints even for a design with errors. None if it has no top."""
    try:
        tree, _ = json.JSONDecoder(strict=False).raw_decode(output, output.index("\n{\n") + 1)
    except (ValueError, RecursionError):
        return None
    tops = [m for m in tree.get("members", []) if m["kind"] == "Instance" and m["name"] == top]
    if not tops:
        return None
    declared = [m for m in tops[0]["body"].get("members", []) if m["kind"] == "Parameter"]
    types = {
        str(n["addr"]): n
        for n in _nodes(tree)
        if n.get("kind") in ("EnumType", "TypeAlias") and "addr" in n
    }

    parameters = []
    variable: set[str] = set()
    for node in declared:
        derived = any(_varies(part, variable) for part in _nodes(node.get("initializer", {})))
        if derived or not node["isLocal"]:
            variable.add(str(node["addr"]))
        if node["isLocal"] or not _IDENTIFIER.fullmatch(node["name"]):
            continue
        if typed := _typed(node, types):
            parameters.append(_parameter(node["name"], typed[0], None if derived else typed[1]))
    return parameters


def _nodes(root: Node) -> Iterator[Node]:
    stack: list[Any] = [root]
    while stack:
        item = stack.pop()
        if isinstance(item, dict):
            yield item
            stack += item.values()
        elif isinstance(item, list):
            stack += item


def _varies(node: Node, variable: set[str]) -> bool:
    """'1 fills a width that may depend on other parameters."""
    if node.get("kind") == "UnbasedUnsizedIntegerLiteral":
        return _number(node.get("value")) != 0
    return str(node.get("symbol")).partition(" ")[0] in variable


def _number(text: object) -> int | None:
    try:
        return to_number(str(text))
    except ValueError:
        return None


def _typed(node: Node, types: Mapping[str, Node]) -> tuple[HdlType, Value | None] | None:
    """None for a real number or an array, which cannot be set."""
    value, written = str(node.get("value")), node.get("initializer", {})
    while written.get("kind") == "Conversion":
        written = written["operand"]
    if node["type"] == "string":
        return HdlType(kind="string"), value
    shape = re.fullmatch(r"-?(?:(\d+)'(s?)\w.*|\d+)", value)
    if not shape or node["type"] in ("real", "shortreal", "realtime"):
        return None
    if written.get("kind") == "StringLiteral":
        return HdlType(kind="string"), f'"{written["literal"]}"'

    bits, number = int(shape[1] or 32), _number(value)
    if members := _members(node["type"], types):
        return HdlType(kind="enum", bits=bits, members=members), number
    if _number(written.get("constant", value)) != number:
        number = None  # cut to a width that may depend on other parameters
    if shape[2] != "":
        return HdlType(kind="signed", bits=bits), number
    return HdlType(
        kind="boolean" if bits == 1 else "bits" if bits > 32 else "integer", bits=bits
    ), number


def _members(reference: object, types: Mapping[str, Node]) -> dict[str, int]:
    node = types.get(str(reference).partition(" ")[0], {})
    if node.get("kind") == "TypeAlias":
        return _members(node["target"], types)
    numbers = {member["name"]: _number(member.get("value")) for member in node.get("members", [])}
    return {name: number for name, number in numbers.items() if number is not None}


def from_generics(generics: list[Generic], enums: Mapping[str, list[str]]) -> list[Parameter]:
    typed = ((g, _generic_type(g, enums)) for g in generics if _IDENTIFIER.fullmatch(g.name))
    return [
        _parameter(g.name, kind, _generic_default(g.default, kind)) for g, kind in typed if kind
    ]


def _generic_type(generic: Generic, enums: Mapping[str, list[str]]) -> HdlType | None:
    """None for what GHDL cannot set."""
    mark = re.split(r"\W", generic.type)[0]
    if mark in ("natural", "positive"):
        return HdlType(kind="integer")
    if mark == "boolean":
        return HdlType(kind="boolean", bits=1)
    if mark == "string":
        return HdlType(kind="string")
    if members := ["0", "1"] if mark in ("std_logic", "std_ulogic", "bit") else enums.get(mark):
        return HdlType(kind="enum", members={name: index for index, name in enumerate(members)})
    bounds = re.search(r"\( ?(\d{1,5}) (?:down)?to (\d{1,5}) ?\)", generic.type)
    if mark in _VECTORS and bounds:
        return HdlType(kind="bits", bits=abs(int(bounds[1]) - int(bounds[2])) + 1)
    is_subtype = re.fullmatch(r"-?\d+", generic.default or "")
    return HdlType(kind="signed") if mark == "integer" or is_subtype else None


def _generic_default(text: str | None, kind: HdlType) -> Value | None:
    """Only a literal: anything else is the HDL's to work out."""
    if text is None:
        return None
    if kind.kind == "bits":
        found = re.fullmatch(r'([xb]?)"(\w+)"', text.lower())
        return f"0{found[1] or 'b'}{found[2]}" if found else None
    if kind.kind == "string":
        return text if re.fullmatch('"[^"]*"', text) else None
    return text.strip("'")
