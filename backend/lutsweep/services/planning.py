"""From a request to points and their first jobs. Whatever is wrong with it is refused here."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import TypeVar

from lutsweep import catalog
from lutsweep.catalog.libraries import load_targets
from lutsweep.catalog.targets import strategies as known_strategies
from lutsweep.context import Context
from lutsweep.db.graph import EARLY_STAGE_PRIORITY, NewJob
from lutsweep.domain.base import choose
from lutsweep.domain.cores import Variant, Workload
from lutsweep.domain.digest import digest_bytes
from lutsweep.domain.jobs import (
    Design,
    File,
    SimulateSpec,
    Stage,
    SynthesiseSpec,
    ToolVersions,
)
from lutsweep.domain.points import Point, Routing, Simulation
from lutsweep.domain.requests import MAX_POINTS, SweepRequest
from lutsweep.domain.strategies import Strategy
from lutsweep.domain.targets import Target
from lutsweep.errors import InvalidRequestError, UnknownChoiceError
from lutsweep.settings import Settings

Named = TypeVar("Named", Target, Strategy)


@dataclass
class Plan:
    points: dict[str, Point] = field(default_factory=dict)
    jobs: list[NewJob] = field(default_factory=list)
    files: set[bytes] = field(default_factory=set)


def plan(context: Context, request: SweepRequest) -> Plan:
    return Planner(request, context.settings, context.toolchain.versions).plan()


class Planner:
    def __init__(
        self,
        request: SweepRequest,
        settings: Settings,
        tools: Mapping[Stage, ToolVersions],
    ) -> None:
        self._request = request
        self._cores = catalog.load_cores(settings.hdl)
        self._known = load_targets(settings.cell_libraries)
        self._tools = tools
        self._plan = Plan()
        self._own_vectors: str | None = None
        if request.vectors:
            content = json.dumps({"vectors": request.vectors.vectors}).encode()
            self._plan.files.add(content)
            self._own_vectors = digest_bytes(content)

    def plan(self) -> Plan:
        request, variants, targets = self._request, self._variants(), self._targets()
        strategies = _distinct("strategy", request.strategies, known_strategies())
        if (count := len(variants) * len(targets) * len(strategies)) > MAX_POINTS:
            raise InvalidRequestError(
                f"This sweep has {count:,} points, and the limit is {MAX_POINTS:,}. Split it."
            )
        # Devices of one family differ only in their routes.
        siblings = [list(group) for _, group in groupby(targets, key=lambda target: target.family)]
        for variant in variants:
            self._plan.files.update(variant.core.files.values())
            points = [] if targets else [self._verified(variant, None)]
            for devices in siblings:
                verified = self._verified(variant, devices[0].family.name)
                if request.kind == "verify":
                    points.append(verified)
                    continue
                for strategy in strategies:
                    points += self._measured(variant, verified, devices, strategy)
            self._plan.points |= {point.key: point for point in points}
        return self._plan

    def _variants(self) -> list[Variant]:
        variants = {
            (variant.core.name, variant.rank): variant
            for selection in self._request.cores
            for variant in choose("core", selection.core, self._cores).variants(
                {name: v if isinstance(v, list) else [v] for name, v in selection.params.items()},
                preset=selection.preset,
                all_values=self._request.kind == "verify",
            )
        }.values()
        kept = [variant for variant in variants if self._workloads(variant)]
        if not kept and self._request.vectors:
            raise UnknownChoiceError(
                "algorithm for these variants",
                self._request.vectors.algorithm,
                dict.fromkeys(w.algorithm for variant in variants for w in self._runnable(variant)),
            )
        return kept

    def _workloads(self, variant: Variant) -> list[Workload]:
        vectors = self._request.vectors
        return [
            workload
            for workload in self._runnable(variant)
            if vectors is None or workload.algorithm == vectors.name
        ]

    def _runnable(self, variant: Variant) -> list[Workload]:
        return [w for w in variant.workloads if w.block_bits or self._request.kind == "verify"]

    def _targets(self) -> list[Target]:
        if self._request.kind == "measure" and not self._request.targets:
            raise InvalidRequestError(
                f"Name at least one target. Valid choices: {', '.join(self._known.by_name)}."
            )
        return _distinct("target", self._request.targets, self._known.by_name)

    def _verified(self, variant: Variant, family: str | None) -> Point:
        if family:
            variant.check_buildable(family)
        form = variant.core.manifest.form(family)
        design = _design(variant, [*form.models, *form.sources] if form else [])
        return Point(
            core=variant.core.name,
            revision=variant.core.revision,
            params=variant.params,
            variant=variant.label,
            variant_rank=variant.rank,
            form=form.name if form else None,
            own_vectors=self._own_vectors is not None,
            simulations=[self._simulation(variant, design, w) for w in self._workloads(variant)],
        )

    def _measured(
        self, variant: Variant, verified: Point, devices: list[Target], strategy: Strategy
    ) -> list[Point]:
        family = devices[0].family
        form = variant.core.manifest.form(family.name)
        if family.library:
            self._plan.files.add(self._known.files[family.library.digest])
        synthesis = SynthesiseSpec(
            tools=self._tools["synthesise"],
            design=_design(variant, form.sources if form else []),
            family=family,
            mapping=strategy.mapping,
        )
        shared = {name: getattr(verified, name) for name in verified.model_fields_set} | {
            "strategy": strategy.name,
            "strategy_version": strategy.version,
            "synthesis": self._queue(synthesis, variant),
            "standard_cells": family.library is not None,
        }
        return [Point(**shared, target=d.name, routing=self._routing(d, strategy)) for d in devices]

    def _simulation(self, variant: Variant, design: Design, workload: Workload) -> Simulation:
        digests = variant.core.digests
        spec = SimulateSpec(
            tools=self._tools["simulate"],
            design=design,
            bench=[File(path=p, digest=d) for p, d in digests.items() if p.endswith(".py")],
            driver=variant.core.manifest.bench.driver,
            algorithm=workload.algorithm,
            operation=workload.operation,
            vectors=self._own_vectors or digests[catalog.vectors_path(workload.algorithm)],
        )
        return Simulation(
            **workload.model_dump(exclude={"when", "check"}), job=self._queue(spec, variant)
        )

    def _routing(self, target: Target, strategy: Strategy) -> Routing | None:
        router = target.family.router
        if not (router and target.route_arguments and target.capacity):
            return None
        return Routing(
            router=router,
            arguments=target.route_arguments,
            placements=strategy.placements,
            seeds=self._request.seeds,
            capacity=target.capacity,
            tools=self._tools["route"],
        )

    def _queue(self, spec: SimulateSpec | SynthesiseSpec, variant: Variant) -> str:
        self._plan.jobs.append(NewJob(spec, EARLY_STAGE_PRIORITY + variant.size))
        return spec.key


def _distinct(what: str, names: list[str], choices: Mapping[str, Named]) -> list[Named]:
    chosen = [choose(what, name, choices) for name in names]
    return list({choice.name: choice for choice in chosen}.values())


def _design(variant: Variant, form_paths: list[str]) -> Design:
    core = variant.core
    return Design(
        sources=[File(path=p, digest=core.digests[p]) for p in form_paths + core.manifest.sources],
        top=core.manifest.top,
        clock=core.manifest.clock,
        parameters=variant.hdl_parameters,
    )
