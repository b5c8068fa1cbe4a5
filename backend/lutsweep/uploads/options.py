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
    manifest: Line | None = Field(
        default=None, description="A lutsweep, FuseSoC or Xeda file, if there are several."
    )
    fusesoc_target: Line | None = Field(default=None, description="Else `synth`, or `default`.")
    dry_run: bool = Field(default=False, description="Inspect the files, and keep nothing.")


def assignments(texts: list[str]) -> dict[str, str]:
    """A name alone is 1, as with a compiler's -D."""
    parts = (text.partition("=") for text in texts)
    return {name.strip(): value.strip() if equals else "1" for name, equals, value in parts}


def manifest_of(files: Files, options: UploadOptions) -> str | None:
    if options.manifest:
        offered = [path for path in files if kinds.ends(path, *kinds.PROJECTS)]
        if options.manifest not in offered:
            raise UnknownChoiceError("manifest", options.manifest, offered)
        return options.manifest
    if kinds.MANIFEST in files:
        return kinds.MANIFEST
    foreign = [
        path
        for path, content in files.items()
        if "/" not in path
        and (
            kinds.ends(path, ".core")
            or (kinds.ends(path, ".toml") and re.search(rb"(?m)^\[?rtl[].]", content))
        )
    ]
    return foreign[0] if len(foreign) == 1 else None


def project_of(files: Files, manifest: str | None, options: UploadOptions) -> Project:
    if options.fusesoc_target and not kinds.ends(manifest or "", ".core"):
        raise InvalidRequestError("A FuseSoC target needs a .core file. Name the one to read.")
    if manifest is None:
        project = Project()
    elif kinds.ends(manifest, ".core"):
        project = fusesoc.read(manifest, files, options.fusesoc_target)
    else:
        data = read_toml(manifest, files)
        is_ours = kinds.ends(manifest, kinds.MANIFEST)
        project = validated(Project, data, manifest) if is_ours else xeda.read(manifest, data)
        project = project.located(manifest, files)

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
    return project.model_copy(update=changes)
