"""A sweep written down in TOML. Its [sweep] table tells it from a core's manifest."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from lutsweep.cli import arguments, uploading
from lutsweep.cli.gathering import gather
from lutsweep.cli.uploading import Hints
from lutsweep.client import Client, Json
from lutsweep.domain.base import Model, Name
from lutsweep.domain.cores import spell
from lutsweep.domain.requests import CoreSelection, Names, listed
from lutsweep.errors import InvalidRequestError
from lutsweep.uploads import kinds
from lutsweep.uploads.project import OneOrMore, Paths, read_toml, validated


class _Core(CoreSelection):
    core: Name = ""
    """With `files`, the name to give them."""
    files: Paths = []
    top: Name | None = None
    defines: Paths = []
    include_dirs: Paths = []

    @model_validator(mode="after")
    def _is_named_or_uploaded(self) -> Self:
        if not (self.core or self.files):
            raise ValueError("give a `core` by name, or its `files`")
        if self.revision if self.files else self.top or self.defines or self.include_dirs:
            raise ValueError("`top`, `defines` and `include_dirs` go with `files`, `revision` not")
        return self


class _Sweep(Model):
    name: Name | None = None
    targets: Annotated[Names, OneOrMore] = []
    strategies: Annotated[Names, OneOrMore] = []
    seeds: int | None = None
    vectors: Name | None = None
    cores: Annotated[list[_Core], OneOrMore, Field(min_length=1)]


class _Document(Model):
    sweep: _Sweep


@dataclass(frozen=True)
class SweepFile:
    folder: Path
    sweep: _Sweep

    @classmethod
    def among(cls, words: Sequence[str]) -> Self | None:
        for path in (Path(word) for word in words if kinds.ends(word, ".toml")):
            content = path.read_bytes().removeprefix(BOM_UTF8) if path.is_file() else b""
            data = read_toml(str(path), {str(path): content})
            if "sweep" in data:
                if len(words) > 1:
                    raise InvalidRequestError(f"{path} names its own cores, so give it alone.")
                return cls(path.parent, validated(_Document, data, str(path)).sweep)
            if "cores" in data:
                raise InvalidRequestError(
                    f"{path}: a sweep file starts with [sweep], and has [[sweep.cores]]."
                )
        return None

    @property
    def settings(self) -> Json:
        """All of the request but its cores."""
        given = self.sweep.model_dump(exclude={"cores"}, exclude_defaults=True)
        if self.sweep.vectors:
            given["vectors"] = arguments.json_file(self.folder / self.sweep.vectors)
        return given

    def selections(self, client: Client) -> list[Json]:
        return [
            core.model_dump(include=set(CoreSelection.model_fields))
            | (self._uploaded(client, core) if core.files else {})
            for core in self.sweep.cores
        ]

    def _uploaded(self, client: Client, core: _Core) -> Json:
        includes = [self.folder / folder for folder in core.include_dirs]
        files = gather([str(self.folder / path) for path in core.files], includes)
        hints = Hints(core.top, core.defines, includes, core.core)
        params = {name: list(map(spell, values)) for name, values in listed(core.params).items()}
        sent = uploading.send(client, files, hints, params)["core"]
        return {"core": sent["name"], "revision": sent["revision"]}
