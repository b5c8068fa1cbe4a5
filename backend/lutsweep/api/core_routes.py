from typing import Annotated

from fastapi import APIRouter, Query

from lutsweep.api.dependencies import CurrentContext
from lutsweep.services import cores
from lutsweep.services.cores import CoreView
from lutsweep.services.views import Page, Paging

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
            for core in cores.available(context).values()
        ]
    )
