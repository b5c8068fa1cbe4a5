"""From an upload's benches and vector files to its workloads."""

import json

from lutsweep.domain.cores import Workload, named, resolved
from lutsweep.domain.requests import listed
from lutsweep.domain.uploads import STANDARD_PORTS, BenchCheck, Check, VectorCheck, lacks_interface
from lutsweep.domain.vectors import VectorFile
from lutsweep.errors import InvalidRequestError
from lutsweep.uploads import kinds
from lutsweep.uploads.project import BenchEntry, Project, validated
from lutsweep.uploads.receiving import Files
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
    entry: BenchEntry, tree: Tree, project: Project, top: str, design: Elaborated
) -> Workload:
    stated, out_bits = entry.block_bits, standard_width(design)
    if isinstance(stated, str):
        stated = named(design.parameters, stated, top).name
    check: Check
    if entry.vectors:
        if not out_bits:
            raise lacks_interface(top)
        algorithm = _vector_file(entry.vectors, tree.files).name
        check = VectorCheck(
            file=entry.vectors,
            ports=entry.ports,
            stated_bits=stated,
            implied_bits=None if stated else out_bits,
        )
    else:
        assert stated
        if design.dialect.reader == "ghdl" or not all(
            kinds.ends(p, *kinds.VERILOG) for p in entry.sources
        ):
            raise InvalidRequestError(
                "A self-checking bench and its core must be Verilog or SystemVerilog. "
                "A core in any language can have the standard interface and a vector file."
            )
        index = tree.index(entry.sources, project)
        selected = index.select(index.top(entry.top, bench=True), whole_pool=True)
        algorithm = top
        check = validated(
            BenchCheck,
            entry.model_dump(include={"start", "done", "pass_text", "fail_text"})
            | {
                name: getattr(selected, name)
                for name in ("top", "sources", "others", "include_dirs")
            }
            | {"stated_bits": stated},
            "The bench",
        )
    return Workload(
        algorithm=(entry.algorithm or algorithm).strip().lower(),
        block_bits=out_bits if entry.vectors else None,
        when=resolved(design.parameters, listed(entry.when), top),
        check=check,
    )


def _vector_file(path: str, files: Files) -> VectorFile:
    try:
        return validated(VectorFile, json.loads(files[path]), path)
    except (ValueError, RecursionError) as error:
        raise InvalidRequestError(f"{path} is not valid JSON: {error}") from None
