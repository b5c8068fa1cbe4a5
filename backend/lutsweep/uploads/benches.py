"""From an upload's benches and vector files to its workloads."""

import json

from lutsweep.domain.cores import Workload, named, resolved
from lutsweep.domain.requests import listed
from lutsweep.domain.uploads import (
    STANDARD_PORTS,
    BenchCheck,
    Check,
    EntityProbe,
    VectorCheck,
    lacks_interface,
)
from lutsweep.domain.vectors import VectorFile
from lutsweep.errors import InvalidRequestError
from lutsweep.uploads import kinds
from lutsweep.uploads.project import BenchEntry, Project, validated
from lutsweep.uploads.receiving import Files
from lutsweep.uploads.selection import Selected
from lutsweep.uploads.tree import Tree
from lutsweep.uploads.trial import Elaborated


def standard_width(design: Elaborated) -> int | None:
    """Of out_data, if the ports are those of the standard interface."""
    directions = {name: port["direction"] for name, port in design.ports.items()}
    has_all = STANDARD_PORTS.items() <= directions.items()
    return len(design.ports["out_data"]["bits"]) if has_all else None


def found_in(files: Files) -> list[BenchEntry]:
    return [BenchEntry(vectors=p) for p in sorted(files) if kinds.is_vector_file(p, files[p])]


def workload(
    entry: BenchEntry, tree: Tree, project: Project, core: Selected, design: Elaborated
) -> Workload:
    stated, out_bits = entry.block_bits, standard_width(design)
    if isinstance(stated, str):
        stated = named(design.parameters, stated, core.top).name
    check: Check
    if entry.vectors:
        if not out_bits:
            raise lacks_interface(core.top)
        algorithm = _vector_file(entry.vectors, tree.files).name
        check = VectorCheck(
            file=entry.vectors,
            ports=entry.ports,
            stated_bits=stated,
            implied_bits=None if stated else out_bits,
        )
    else:
        assert stated
        algorithm, check = core.top, _own_bench(entry, stated, tree, project, core, design)
    return Workload(
        algorithm=(entry.algorithm or algorithm or core.top).strip().lower(),
        block_bits=out_bits if entry.vectors else None,
        when=resolved(design.parameters, listed(entry.when), core.top),
        check=check,
    )


def _own_bench(
    entry: BenchEntry,
    bits: int | str,
    tree: Tree,
    project: Project,
    core: Selected,
    design: Elaborated,
) -> BenchCheck:
    in_vhdl = design.dialect.reader == "ghdl"
    if not all(
        kinds.ends(path, *(kinds.VHDL if in_vhdl else kinds.VERILOG)) for path in entry.sources
    ):
        raise InvalidRequestError("A self-checking bench must be in the language of its core.")
    index = tree.index(entry.sources, project)
    bench = index.select(index.top(entry.top, bench=True), whole_pool=True)
    fields = entry.model_dump(include={"start", "done", "pass_text", "fail_text"})
    fields |= {name: getattr(bench, name) for name in ("top", "sources", "others", "include_dirs")}
    if in_vhdl:
        path, entity = tree.index(core.sources, project).declaration(core.top)
        if entity.end is None or design.dialect.vhdl_standard != "08":
            raise InvalidRequestError(
                f"To count cycles in a VHDL bench, {core.top} must be valid VHDL-2008, and its "
                "entity must end after its ports."
            )
        fields["probe"] = EntityProbe(
            path=path,
            offset=entity.end,
            generics={p.name: p.type.kind for p in design.parameters if p.type},
            bench_generics=[g.name.lower() for g in index.declaration(bench.top)[1].generics],
        )
    return validated(BenchCheck, fields | {"stated_bits": bits}, "The bench")


def _vector_file(path: str, files: Files) -> VectorFile:
    try:
        return validated(VectorFile, json.loads(files[path]), path)
    except (ValueError, RecursionError) as error:
        raise InvalidRequestError(f"{path} is not valid JSON: {error}") from None
