from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from lutsweep.api.dependencies import CurrentContext, Id, Owner, Snapshot
from lutsweep.domain.requests import SweepRequest
from lutsweep.services import activity, estimates, sweeps
from lutsweep.services.activity import Activity
from lutsweep.services.estimates import Preview
from lutsweep.services.views import Page, Paging, SweepView

router = APIRouter(prefix="/sweeps", tags=["sweeps"])


class SweepQuery(Paging):
    running: bool = Field(default=False, description="Only the sweeps that are still running.")


@router.post("", status_code=201)
def submit_sweep(request: SweepRequest, context: CurrentContext, owner: Owner) -> SweepView:
    """Queue every combination of variants, targets and strategies. Work already done is reused."""
    return sweeps.submit(context, request, owner)


@router.post("/preview")
def preview_sweep(request: SweepRequest, context: CurrentContext, connection: Snapshot) -> Preview:
    """What a request would run, what it would reuse, and how long it may take. Queues nothing."""
    return estimates.preview(context, connection, request)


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


@router.post("/{sweep_id}/retry")
def retry_sweep(context: CurrentContext, sweep_id: Id) -> SweepView:
    """Run again the jobs that were cancelled, passed a limit, or failed with a machine or tool.

    A wrong answer or a syntax error is a result, and stays.
    """
    return sweeps.retry(context, sweep_id)


@router.get("/{sweep_id}/activity")
def get_activity(connection: Snapshot, sweep_id: Id) -> Activity:
    """The running jobs, and an estimate of the time left. A job's log is at `/jobs/KEY/log`."""
    return activity.activity(connection, sweep_id)
