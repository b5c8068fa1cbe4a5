from typing import Annotated

from fastapi import APIRouter, Query

from lutsweep.api.dependencies import CurrentContext, Id, Snapshot
from lutsweep.reporting import view
from lutsweep.reporting.table import Table
from lutsweep.services import comparisons, results
from lutsweep.services.results import ResultQuery
from lutsweep.services.views import Page, ResultView

router = APIRouter(tags=["results"])


@router.get("/results")
def list_results(
    connection: Snapshot, context: CurrentContext, query: Annotated[ResultQuery, Query()]
) -> Page[ResultView]:
    """Result rows: one for each algorithm of each variant, target and strategy."""
    return results.find(connection, context, query)


@router.get("/results/{result_id}/figures")
def get_figures(connection: Snapshot, result_id: Id, against: view.Id | None = None) -> Table:
    """Every figure of a row, named and rounded. With `against`, beside another row's."""
    return comparisons.figures(connection, result_id, against)
