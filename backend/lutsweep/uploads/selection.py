"""Finds the top module among an upload's files, and the files that it needs, in order."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from lutsweep.errors import InvalidRequestError, UnknownChoiceError
from lutsweep.uploads import kinds
from lutsweep.uploads.outline import Outline, Unit
from lutsweep.uploads.receiving import Files

MAX_LISTED = 40
_BENCH_NAME = re.compile(r"tb(_.*)?|.*_tb|.*testbench.*", re.I)
_BENCH_FOLDER = re.compile(r"(^|/)(tb|dv|sim\w*|test\w*|bench|formal)/", re.I)


class AmbiguousTopError(UnknownChoiceError):
    code = "ambiguous_top"

    def __init__(self, choices: Iterable[str]) -> None:
        self.choices = list(choices)
        InvalidRequestError.__init__(
            self, f"Say which module is the top (--top): {', '.join(self.choices[:MAX_LISTED])}."
        )


def sole_top(candidates: Sequence[str]) -> str:
    if not candidates:
        raise InvalidRequestError("The files declare no module or entity that could be the top.")
    if len(candidates) > 1:
        raise AmbiguousTopError(candidates)
    return candidates[0]


@dataclass(frozen=True)
class Selected:
    top: str
    sources: list[str]
    heading: list[str]
    """Those of the sources that it takes to read the top module's parameters."""
    others: list[str]
    include_dirs: list[str]


def looks_like_bench(path: str) -> bool:
    return bool(_BENCH_FOLDER.search(path) or _BENCH_NAME.fullmatch(PurePosixPath(path).stem))


def memories(files: Files) -> list[str]:
    """Kept whether or not a source names them, since a sweep may."""
    return [path for path in files if kinds.ends(path, *kinds.MEMORIES)]


class Index:
    """`pool` has the files that may be sources. Any file may be included."""

    def __init__(
        self,
        files: Files,
        outlines: Mapping[str, Outline],
        pool: Sequence[str],
        include_dirs: Sequence[str],
    ) -> None:
        self._files, self._outlines, self._pool = files, outlines, pool
        self._include_dirs = include_dirs
        self._includes: dict[str, dict[str, str]] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(files):
            self._by_name[posixpath.basename(path)].append(path)
        self._declared: dict[str, list[tuple[str, Unit]]] = defaultdict(list)
        self._defined: dict[str, list[str]] = defaultdict(list)
        for path in dict.fromkeys([*pool, *(p for p in outlines if kinds.ends(p, *kinds.HEADERS))]):
            for unit in outlines[path].units:
                self._declared[unit.name].append((path, unit))
            for macro in outlines[path].defines:
                self._defined[macro].append(path)

    def top(self, wanted: str | None, *, bench: bool = False) -> str:
        units = [unit for found in self._declared.values() for _, unit in found]
        modules = {unit.name: unit for unit in units if unit.kind == "module"}
        if wanted:
            for name in (wanted, wanted.lower()):
                if name in modules:
                    return name
            raise UnknownChoiceError("top module", wanted, sorted(modules))
        designs = {n for n, u in modules.items() if u.has_ports and not _BENCH_NAME.fullmatch(n)}
        eligible = modules.keys() - designs if bench else designs
        used = {n for u in units if u.name in eligible for n in u.instances if n != u.name}
        return sole_top(sorted(eligible - used))

    def unit(self, name: str, near: str = "") -> tuple[str, Unit] | None:
        found = [(path, unit) for path, unit in self._declared.get(name, ()) if unit.kind != "body"]
        paths = list(dict.fromkeys(path for path, _ in found))
        if near not in paths and len({self._files[path] for path in paths}) > 1:
            raise InvalidRequestError(
                f"{name} is declared in {len(paths)} files: {', '.join(paths[:MAX_LISTED])}. Name "
                f"the one that you mean after its folder, or list the sources in {kinds.MANIFEST}."
            )
        return next((pair for pair in found if pair[0] == near), found[0] if found else None)

    def declaration(self, top: str) -> tuple[str, Unit]:
        found = self.unit(top)
        assert found
        return found

    def select(self, top: str, *, whole_pool: bool) -> Selected:
        """With `whole_pool`, the pool is only put in order, and none of it is left out."""
        declared = self.declaration(top)
        needed = [*self._pool, declared[0]] if whole_pool else self._hierarchy(*declared)
        if not (whole_pool or kinds.ends(declared[0], *kinds.VHDL)):
            needed = [*self._loose_files(needed), *needed]
        ordered = self._with_prerequisites(needed)
        included = {p: folder for source in ordered for p, folder in self._included(source).items()}
        sources = [path for path in ordered if path not in included]

        plain = [p for p in sources if all(u.kind != "module" for u in self._outlines[p].units)]
        heading = self._with_prerequisites([*plain, declared[0]])
        strings = [s for path in [*sources, *included] for s in self._outline(path).strings]
        named = [path for s in strings for path in self._by_name.get(posixpath.basename(s), ())]
        data = [p for p in [*named, *memories(self._files)] if not kinds.is_hdl(p)]
        return Selected(
            top=top,
            sources=sources,
            heading=sources if declared[0] in included else [p for p in sources if p in heading],
            others=sorted({*included, *data}),
            include_dirs=list(dict.fromkeys([*self._include_dirs, *included.values()])),
        )

    def _outline(self, path: str) -> Outline:
        return self._outlines.get(path) or Outline()

    def _with_included(self, path: str) -> list[Outline]:
        return [self._outline(other) for other in (path, *self._included(path))]

    def _hierarchy(self, path: str, top: Unit) -> list[str]:
        """In an order that the files' names have no part in."""
        queue, seen = [(path, top)], {top.name}
        for path, unit in queue:
            if unit.kind != "body":
                queue += [pair for pair in self._declared[unit.name] if pair[1].kind == "body"]
            around = self._with_included(path)
            packages = [n for outline in around for n in outline.packages if self._is_package(n)]
            for name in (*unit.instances, *(n for o in around for n in o.instances), *packages):
                if name not in seen and (found := self.unit(name, near=path)):
                    seen.add(name)
                    queue.append(found)
        return [path for path, _ in queue]

    def _is_package(self, name: str) -> bool:
        return any(unit.kind in ("package", "context") for _, unit in self._declared.get(name, ()))

    def _loose_files(self, needed: Sequence[str]) -> list[str]:
        """Macros and types outside any module, which nothing includes.

        They count if they lie beside the design, or set a switch of it and are no part of a bench.
        """
        folders = set(map(posixpath.dirname, needed))
        switches = {s for path in needed for o in self._with_included(path) for s in o.switches}
        names = {posixpath.basename(n) for o in self._outlines.values() for n in o.includes}
        return [
            path
            for path in self._pool
            if not (self._outlines[path].units or posixpath.basename(path) in names)
            and kinds.ends(path, *kinds.VERILOG)
            and (
                posixpath.dirname(path) in folders
                or (
                    switches.intersection(self._outlines[path].defines)
                    and not looks_like_bench(path)
                )
            )
        ]

    def _with_prerequisites(self, paths: Sequence[str]) -> list[str]:
        """Each file comes after those whose packages and macros it uses."""
        ordered: list[str] = []
        chosen, entered = set(paths), set()
        stack = [(path, False) for path in reversed(paths)]
        while stack:
            path, leaving = stack.pop()
            if leaving:
                ordered.append(path)
            elif path not in entered:
                entered.add(path)
                before = list(self._prerequisites(path, chosen))
                stack += [(path, True), *((other, False) for other in reversed(before))]
        return ordered

    def _prerequisites(self, path: str, chosen: set[str]) -> Iterator[str]:
        around = self._with_included(path)
        for name in (name for outline in around for name in outline.packages):
            if self._is_package(name) and (found := self.unit(name, near=path)):
                yield found[0]
        own = {macro for outline in around for macro in outline.defines}
        for macro in (m for outline in around for m in outline.macros if m not in own):
            definers = self._defined.get(macro, [])
            if already := [other for other in definers if other in chosen]:
                yield already[0]
            elif len(definers) == 1 and not self._outlines[definers[0]].units:
                yield definers[0]

    def _included(self, path: str) -> dict[str, str]:
        """Directly or not, each with the folder that its name is relative to."""
        if path not in self._includes:
            found = self._includes[path] = {}
            queue = [path]
            for includer in queue:
                for name in self._outline(includer).includes:
                    if (place := self._locate(name, includer)) and place[0] not in found:
                        found[place[0]] = place[1]
                        queue.append(place[0])
        return self._includes[path]

    def _locate(self, name: str, includer: str) -> tuple[str, str] | None:
        """A file that is missing or in doubt is left for the tool to report, if it matters."""
        for folder in (posixpath.dirname(includer), *self._include_dirs, "."):
            if (path := posixpath.normpath(posixpath.join(folder, name))) in self._files:
                return path, folder or "."
        tail = "/" + posixpath.normpath(name)
        paths = [p for p in self._by_name.get(posixpath.basename(name), ()) if p.endswith(tail)]
        if len({self._files[path] for path in paths}) == 1:
            return paths[0], paths[0].removesuffix(tail)
        return None
