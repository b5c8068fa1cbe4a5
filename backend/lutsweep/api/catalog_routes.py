from typing import Annotated

from fastapi import APIRouter, Query

from lutsweep import catalog
from lutsweep.api.dependencies import CurrentContext
from lutsweep.catalog.libraries import load_targets
from lutsweep.services.views import CoreView, Page, Paging, StrategyView, TargetView

router = APIRouter(tags=["catalog"])


@router.get("/cores")
def list_cores(context: CurrentContext, paging: Annotated[Paging, Query()]) -> Page[CoreView]:
    """The cores, with their parameters and the values that those can take."""
    return paging.cut(
        [
            CoreView(
                name=core.name,
                revision=core.revision,
                algorithms=list(dict.fromkeys(w.algorithm for w in core.manifest.workloads)),
                **core.manifest.model_dump(include=set(CoreView.model_fields)),
            )
            for core in catalog.load_cores(context.settings.hdl).values()
        ]
    )


@router.get("/targets")
def list_targets(context: CurrentContext, paging: Annotated[Paging, Query()]) -> Page[TargetView]:
    """The devices that can be routed, and the families and libraries that are only synthesised."""
    return paging.cut(
        [
            TargetView(
                name=target.name,
                title=target.title,
                family=target.family.name,
                family_title=target.family.title,
                routed=target.route_arguments is not None,
                capacity=target.capacity,
            )
            for target in load_targets(context.settings.cell_libraries).by_name.values()
        ]
    )


@router.get("/strategies")
def list_strategies(paging: Annotated[Paging, Query()]) -> Page[StrategyView]:
    """The named sets of synthesis and place-and-route options."""
    return paging.cut(
        [
            StrategyView(**strategy.model_dump(include=set(StrategyView.model_fields)))
            for strategy in catalog.strategies().values()
        ]
    )
