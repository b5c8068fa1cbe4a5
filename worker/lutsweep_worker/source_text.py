"""What has to be read off the Verilog itself, because a flat netlist no longer says it."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from lutsweep.domain.origins import SourceLine
from lutsweep.reading.layout import as_uploaded
from lutsweep.reading.vhdl import CONVERTED

_POSITION = re.compile(r"([^|]+):([1-9]\d*)\.[^|]*")
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.S)
_INPUTS = re.compile(r"\binput\b(.*?)(?=\b(?:input|output|inout)\b|;|\Z)", re.S)
_VHDL_POSITION = re.compile(r"\s*/\* (\S+):(\d+):\d+ +\*/")


class Position(NamedTuple):
    path: str
    line: int


class SourceText:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self.position = cache(self._position)
        self.inputs = cache(self._inputs)
        self._code = cache(self._without_comments)
        self._ends = cache(self._module_ends)
        self._vhdl = {
            number: SourceLine(path=as_uploaded(found[1]), line=int(found[2]))
            for number, line in enumerate(self._text(CONVERTED).split("\n"), start=1)
            if (found := _VHDL_POSITION.match(line))
        }
        self._vhdl_lines = list(self._vhdl)

    def holds(self, module: Position, inner: Position) -> bool:
        return module.path == inner.path and module.line <= inner.line <= self._end(module)

    def as_written(self, at: Position) -> SourceLine | None:
        """GHDL says in comments which line of the VHDL each statement came from."""
        if at.path != CONVERTED:
            return SourceLine(path=as_uploaded(at.path), line=at.line)
        following = bisect_left(self._vhdl_lines, at.line)
        near = self._vhdl_lines[max(following - 1, 0) : following + 1]
        # A declaration has no comment before it, and takes its module's first.
        own = [line for line in near if self._end(Position(at.path, line)) == self._end(at)]
        return self._vhdl[own[0]] if own else None

    def _position(self, src: str) -> Position | None:
        """Of a `src` attribute, which also names lines of Yosys's own libraries."""
        found = (Position(path, int(line)) for path, line in _POSITION.findall(src))
        return next((at for at in found if at.path in self._files), None)

    def _inputs(self, module: Position) -> set[str]:
        """The words of its input declarations, among which are the names of its input ports."""
        text = "\n".join(self._code(module.path)[module.line - 1 : self._end(module)])
        return set(re.findall(r"\w+", " ".join(_INPUTS.findall(text))))

    def _end(self, at: Position) -> int:
        ends = self._ends(at.path)
        return ends[min(bisect_left(ends, at.line), len(ends) - 1)]

    def _module_ends(self, path: str) -> list[int]:
        lines = self._code(path)
        return [n for n, line in enumerate(lines, start=1) if "endmodule" in line] + [len(lines)]

    def _without_comments(self, path: str) -> list[str]:
        return _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), self._text(path)).split("\n")

    def _text(self, path: str) -> str:
        return self._files.get(path, b"").decode(errors="replace")
