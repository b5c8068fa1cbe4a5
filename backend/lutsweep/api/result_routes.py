from typing import Annotated

from fastapi import APIRouter, Query

from lutsweep.api.dependencies import CurrentContext, Snapshot
from lutsweep.services import results
from lutsweep.services.results import ResultQuery
from lutsweep.services.views import Page, ResultView

router = APIRouter(tags=["results"])


@router.get("/results")
def list_results(
    connection: Snapshot, context: CurrentContext, query: Annotated[ResultQuery, Query()]
) -> Page[ResultView]:
    """Result rows: one for each algorithm of each variant, target and strategy."""
    return results.find(connection, query, context.settings)
