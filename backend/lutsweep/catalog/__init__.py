"""The bundled cores, read from their folders."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from lutsweep.domain.cores import Core, Manifest
from lutsweep.errors import LutsweepError

MANIFEST = "core.toml"
BENCH_FOLDER = "common/bench"
VECTOR_DRIVER = "vector_driver"


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8-sig"))


def vectors_path(algorithm: str) -> str:
    return f"vectors/{algorithm}.json"


def core_names(hdl: Path) -> list[str]:
    return sorted(path.parent.name for path in hdl.glob(f"*/{MANIFEST}"))


def load_cores(hdl: Path) -> dict[str, Core]:
    """Read afresh on every call, so that an edited core is never measured as its old self."""
    return {name: _load_core(hdl, hdl / name / MANIFEST) for name in core_names(hdl)}


def vector_bench(hdl: Path) -> dict[str, bytes]:
    """What puts known answers through an uploaded core."""
    paths = [*_bench_paths(hdl), f"common/uploads/{VECTOR_DRIVER}.py"]
    return {path: (hdl / path).read_bytes() for path in paths}


def _bench_paths(hdl: Path) -> list[str]:
    return sorted(str(path.relative_to(hdl)) for path in (hdl / BENCH_FOLDER).glob("*.py"))


def _load_core(hdl: Path, manifest_path: Path) -> Core:
    try:
        data = read_toml(manifest_path)
        for kind in ("parameters", "forms"):
            data[kind] = list(_with_shared(hdl, kind, data.get(kind, [])))
        manifest = Manifest.model_validate(data)
        paths = [
            *manifest.sources,
            *(path for form in manifest.forms for path in (*form.sources, *form.models)),
            *(manifest.bench.files if manifest.bench else ()),
            *_bench_paths(hdl),
            *(vectors_path(workload.algorithm) for workload in manifest.workloads),
        ]
        files = {path: (hdl / path).read_bytes() for path in paths}
    except (OSError, tomllib.TOMLDecodeError, ValidationError, LutsweepError) as error:
        raise LutsweepError(f"Cannot load {manifest_path}: {error}") from error
    return Core(manifest_path.parent.name, manifest, files)


def _with_shared(hdl: Path, kind: str, entries: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """An entry { from = FILE } stands for the entries of the same kind in that file.

    Its own `choices` follow theirs.
    """
    for entry in entries:
        if "from" not in entry:
            yield entry
            continue
        for shared in read_toml(hdl / entry["from"])[kind]:
            more = entry.get("choices")
            yield shared | {"choices": shared["choices"] + more} if more else shared
