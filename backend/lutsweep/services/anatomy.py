"""What is inside a result: its modules, and each seed's critical path and placement."""

import json

from pydantic import Field

from lutsweep.artifacts import ArtifactStore
from lutsweep.domain.base import Model
from lutsweep.domain.figures import Routed
from lutsweep.domain.hierarchy import Block, fold
from lutsweep.domain.layout import Layout, layout
from lutsweep.domain.origins import ORIGINS, PLACEMENT, Origins, Placement, TopPort
from lutsweep.errors import NotFoundError
from lutsweep.services.details import Measurement


class Hierarchy(Model):
    ports: list[TopPort]
    top: Block
    packing_luts: int = Field(description="What packing added to the row's LUTs, or saved.")


def origins_of(store: ArtifactStore, measurement: Measurement) -> Origins | None:
    synthesis = measurement.job("synthesise")
    if not (synthesis and synthesis.figures and ORIGINS in synthesis.artifacts):
        return None
    return Origins.model_validate_json(store.get(synthesis.digests[ORIGINS]))


def hierarchy(store: ArtifactStore, measurement: Measurement) -> Hierarchy:
    row, origins = measurement.row, origins_of(store, measurement)
    if origins is None or row.luts is None:
        raise NotFoundError(f"Result {row.id} has no synthesis that recorded its modules.")
    top = fold(origins.instances)
    return Hierarchy(ports=origins.ports, top=top, packing_luts=row.luts - top.total.luts)


def seed_layout(store: ArtifactStore, measurement: Measurement, seed: int) -> Layout:
    route = measurement.job("route", seed)
    if not (route and route.figures):
        raise NotFoundError(f"Result {measurement.row.id} has no finished route with seed {seed}.")
    placement = route.digests.get(PLACEMENT)
    return layout(
        json.loads(store.get(route.digests["report.json"])),
        Routed.model_validate(route.figures),
        Placement.model_validate_json(store.get(placement)) if placement else None,
        origins_of(store, measurement),
    )
