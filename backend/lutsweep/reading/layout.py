"""An upload's files in a job's folder, under names that are fit for any script."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote

from lutsweep.confinement.tool_folder import ToolFolder
from lutsweep.errors import InvalidRequestError
from lutsweep.uploads.kinds import is_hdl

ROOT = "src"
MAX_NAME = 255
# Dots lead a name out of its folder, and three of them are a wildcard to slang.
_UNFIT = re.compile(r"[^A-Za-z0-9_./-]|(?<![^/])[.-]|\.(?=\.)")
# The tools' own files in the folder, which no link may stand in for.
_RESERVED = re.compile(r"lutsweep.*|.*\.(json|il|ys|vvp|py|xml|lib|abc)")


def placed(path: str) -> str:
    """Where a file or folder of an upload lies in a job's folder."""
    encoded = _UNFIT.sub(lambda c: "".join(f"%{byte:02X}" for byte in c[0].encode()), path)
    if any(len(name) > MAX_NAME for name in encoded.split("/")):
        raise InvalidRequestError(f"A name in the path {path!r} is too long.")
    return ROOT if path in ("", ".") else f"{ROOT}/{encoded}"


def as_uploaded(text: str) -> str:
    """A tool's message, with the files named as their author knows them."""
    return re.sub(rf"(?<![\w/]){ROOT}/([\w%./-]+)", lambda path: unquote(path[1]), text)


def lay_out(folder: ToolFolder, files: Mapping[str, bytes]) -> None:
    for place, content in files.items():
        folder.write(place, content)
    for name, target in links(files).items():
        link = folder.folder / name
        if not link.exists():
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(target)


def links(places: Collection[str]) -> dict[PurePosixPath, str]:
    """They give files their own names back, for the sources that include or read them.

    None lies under another link or a file, so each leads where its text says: into ROOT.
    """
    files = set(map(PurePosixPath, places))
    real = files | {folder for file in files for folder in file.parents[:-1]}
    found = {path.with_name(unquote(path.name)): path.name for path in sorted(real)}

    # A design names its memory files from whichever folder its author ran the tools in.
    tails = [(tail, place) for place in places if not is_hdl(place) for tail in _tails(place)]
    counts = Counter(tail for tail, _ in tails)
    for tail, place in tails:
        is_whole = f"{ROOT}/{tail}" == unquote(place)
        if (is_whole or counts[tail] == 1) and not _RESERVED.fullmatch(tail.parts[0]):
            found.setdefault(tail, "../" * (len(tail.parts) - 1) + place)

    found = {name: target for name, target in found.items() if name not in real}
    leaves = files | found.keys()
    return {name: target for name, target in found.items() if leaves.isdisjoint(name.parents)}


def _tails(path: str) -> list[PurePosixPath]:
    parts = PurePosixPath(unquote(path)).parts
    return [PurePosixPath(*parts[start:]) for start in range(1, len(parts))]
