"""From a request to points and their first jobs. Whatever is wrong with it is refused here."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

from lutsweep import catalog
from lutsweep.db.graph import EARLY_STAGE_PRIORITY, NewJob
from lutsweep.domain.base import choose
from lutsweep.domain.cores import Core, Variant, Workload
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


@dataclass
class Plan:
    points: dict[str, Point] = field(default_factory=dict)
    jobs: list[NewJob] = field(default_factory=list)
    files: set[bytes] = field(default_factory=set)


class Planner:
    def __init__(
        self,
        request: SweepRequest,
        cores: Mapping[str, Core],
        tools: Mapping[Stage, ToolVersions],
    ) -> None:
        self._request = request
        self._cores = cores
        self._tools = tools
        self._plan = Plan()
        self._own_vectors: str | None = None
        if request.vectors:
            content = json.dumps({"vectors": request.vectors.vectors}).encode()
            self._plan.files.add(content)
            self._own_vectors = digest_bytes(content)

    def plan(self) -> Plan:
        variants, flows = self._variants(), self._flows()
        if (count := len(variants) * max(len(flows), 1)) > MAX_POINTS:
            raise InvalidRequestError(
                f"This sweep has {count:,} points, and the limit is {MAX_POINTS:,}. Split it."
            )
        for variant in variants:
            self._plan.files.update(variant.core.files.values())
            self._plan.points |= {point.key: point for point in self._points(variant, flows)}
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
                dict.fromkeys(w.algorithm for variant in variants for w in variant.workloads),
            )
        return kept

    def _workloads(self, variant: Variant) -> list[Workload]:
        vectors = self._request.vectors
        return [
            workload
            for workload in variant.workloads
            if vectors is None or workload.algorithm == vectors.algorithm.strip().lower()
        ]

    def _flows(self) -> list[tuple[Target, Strategy]]:
        request = self._request
        if request.kind == "verify" and request.targets:
            raise InvalidRequestError("A sweep that only verifies takes no targets.")
        if request.kind == "measure" and not request.targets:
            raise InvalidRequestError(
                f"Name at least one target. Valid choices: {', '.join(catalog.targets())}."
            )
        targets = [choose("target", name, catalog.targets()) for name in request.targets]
        strategies = [choose("strategy", name, catalog.strategies()) for name in request.strategies]
        return list(
            product({t.name: t for t in targets}.values(), {s.name: s for s in strategies}.values())
        )

    def _points(self, variant: Variant, flows: list[tuple[Target, Strategy]]) -> Iterator[Point]:
        core = variant.core
        design = Design(
            sources=[File(path=path, digest=core.digests[path]) for path in core.manifest.sources],
            top=core.manifest.top,
            clock=core.manifest.clock,
            parameters=variant.hdl_parameters,
        )
        verified = {
            "core": core.name,
            "revision": core.revision,
            "params": variant.params,
            "variant": variant.label,
            "variant_rank": variant.rank,
            "simulations": [self._simulation(variant, design, w) for w in self._workloads(variant)],
        }
        if not flows:
            yield Point.model_validate(verified)
        for target, strategy in flows:
            synthesis = SynthesiseSpec(
                tools=self._tools["synthesise"],
                design=design,
                family=catalog.families()[target.family],
                mapping=strategy.mapping,
            )
            yield Point.model_validate(
                verified
                | {
                    "target": target.name,
                    "strategy": strategy.name,
                    "strategy_version": strategy.version,
                    "synthesis": self._queue(synthesis, variant),
                    "routing": self._routing(target, strategy),
                }
            )

    def _simulation(self, variant: Variant, design: Design, workload: Workload) -> Simulation:
        digests = variant.core.digests
        spec = SimulateSpec(
            tools=self._tools["simulate"],
            design=design,
            bench=[File(path=p, digest=d) for p, d in digests.items() if p.endswith(".py")],
            driver=variant.core.manifest.bench.driver,
            algorithm=workload.algorithm,
            vectors=self._own_vectors or digests[catalog.vectors_path(workload.algorithm)],
        )
        return Simulation(
            algorithm=workload.algorithm,
            block_bits=workload.block_bits,
            job=self._queue(spec, variant),
        )

    def _routing(self, target: Target, strategy: Strategy) -> Routing | None:
        router = catalog.families()[target.family].router
        if not (router and target.route_arguments and target.capacity):
            return None
        return Routing(
            router=router,
            arguments=[*target.route_arguments, *strategy.route_arguments],
            seeds=self._request.seeds,
            capacity=target.capacity,
            tools=self._tools["route"],
        )

    def _queue(self, spec: SimulateSpec | SynthesiseSpec, variant: Variant) -> str:
        self._plan.jobs.append(NewJob(spec, EARLY_STAGE_PRIORITY + variant.size))
        return spec.key
