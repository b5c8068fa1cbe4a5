from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from lutsweep.api.dependencies import CurrentContext, Id, Owner, Snapshot
from lutsweep.domain.requests import SweepRequest
from lutsweep.services import sweeps
from lutsweep.services.views import Page, Paging, SweepView

router = APIRouter(prefix="/sweeps", tags=["sweeps"])


class SweepQuery(Paging):
    running: bool = Field(default=False, description="Only the sweeps that are still running.")


@router.post("", status_code=201)
def submit_sweep(request: SweepRequest, context: CurrentContext, owner: Owner) -> SweepView:
    """Queue every combination of variants, targets and strategies. Work already done is reused."""
    return sweeps.submit(context, request, owner)


@router.get("")
def list_sweeps(connection: Snapshot, query: Annotated[SweepQuery, Query()]) -> Page[SweepView]:
    """Newest first."""
    return sweeps.newest_first(connection, query, running=query.running)


@router.get("/{sweep_id}")
def get_sweep(connection: Snapshot, sweep_id: Id) -> SweepView:
    """A sweep's state and progress. Its rows are at `/results?sweep=ID`."""
    return sweeps.get(connection, sweep_id)


@router.post("/{sweep_id}/cancel")
def cancel_sweep(context: CurrentContext, sweep_id: Id) -> SweepView:
    """Stop the jobs that no other sweep waits for. What has been measured stays."""
    return sweeps.cancel(context, sweep_id)
