"""The differences between two sets of source files, line by line."""

from collections.abc import Callable, Mapping
from difflib import SequenceMatcher
from typing import Literal

from pydantic import Field

from lutsweep.domain.base import Model

CONTEXT_LINES = 3
MAX_FILE_LINES = 10_000  # comparing can take time with the square of the length
MAX_DIFF_LINES = 5000

Digests = Mapping[str, str]


class DiffLine(Model):
    before: int | None = Field(description="Its number in the first file. Null if it was added.")
    after: int | None
    text: str


class FileDiff(Model):
    path: str
    change: Literal["added", "removed", "changed"]
    hunks: list[list[DiffLine]] | None = Field(
        description="Null if it is too long to show, or known only by its hash. "
        "Empty if only line endings differ."
    )


class SourceDiff(Model):
    files: list[FileDiff]
    unchanged: int


def diff_sources(
    before: Digests, after: Digests, read: Callable[[str], bytes | None]
) -> SourceDiff:
    """Takes each side as digests by path, and a way to read a digest's content, if it is here."""
    paths = sorted(
        {*before, *after}, key=lambda path: (not (path in before and path in after), path)
    )
    files, room = [], MAX_DIFF_LINES
    for path in paths:
        if before.get(path) == after.get(path):
            continue
        hunks = None
        if room > 0:
            old, new = (read(side[path]) if path in side else b"" for side in (before, after))
            if old is not None and new is not None:
                hunks = _hunks(old.splitlines(), new.splitlines())
            room -= sum(map(len, hunks or []))
        files.append(
            FileDiff(
                path=path,
                change="added" if path not in before else "changed" if path in after else "removed",
                hunks=hunks if room >= 0 else None,
            )
        )
    return SourceDiff(files=files, unchanged=len(paths) - len(files))


def _hunks(old: list[bytes], new: list[bytes]) -> list[list[DiffLine]] | None:
    if max(len(old), len(new)) > MAX_FILE_LINES:
        return None

    def line(before: int | None, after: int | None, text: bytes) -> DiffLine:
        return DiffLine(before=before, after=after, text=text.decode(errors="replace"))

    hunks = []
    for group in SequenceMatcher(a=old, b=new).get_grouped_opcodes(CONTEXT_LINES):
        hunk = []
        for kind, i, i_end, j, j_end in group:
            if kind == "equal":
                hunk += [line(n + 1, n - i + j + 1, old[n]) for n in range(i, i_end)]
            else:
                hunk += [line(n + 1, None, old[n]) for n in range(i, i_end)]
                hunk += [line(None, n + 1, new[n]) for n in range(j, j_end)]
        hunks.append(hunk)
    return hunks
