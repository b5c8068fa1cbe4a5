"""An upload's files in a confined folder, and which of them make up a design."""

import json
import posixpath
import re
from pathlib import Path

from pydantic import TypeAdapter

from lutsweep.confinement.tool_folder import ToolFolder
from lutsweep.domain.uploads import Dialect
from lutsweep.errors import InvalidRequestError
from lutsweep.reading import verilog
from lutsweep.reading.layout import lay_out, placed
from lutsweep.reading.messages import succeeded
from lutsweep.reading.subject import Subject
from lutsweep.toolchain import Toolchain
from lutsweep.uploads import kinds, outline
from lutsweep.uploads.outline import Outline
from lutsweep.uploads.project import Project
from lutsweep.uploads.receiving import Files
from lutsweep.uploads.selection import Index, Selected, looks_like_bench, memories, sole_top


class Tree:
    def __init__(self, files: Files, folder: ToolFolder, toolchain: Toolchain) -> None:
        self.files, self.folder, self.toolchain = files, folder, toolchain
        self._hdl = [path for path in sorted(files) if kinds.is_hdl(path)]
        self._outlines: dict[str, Outline] | None = None

    def outlines(self) -> dict[str, Outline]:
        if not self.toolchain.confines:
            raise InvalidRequestError(
                "VHDL and self-checking benches need tools that only bubblewrap can confine, and "
                f"on this service it failed: {self.toolchain.bubblewrap_failure}"
            )
        if self._outlines is None:
            script, paths, answer = "lutsweep_outline.py", "lutsweep_in.json", "lutsweep_out.json"
            for path in self._hdl:
                self.folder.write(placed(path), self.files[path])
            self.folder.write(script, Path(outline.__file__).read_bytes())
            self.folder.write(paths, json.dumps(list(map(placed, self._hdl))))
            succeeded(self.folder.attempt("python", "-I", "-S", script, paths, answer))
            found = TypeAdapter(list[Outline]).validate_json(self.folder.read(answer))
            self._outlines = dict(zip(self._hdl, found, strict=True))
        return self._outlines

    def index(self, pool: list[str], project: Project) -> Index:
        return Index(self.files, self.outlines(), pool, project.include_dirs)

    def select(self, project: Project, preferred: list[str]) -> Selected:
        """Finds the design, and lays its files out."""
        in_benches = {path for bench in project.bench for path in bench.sources}
        pool = [
            path
            for path in project.sources or self._hdl
            if kinds.ends(path, *kinds.VERILOG, *kinds.VHDL) and path not in in_benches
        ]
        if not pool:
            raise InvalidRequestError(
                "The upload has no HDL: no file ends in .v, .sv, .vhd or .vhdl."
            )
        for path in (path for path in pool if b"\0" in self.files[path]):
            raise InvalidRequestError(
                f"{path} is not plain text. If it is UTF-16, save it as UTF-8."
            )
        if not (self.toolchain.confines or any(kinds.ends(path, *kinds.VHDL) for path in pool)):
            return self._select_all(pool, project)
        outlines = self.outlines()
        settled = {unit.name for path in pool if path in preferred for unit in outlines[path].units}
        pool = [
            p
            for p in pool
            if p in preferred or settled.isdisjoint(u.name for u in outlines[p].units)
        ]
        index = self.index(pool, project)
        selected = index.select(index.top(project.top), whole_pool=bool(project.sources))
        self._lay_out([*selected.sources, *selected.others])
        return selected

    def _select_all(self, pool: list[str], project: Project) -> Selected:
        """With only WebAssembly Yosys, all but the benches is read, and slang finds the top."""
        if not project.sources:
            pool = [path for path in pool if not looks_like_bench(path)] or pool
        others = [path for path in self._hdl if path not in pool] + memories(self.files)
        self._lay_out([*pool, *others])
        headers = [path for path in others if kinds.ends(path, *kinds.HEADERS)]
        folders = [*project.include_dirs, *(posixpath.dirname(path) or "." for path in headers)]
        dialect = Dialect(
            reader="slang", include_dirs=list(dict.fromkeys(folders)), defines=project.defines
        )
        top = project.top
        if top is None:
            read = verilog.slang(self.folder, Subject(list(map(placed, pool)), "", dialect, {}))
            finished = verilog.run_yosys(self.folder, "tops", [f"{read} --ast-compilation-only"])
            tops = re.search(
                r"^Top level design units:\n((?: +\w+\n)+)", finished.output, re.M | re.A
            )
            if not tops:
                succeeded(finished)
            top = sole_top(tops[1].split() if tops else [])
        return Selected(top, pool, pool, others, dialect.include_dirs)

    def _lay_out(self, paths: list[str]) -> None:
        lay_out(self.folder, {placed(path): self.files[path] for path in paths})
