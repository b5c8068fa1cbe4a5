"""What differs between two results."""

from collections.abc import Mapping

from pydantic import Field

from lutsweep.artifacts import ArtifactStore
from lutsweep.domain.base import Model
from lutsweep.domain.cores import spell
from lutsweep.domain.hierarchy import area_by_module
from lutsweep.domain.source_diff import SourceDiff, diff_sources
from lutsweep.domain.targets import Area
from lutsweep.services.anatomy import origins_of
from lutsweep.services.details import Measurement
from lutsweep.services.views import ResultView

_SETTINGS = (
    *("core", "revision", "algorithm", "operation", "target", "form", "strategy", "seeds"),
    "imported_from",
)


class Pair(Model):
    name: str
    before: str | None
    after: str | None


class ModulePair(Model):
    module: str
    before: Area | None
    after: Area | None


class ResultDiff(Model):
    before: ResultView
    after: ResultView
    settings: list[Pair]
    parameters: list[Pair]
    tools: list[Pair]
    modules: list[ModulePair] | None = Field(description="Null unless both recorded theirs.")
    sources: SourceDiff


def diff_results(store: ArtifactStore, before: Measurement, after: Measurement) -> ResultDiff:
    sides = (before, after)
    imported = any(side.provenance for side in sides)

    def read(digest: str) -> bytes | None:
        return None if imported and not store.holds(digest) else store.get(digest)

    return ResultDiff(
        before=before.row,
        after=after.row,
        settings=_pairs(*(_settings(side.row) for side in sides)),
        parameters=_pairs(*({n: spell(v) for n, v in side.row.params.items()} for side in sides)),
        tools=_pairs(*map(_tools, sides)),
        modules=_modules(store, before, after),
        sources=diff_sources(before.sources, after.sources, read),
    )


def _pairs(before: Mapping[str, str], after: Mapping[str, str]) -> list[Pair]:
    names = {**before, **after}
    return [Pair(name=name, before=before.get(name), after=after.get(name)) for name in names]


def _settings(row: ResultView) -> dict[str, str]:
    found = {name: str(value) for name in _SETTINGS if (value := getattr(row, name)) is not None}
    if row.strategy:
        found["strategy"] += f" v{row.strategy_version}"
    return found


def _tools(side: Measurement) -> dict[str, str]:
    tools = side.tools
    if route := next((job for job in side.jobs if job.stage == "route"), None):
        tools["router's options"] = " ".join(route.spec["arguments"])
    elif side.provenance and side.provenance.route_arguments:
        tools["router's options"] = " ".join(side.provenance.route_arguments)
    return tools


def _modules(store: ArtifactStore, *sides: Measurement) -> list[ModulePair] | None:
    old, new = (origins_of(store, side) for side in sides)
    if old is None or new is None:
        return None
    before, after = area_by_module(old.instances), area_by_module(new.instances)
    return [
        ModulePair(module=module, before=before.get(module), after=after.get(module))
        for module in before | after
    ]
