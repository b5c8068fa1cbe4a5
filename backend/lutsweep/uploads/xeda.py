"""Xeda's design files, as far as they describe the RTL."""

import posixpath
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, Field

from lutsweep.errors import InvalidRequestError
from lutsweep.uploads import kinds
from lutsweep.uploads.project import OneOrMore, Project, validated


class _Source(BaseModel):
    file: str = Field(validation_alias=AliasChoices("file", "path"))


class _Named(BaseModel):
    name: str
    value: Any


class _Rtl(BaseModel):
    sources: Annotated[list[str | _Source], OneOrMore] = []
    top: str | None = None
    parameters: dict[str, Any] | list[_Named] = Field(
        default={}, validation_alias=AliasChoices("parameters", "generics")
    )
    defines: dict[str, Any] = {}
    generator: Any = None


class _Vhdl(BaseModel):
    standard: str | int = Field(default="", validation_alias=AliasChoices("standard", "version"))


class _Language(BaseModel):
    vhdl: _Vhdl | str | int = ""


class _Design(BaseModel):
    name: str | None = None
    description: str = ""
    rtl: _Rtl
    language: _Language = Field(
        default=_Language(), validation_alias=AliasChoices("language", "hdl")
    )
    dependencies: list[Any] = []


def read(path: str, data: dict[str, Any]) -> Project:
    # Without an [rtl] table, its keys stand at the top.
    design = validated(_Design, {"rtl": data} | data, path)
    rtl = design.rtl
    if rtl.generator:
        raise InvalidRequestError(
            f"{path} has a generator, and lutsweep runs none. Run it yourself, and send its HDL."
        )
    if design.dependencies:
        raise InvalidRequestError(
            f"{path} has dependencies, and lutsweep fetches none. Add their files to its sources."
        )
    if not rtl.sources:
        raise InvalidRequestError(f"{path} is not a Xeda design: it lists no sources.")
    names = [source if isinstance(source, str) else source.file for source in rtl.sources]
    names = [name.removeprefix("$DESIGN_ROOT/") for name in names]
    headers = [name for name in names if kinds.ends(name, *kinds.HEADERS)]
    values = rtl.parameters
    if isinstance(values, list):
        values = {entry.name: entry.value for entry in values}
    vhdl = design.language.vhdl
    year = str(vhdl.standard if isinstance(vhdl, _Vhdl) else vhdl)[-2:]
    project = {
        "name": design.name,
        "summary": " ".join(design.description.split()),
        "top": rtl.top,
        "sources": [name for name in names if name not in headers],
        "include_dirs": [posixpath.dirname(header) or "." for header in headers],
        "defines": rtl.defines,
        "vhdl_standard": None if not year else "08" if year in ("08", "19") else "93",
        "parameters": {name: {"default": value} for name, value in values.items()},
    }
    return validated(Project, project, path)
