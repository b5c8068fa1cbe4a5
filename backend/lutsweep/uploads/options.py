"""What is said along with an upload, and the manifest, if any, that it amends."""

import re
from typing import Annotated

from pydantic import Field

from lutsweep.domain.base import Model
from lutsweep.domain.requests import MAX_LIST
from lutsweep.domain.uploads import Identifier, Line
from lutsweep.errors import InvalidRequestError, UnknownChoiceError
from lutsweep.uploads import fusesoc, kinds, xeda
from lutsweep.uploads.project import Project, beside, read_toml, validated
from lutsweep.uploads.receiving import Files

Lines = Annotated[list[Line], Field(max_length=MAX_LIST)]


class UploadOptions(Model):
    name: Line | None = Field(default=None, description="By default the top module's.")
    top: Identifier | None = Field(default=None, description="Needed only if there are several.")
    define: Lines = Field(default=[], description="Macros, as NAME or NAME=VALUE.")
    include: Lines = Field(default=[], description="Include folders. Most are found without this.")
    param: Lines = Field(
        default=[],
        description="NAME=VALUE. These become defaults, but only if the design cannot be "
        "elaborated without them.",
    )
    prefer: Lines = Field(
        default=[], description="Files that win where a module is declared twice."
    )
    manifest: Line | None = Field(
        default=None, description="A lutsweep, FuseSoC or Xeda file, if there are several."
    )
    fusesoc_target: Line | None = Field(default=None, description="Else `synth`, or `default`.")
    dry_run: bool = Field(default=False, description="Inspect the files, and keep nothing.")


def assignments(texts: list[str]) -> dict[str, str]:
    """A name alone is 1, as with a compiler's -D."""
    parts = (text.partition("=") for text in texts)
    return {name.strip(): value.strip() if equals else "1" for name, equals, value in parts}


def project_of(files: Files, options: UploadOptions) -> tuple[Project, list[str]]:
    """With notes on which file it came from."""
    project, notes = _described(files, options)
    given = validated(Project, {"defines": assignments(options.define)}, "The upload")
    folders = [beside("The upload", folder) for folder in options.include] + project.include_dirs
    changes = {
        "name": options.name or project.name,
        "top": options.top or project.top,
        "defines": project.defines | given.defines,
        "include_dirs": [
            f for f in folders if f == "." or any(p.startswith(f"{f}/") for p in files)
        ],
    }
    return project.model_copy(update=changes), notes


def _described(files: Files, options: UploadOptions) -> tuple[Project, list[str]]:
    if options.manifest:
        offered = [path for path in files if kinds.ends(path, *kinds.PROJECTS)]
        if options.manifest not in offered:
            raise UnknownChoiceError("manifest", options.manifest, offered)
        return _read(options.manifest, files, options), []
    if kinds.MANIFEST in files:
        return _read(kinds.MANIFEST, files, options), []

    foreign = [path for path in files if "/" not in path and _is_foreign(path, files[path])]
    if len(foreign) != 1:
        if options.fusesoc_target:
            raise InvalidRequestError("A FuseSoC target needs a .core file. Name the one to read.")
        return Project(), [
            f"Passed over {', '.join(foreign)}: name one to read it."
        ] if foreign else []
    # A file that merely lies there does not stand in the way of a user who names the top.
    (path,) = foreign
    try:
        project = _read(path, files, options)
    except InvalidRequestError as error:
        if not options.top or options.fusesoc_target:
            raise
        return Project(), [f"Passed over {path}: {error}"]
    if options.top and project.top not in (None, options.top) and not options.fusesoc_target:
        return Project(), [f"Passed over {path}, whose top is {project.top}."]
    return project, [f"Read {path}."]


def _is_foreign(path: str, content: bytes) -> bool:
    is_xeda = kinds.ends(path, ".toml") and bool(re.search(rb"(?m)^\[?rtl[].]", content))
    return is_xeda or kinds.ends(path, ".core")


def _read(path: str, files: Files, options: UploadOptions) -> Project:
    if kinds.ends(path, ".core"):
        return fusesoc.read(path, files, options.fusesoc_target)
    if options.fusesoc_target:
        raise InvalidRequestError(f"A FuseSoC target needs a .core file, which {path} is not.")
    data = read_toml(path, files)
    is_xeda = "rtl" in data or "language" in data or "tb" in data
    project = xeda.read(path, data) if is_xeda else validated(Project, data, path)
    return project.located(path, files)
