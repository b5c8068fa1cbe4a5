"""lutsweep.toml: whatever a user chooses to say of a design. The rest is found out."""

import posixpath
import re
import tomllib
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    PositiveInt,
    ValidationError,
    model_validator,
)

from lutsweep.domain.base import Model
from lutsweep.domain.requests import Values
from lutsweep.domain.uploads import Condition, Identifier, Line, Reader, VhdlStandard
from lutsweep.domain.values import Value
from lutsweep.errors import InvalidRequestError
from lutsweep.uploads.receiving import Files

MAX_MANIFEST_BYTES = 2**18
MAX_PATTERNS = 2000

M = TypeVar("M", bound=BaseModel)


def _as_list(value: object) -> object:
    return [] if value is None else value if isinstance(value, list) else [value]


def _as_macro(value: object) -> object:
    return str(int(value)) if isinstance(value, int) else value


OneOrMore = BeforeValidator(_as_list)
Paths = Annotated[list[Line], OneOrMore, Field(max_length=MAX_PATTERNS)]
Macro = Annotated[Line, BeforeValidator(_as_macro)]


class ParameterEntry(Model):
    default: Value | None = None
    values: Annotated[list[Value], OneOrMore] = []
    description: Line = ""


class BenchEntry(Model):
    vectors: Line | None = None
    sources: Paths = []
    algorithm: Line | None = None
    block_bits: PositiveInt | Identifier | None = None
    when: Values = {}
    ports: dict[Line, Identifier] = {}
    top: Identifier | None = None
    start: Annotated[Condition, OneOrMore] = ["in_valid", "in_ready"]
    done: Annotated[Condition, OneOrMore] = ["out_valid", "out_ready"]
    pass_text: Annotated[Line, Field(min_length=1)] = "PASS"
    fail_text: Annotated[Line, Field(min_length=1)] = "FAIL"

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if bool(self.vectors) == bool(self.sources):
            raise ValueError("a bench has either `vectors` or `sources`")
        if self.sources and not self.block_bits:
            raise ValueError("a bench with `sources` needs `block_bits`")
        return self


class Project(Model):
    name: Line | None = None
    summary: Line = ""
    top: Identifier | None = None
    clock: Identifier | None = None
    sources: Paths = []
    include_dirs: Paths = []
    defines: dict[Identifier, Macro] = {}
    reader: Reader | None = None
    vhdl_standard: VhdlStandard | None = None
    vhdl_library: Identifier | None = None
    parameters: dict[Identifier, ParameterEntry] = {}
    exclude: list[Annotated[Values, Field(min_length=1)]] = []
    presets: dict[Line, Values] = {}
    bench: Annotated[list[BenchEntry], OneOrMore, Field(max_length=100)] = []

    def located(self, manifest: str, files: Files) -> "Project":
        """With patterns written out, and every path from the upload's root."""

        def found(patterns: Iterable[str]) -> list[str]:
            return list(dict.fromkeys(p for text in patterns for p in _glob(manifest, text, files)))

        benches = [
            bench.model_copy(
                update={
                    "sources": found(bench.sources),
                    "vectors": bench.vectors and found([bench.vectors])[0],
                }
            )
            for bench in self.bench
        ]
        folders = [beside(manifest, folder) for folder in self.include_dirs]
        changes = {"sources": found(self.sources), "include_dirs": folders, "bench": benches}
        return self.model_copy(update=changes)


def beside(manifest: str, path: str) -> str:
    joined = posixpath.normpath(
        posixpath.join(posixpath.dirname(manifest), path.replace("\\", "/"))
    )
    if re.match(r"/|\.\.(/|$)", joined):
        raise InvalidRequestError(
            f"{manifest} names {path}, which is outside the upload. Send a folder that holds both."
        )
    return joined


def _glob(manifest: str, pattern: str, files: Files) -> list[str]:
    path = beside(manifest, pattern)
    if path in files:
        return [path]
    # fnmatch's * crosses folders, which only ** should.
    shapes, depth = (path, path.replace("**/", "")), None if "**" in path else path.count("/")
    matches = [
        name
        for name in sorted(files)
        if depth in (None, name.count("/")) and any(fnmatchcase(name, shape) for shape in shapes)
    ]
    if not matches:
        raise InvalidRequestError(f"{manifest} names {pattern}, and the upload has no such file.")
    return matches


def text_of(path: str, files: Files) -> str:
    if len(files[path]) > MAX_MANIFEST_BYTES:
        raise InvalidRequestError(f"{path} is larger than {MAX_MANIFEST_BYTES // 1024} KiB.")
    return files[path].decode(errors="replace")


def read_toml(path: str, files: Files) -> dict[str, Any]:
    try:
        return tomllib.loads(text_of(path, files))
    except (ValueError, RecursionError) as error:
        raise InvalidRequestError(f"{path} is not valid TOML: {error}") from None


def validated(model: type[M], data: object, where: str) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        place = filter(None, (where, ".".join(map(str, problem["loc"]))))
        raise InvalidRequestError(f"{': '.join(place)}: {problem['msg']}.") from None
