from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from lutsweep.api.dependencies import CurrentContext
from lutsweep.catalog.libraries import load_targets
from lutsweep.catalog.targets import strategies
from lutsweep.domain.base import Model
from lutsweep.domain.targets import Area
from lutsweep.services.views import Page, Paging

router = APIRouter(tags=["catalog"])


class TargetView(Model):
    name: str
    title: str
    family: str
    family_title: str
    routed: bool = Field(description="False for a family that can only be synthesised.")
    capacity: Area | None


class StrategyView(Model):
    name: str
    version: int
    description: str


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
            for strategy in strategies().values()
        ]
    )
