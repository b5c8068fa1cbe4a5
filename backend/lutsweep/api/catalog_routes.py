from typing import Annotated

from fastapi import APIRouter, Query

from lutsweep import catalog
from lutsweep.api.dependencies import CurrentContext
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
def list_targets(paging: Annotated[Paging, Query()]) -> Page[TargetView]:
    """The devices that can be routed, and the families that can only be synthesised."""
    return paging.cut(
        [
            TargetView(
                family_title=catalog.families()[target.family].title,
                routed=target.route_arguments is not None,
                **target.model_dump(include=set(TargetView.model_fields)),
            )
            for target in catalog.targets().values()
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
