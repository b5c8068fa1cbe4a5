"""From a request to points and their first jobs. Whatever is wrong with it is refused here."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import TypeVar

from lutsweep import catalog
from lutsweep.catalog.libraries import load_targets
from lutsweep.catalog.targets import strategies as known_strategies
from lutsweep.context import Context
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
from lutsweep.domain.requests import MAX_POINTS, CoreSelection, SweepRequest, listed
from lutsweep.domain.strategies import Strategy
from lutsweep.domain.targets import Target
from lutsweep.domain.uploads import BenchCheck, VectorCheck, lacks_interface
from lutsweep.errors import InvalidRequestError, UnknownChoiceError
from lutsweep.services import cores
from lutsweep.services.designs import design_of, files_of
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain
from lutsweep.uploads.kinds import MANIFEST

Named = TypeVar("Named", Target, Strategy)


@dataclass
class Plan:
    points: dict[str, Point] = field(default_factory=dict)
    jobs: list[NewJob] = field(default_factory=list)
    files: set[bytes] = field(default_factory=set)


def plan(context: Context, request: SweepRequest) -> Plan:
    newest = cores.available(context)

    def find(selection: CoreSelection) -> Core:
        return cores.at_revision(
            context, choose("core", selection.core, newest), selection.revision
        )

    return Planner(request, context.settings, context.toolchain.versions, find).plan()


class Planner:
    def __init__(
        self,
        request: SweepRequest,
        settings: Settings,
        tools: Mapping[Stage, ToolVersions],
        find: Callable[[CoreSelection], Core] | None = None,
    ) -> None:
        """Without `find`, it knows only the bundled cores."""
        self._request = request
        self._hdl = settings.hdl
        self._find = find or (
            lambda chosen: choose("core", chosen.core, catalog.load_cores(self._hdl))
        )
        self._toolchain = Toolchain.of(settings)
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
        usual = list(known_strategies()) if request.kind == "optimise" else ["auto"]
        strategies = _distinct("strategy", request.strategies or usual, known_strategies())
        if request.goal and not request.is_search:
            raise InvalidRequestError("Only the kinds optimise and explore take a goal.")
        if (count := len(variants) * len(targets) * len(strategies)) > MAX_POINTS:
            raise InvalidRequestError(
                f"This sweep has {count:,} points, and the limit is {MAX_POINTS:,}. Split it."
            )
        # Devices of one family differ only in their routes.
        siblings = [list(group) for _, group in groupby(targets, key=lambda target: target.family)]
        for variant in variants:
            if not variant.core.uploaded:  # an upload's files are stored already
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
            (variant.core.name, variant.core.revision, *variant.params.items()): variant
            for selection in self._request.cores
            for variant in self._find(selection).variants(
                listed(selection.params),
                exclude=map(listed, selection.exclude),
                preset=selection.preset,
                all_values=self._request.kind == "verify",
            )
        }.values()
        needs_bench = self._request.kind == "verify" or self._request.vectors
        kept = [
            v for v in variants if self._workloads(v) or not (needs_bench or v.core.manifest.bench)
        ]
        if not kept and self._request.vectors:
            raise UnknownChoiceError(
                "algorithm for these variants",
                self._request.vectors.algorithm,
                dict.fromkeys(w.algorithm for variant in variants for w in self._runnable(variant)),
            )
        if not kept:
            raise InvalidRequestError(
                "No bench runs these variants, so there is nothing to verify. Give known answers "
                f"(--vectors), or a bench in {MANIFEST}."
            )
        return kept

    def _workloads(self, variant: Variant) -> list[Workload]:
        vectors, manifest = self._request.vectors, variant.core.manifest
        if vectors is None:
            return self._runnable(variant)
        matching = [
            workload
            for workload in self._runnable(variant)
            if workload.algorithm == vectors.name and not isinstance(workload.check, BenchCheck)
        ]
        if manifest.upload is None or any(
            w.algorithm == vectors.name and isinstance(w.check, VectorCheck)
            for w in manifest.workloads
        ):
            return matching
        # An upload has no reference model, so known answers of any algorithm will do.
        if not (manifest.upload.out_bits and manifest.clock):
            raise lacks_interface(manifest.top)
        check = VectorCheck(file=None, implied_bits=manifest.upload.out_bits)
        return [Workload(algorithm=vectors.name, block_bits=manifest.upload.out_bits, check=check)]

    def _runnable(self, variant: Variant) -> list[Workload]:
        return [w for w in variant.workloads if w.block_bits or self._request.kind == "verify"]

    def _targets(self) -> list[Target]:
        if self._request.kind != "verify" and not self._request.targets:
            raise InvalidRequestError(
                f"Name at least one target. Valid choices: {', '.join(self._known.by_name)}."
            )
        return _distinct("target", self._request.targets, self._known.by_name)

    def _verified(self, variant: Variant, family: str | None) -> Point:
        if family:
            variant.check_buildable(family)
        form = variant.core.manifest.form(family)
        design = self._design(variant, [*form.models, *form.sources] if form else [])
        return Point(
            core=variant.core.name,
            revision=variant.core.revision,
            params=variant.params,
            variant=variant.label,
            variant_rank=variant.rank,
            form=form.name if form else None,
            own_vectors=self._own_vectors is not None and not variant.core.uploaded,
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
            design=self._design(variant, form.sources if form else []),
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

    def _design(self, variant: Variant, form_paths: list[str]) -> Design:
        return design_of(variant, form_paths, self._toolchain, self._tools["synthesise"]["yosys"])

    def _simulation(self, variant: Variant, design: Design, workload: Workload) -> Simulation:
        core, check = variant.core, workload.check
        if isinstance(check, BenchCheck):
            bench, driver, vectors = files_of(core, check.paths), None, None
        elif check:
            bench, driver = self._vector_bench, catalog.VECTOR_DRIVER
            vectors = self._own_vectors or core.digests[check.paths[0]]
        else:
            assert core.manifest.bench
            bench = files_of(core, (path for path in core.digests if path.endswith(".py")))
            driver = core.manifest.bench.driver
            vectors = self._own_vectors or core.digests[catalog.vectors_path(workload.algorithm)]
        spec = SimulateSpec(
            tools=self._tools["simulate"],
            design=design,
            bench=bench,
            driver=driver,
            algorithm=workload.algorithm,
            operation=workload.operation,
            vectors=vectors,
            check=check,
        )
        return Simulation(
            **workload.model_dump(exclude={"when", "check"}), job=self._queue(spec, variant)
        )

    @cached_property
    def _vector_bench(self) -> list[File]:
        files = catalog.vector_bench(self._hdl)
        self._plan.files.update(files.values())
        return [File(path=path, digest=digest_bytes(content)) for path, content in files.items()]

    def _routing(self, target: Target, strategy: Strategy) -> Routing | None:
        router = target.family.router
        if not (router and target.route_arguments and target.capacity):
            return None
        return Routing(
            router=router,
            arguments=target.route_arguments,
            placements=strategy.placements,
            seeds=self._request.seeds,
            first_seed=self._request.first_seed,
            capacity=target.capacity,
            tools=self._tools["route"],
            clock_pins=target.clock_pins,
            spacers=target.spacers,
        )

    def _queue(self, spec: SimulateSpec | SynthesiseSpec, variant: Variant) -> str:
        self._plan.jobs.append(NewJob(spec, EARLY_STAGE_PRIORITY + variant.size))
        return spec.key


def _distinct(what: str, names: list[str], choices: Mapping[str, Named]) -> list[Named]:
    chosen = [choose(what, name, choices) for name in names]
    return list({choice.name: choice for choice in chosen}.values())
