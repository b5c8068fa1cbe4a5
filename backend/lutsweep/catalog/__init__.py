"""The bundled cores, targets and strategies, read from their data files."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from lutsweep.domain.cores import Core, Manifest
from lutsweep.domain.strategies import Strategy
from lutsweep.domain.targets import Family, Target
from lutsweep.errors import LutsweepError

_DATA = Path(__file__).parent
MANIFEST = "core.toml"
BENCH_FOLDER = "common/bench"


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8-sig"))


def vectors_path(algorithm: str) -> str:
    return f"vectors/{algorithm}.json"


def core_names(hdl: Path) -> list[str]:
    return sorted(path.parent.name for path in hdl.glob(f"*/{MANIFEST}"))


def load_cores(hdl: Path) -> dict[str, Core]:
    """Read afresh on every call, so that an edited core is never measured as its old self."""
    return {name: _load_core(hdl, hdl / name / MANIFEST) for name in core_names(hdl)}


def _load_core(hdl: Path, manifest_path: Path) -> Core:
    try:
        data = read_toml(manifest_path)
        for kind in ("parameters", "forms"):
            data[kind] = list(_with_shared(hdl, kind, data.get(kind, [])))
        manifest = Manifest.model_validate(data)
        paths = [
            *manifest.sources,
            *(path for form in manifest.forms for path in (*form.sources, *form.models)),
            *manifest.bench.files,
            *sorted(str(path.relative_to(hdl)) for path in (hdl / BENCH_FOLDER).glob("*.py")),
            *(vectors_path(workload.algorithm) for workload in manifest.workloads),
        ]
        files = {path: (hdl / path).read_bytes() for path in paths}
    except (OSError, tomllib.TOMLDecodeError, ValidationError, LutsweepError) as error:
        raise LutsweepError(f"Cannot load {manifest_path}: {error}") from error
    return Core(manifest_path.parent.name, manifest, files)


def _with_shared(hdl: Path, kind: str, entries: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """An entry { from = FILE } stands for the entries of the same kind in that file."""
    for entry in entries:
        yield from read_toml(hdl / entry["from"])[kind] if "from" in entry else [entry]


@cache
def _target_data() -> dict[str, Any]:
    return read_toml(_DATA / "targets.toml")


@cache
def _families() -> Mapping[str, Family]:
    data = _target_data()

    def cells(libraries: list[str]) -> list[Any]:
        return [kind for library in libraries for kind in data["cells"][library]]

    return {
        name: Family(name=name, **entry | {"cells": cells(entry["cells"])})
        for name, entry in data["families"].items()
    }


@cache
def fpga_targets() -> Mapping[str, Target]:
    routed = [
        Target(
            name=f"{name}-{speed}",
            title=f"{device['title']}, speed {speed}",
            family=_families()[device["family"]],
            capacity=device["capacity"],
            route_arguments=[*device["route_arguments"], "--speed", str(speed)],
        )
        for name, device in _target_data()["devices"].items()
        for speed in device["speeds"]
    ]
    synthesised = [
        Target(name=family.name, title=family.title, family=family)
        for family in _families().values()
        if family.router is None
    ]
    return {target.name: target for target in routed + synthesised}


@cache
def strategies() -> Mapping[str, Strategy]:
    data = read_toml(_DATA / "strategies.toml")
    return {name: Strategy(name=name, **entry) for name, entry in data.items()}
