"""The bundled targets and strategies, read from their data files."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from lutsweep.catalog import read_toml
from lutsweep.domain.strategies import Strategy
from lutsweep.domain.targets import Family, Target

_DATA = Path(__file__).parent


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


def _device(name: str, device: dict[str, Any], speed: int | None) -> Target:
    family = device["family"]
    pins = device.get("clock_pins")
    return Target(
        name=f"{name}-{speed}" if speed else name,
        title=f"{device['title']}, speed {speed}" if speed else device["title"],
        family=_families()[family],
        capacity=device["capacity"],
        route_arguments=[word.format(speed=speed) for word in device["route_arguments"]],
        clock_pins=pins and _target_data()["constraints"][family] | {"pins": pins},
        spacers=(rows := device.get("spacers")) and _target_data()["spacers"][family] | rows,
    )


@cache
def fpga_targets() -> Mapping[str, Target]:
    routed = [
        _device(name, device, speed)
        for name, device in _target_data()["devices"].items()
        for speed in device.get("speeds", [None])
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

    def strategy(name: str, like: str = "", **own: Any) -> Strategy:
        base = data.get(like, {})
        mapping = base.get("mapping", {}) | own.get("mapping", {})
        return Strategy(name=name, **base | own | {"mapping": mapping})

    return {name: strategy(name, **entry) for name, entry in data.items()}
