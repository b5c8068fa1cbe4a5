from asyncio import sleep
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import Field

from lutsweep.api.dependencies import CurrentContext, Id, Owner, Snapshot
from lutsweep.domain.requests import SweepRequest
from lutsweep.services import activity, estimates, findings, sweeps
from lutsweep.services.activity import Activity
from lutsweep.services.estimates import Preview
from lutsweep.services.findings import Findings
from lutsweep.services.views import Page, Paging, SweepView

FIRST_POLL_S = 0.1
SLOWEST_POLL_S = 1.0

router = APIRouter(prefix="/sweeps", tags=["sweeps"])

IdempotencyKey = Annotated[
    str | None,
    Header(
        pattern="^[ -~]{1,200}$",
        description="With a key that you have used before, the answer is that sweep. The request "
        "must be the same.",
    ),
]


class SweepQuery(Paging):
    running: bool = Field(default=False, description="Only the sweeps that are still running.")


@router.post("", status_code=201)
def submit_sweep(
    request: SweepRequest,
    context: CurrentContext,
    owner: Owner,
    idempotency_key: IdempotencyKey = None,
) -> SweepView:
    """Queue every combination of variants, targets and strategies. Work already done is reused."""
    return sweeps.submit(context, request, owner, idempotency_key)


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


def _current(context: CurrentContext, sweep_id: Id) -> SweepView:
    """Takes a connection only for the moment: there may be more streams than connections."""
    with context.engine.connect() as connection:
        return sweeps.get(connection.execution_options(isolation_level="REPEATABLE READ"), sweep_id)


@router.get("/{sweep_id}/events", response_class=EventSourceResponse)
async def follow_sweep(
    context: CurrentContext, sweep: Annotated[SweepView, Depends(_current)]
) -> AsyncIterator[ServerSentEvent]:
    """The sweep as a `progress` event, now and whenever it changes, and at last as `end`."""
    sent, pause = None, FIRST_POLL_S
    while sweep.state == "running":
        if sweep != sent:
            yield ServerSentEvent(event="progress", data=(sent := sweep))
        await sleep(pause)
        pause = min(1.1 * pause, SLOWEST_POLL_S)
        sweep = await run_in_threadpool(_current, context, sweep.id)
    yield ServerSentEvent(event="end", data=sweep)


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


@router.get("/{sweep_id}/search")
def get_findings(connection: Snapshot, sweep_id: Id) -> Findings:
    """What an `optimise` or `explore` sweep has tried and skipped, and what it has spent."""
    return findings.findings(connection, sweep_id)
