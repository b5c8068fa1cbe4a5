"""Picks the files of a design out of what the user named, and packs them for the service."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from lutsweep.errors import InvalidRequestError
from lutsweep.uploads import kinds
from lutsweep.uploads.receiving import MAX_FILE_MB, MAX_FILES, MB

_FILE_NAME = re.compile(rb'"([^"\n\0/][^"\n\0]{0,250}\.\w+)"')
_NEVER_SOURCES = ("node_modules", "__pycache__")


@dataclass(frozen=True)
class Gathered:
    root: Path
    """The folder that the upload's paths start from."""
    name: str
    content: bytes
    manifest: str | None
    include_dirs: list[str]
    preferred: list[str]
    """The files that were named beside a folder."""


def is_path(argument: str) -> bool:
    """A core's name has neither a dot nor a slash."""
    return bool(re.search(r"[./\\]", argument))


def gather(arguments: Sequence[str], include_dirs: Sequence[Path]) -> Gathered:
    named = [Path(os.path.abspath(argument)) for argument in arguments]  # noqa: PTH100  # keeps links
    includes = [Path(os.path.abspath(folder)) for folder in include_dirs]  # noqa: PTH100
    for path in (path for path in (*named, *includes) if not path.exists()):
        raise InvalidRequestError(f"There is no file or folder {os.path.relpath(path)}.")
    if len(named) == 1 and named[0].is_file() and kinds.ends(named[0].name, *kinds.ARCHIVES):
        (archive,) = named
        return Gathered(archive.parent, archive.name, archive.read_bytes(), None, [], [])

    manifests = [p for p in named if p.is_file() and kinds.ends(p.name, *kinds.PROJECTS)]
    if len(manifests) > 1:
        raise InvalidRequestError(f"Name one manifest, not {len(manifests)}.")
    folders = [path for path in named if path.is_dir()] + [path.parent for path in manifests]
    files = [path for path in named if path.is_file()]
    files += [path for folder in folders for path in _sources_in(folder)]
    if not any(kinds.is_hdl(path.name) for path in files):
        raise InvalidRequestError(f"There is no HDL in {', '.join(arguments)}.")
    files = _with_those_they_name(files, [*includes, *folders, Path.cwd()])

    root = Path(os.path.commonpath([*folders, *includes, *(path.parent for path in files)]))
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in files:
            # One folder holds them all, which the service takes off.
            zipped.write(path, Path("upload", path.relative_to(root)))
    return Gathered(
        root,
        "upload.zip",
        packed.getvalue(),
        str(manifests[0].relative_to(root)) if manifests else None,
        [str(folder.relative_to(root)) for folder in includes],
        [str(path.relative_to(root)) for path in named if folders and kinds.is_hdl(path.name)],
    )


def _sources_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            f for f in folders if not kinds.is_hidden(f) and f not in _NEVER_SOURCES
        )
        for path in (Path(parent, name) for name in sorted(names) if not kinds.is_hidden(name)):
            if path.is_file() and (kinds.is_hdl(path.name) or _goes_with_hdl(path)):
                yield path


def _goes_with_hdl(path: Path) -> bool:
    if path.stat().st_size > MAX_FILE_MB * MB:
        return False
    if kinds.ends(path.name, ".json"):
        return kinds.is_vector_file(path.name, path.read_bytes())
    return kinds.ends(path.name, *kinds.MEMORIES, *kinds.PROJECTS)


def _with_those_they_name(files: list[Path], folders: list[Path]) -> list[Path]:
    """As includes and memory files do. A design cannot have just any file sent this way."""
    queue = list(dict.fromkeys(files))
    for source in queue:
        if len(queue) > MAX_FILES:
            raise InvalidRequestError(f"That is more than {MAX_FILES:,} files. Name fewer.")
        names = _FILE_NAME.findall(source.read_bytes()) if kinds.is_hdl(source.name) else []
        for name in map(os.fsdecode, dict.fromkeys(names)):
            places = (Path(os.path.normpath(folder / name)) for folder in (source.parent, *folders))
            path = next((place for place in places if os.path.isfile(place)), None)  # noqa: PTH113
            if path is None or path in queue or kinds.is_hidden(path.name):
                continue
            is_near = any(
                path.resolve().is_relative_to(f.resolve()) for f in (source.parent, *folders[:-1])
            )
            if is_near or kinds.is_hdl(name) or kinds.ends(name, *kinds.MEMORIES):
                queue.append(path)
    return queue
