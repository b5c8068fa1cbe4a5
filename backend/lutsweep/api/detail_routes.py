from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Path, Response
from fastapi.responses import PlainTextResponse

from lutsweep.api.dependencies import CurrentContext, Id, Snapshot
from lutsweep.domain.layout import Layout
from lutsweep.services import anatomy, bundles, details, diffs
from lutsweep.services.anatomy import Hierarchy
from lutsweep.services.details import Measurement
from lutsweep.services.diffs import ResultDiff
from lutsweep.services.views import ResultDetail

router = APIRouter(tags=["results"])


class ZipResponse(Response):
    media_type = "application/zip"


def _measurement(connection: Snapshot, result_id: Id) -> Measurement:
    return details.measurement(connection, result_id)


Result = Annotated[Measurement, Depends(_measurement, scope="function")]
JobKey = Annotated[str, Path(pattern="^[0-9a-f]{64}$")]


@router.get("/results/{result_id}")
def get_result(connection: Snapshot, result_id: Id) -> ResultDetail:
    """A row with the jobs behind it: their inputs, tool versions, figures and files."""
    return details.detail(connection, result_id)


@router.get("/results/{result_id}/modules")
def get_modules(context: CurrentContext, result: Result) -> Hierarchy:
    """The design's ports, and its resources by module."""
    return anatomy.hierarchy(context.store, result)


@router.get("/results/{result_id}/seeds/{seed}")
def get_layout(context: CurrentContext, result: Result, seed: Id) -> Layout:
    """One seed's critical path, with source lines, and its placement."""
    return anatomy.seed_layout(context.store, result, seed)


@router.get("/results/{result_id}/sources/{path:path}", response_class=PlainTextResponse)
def get_result_source(context: CurrentContext, result: Result, path: str) -> PlainTextResponse:
    """A source file, as it was when this row was measured."""
    return PlainTextResponse(details.source(context.store, result, path))


@router.get("/results/{result_id}/bundle", response_class=ZipResponse)
def get_bundle(context: CurrentContext, result: Result) -> ZipResponse:
    """The sources and scripts that reproduce this row with the bare tools."""
    saved_as = f"attachment; filename*=utf-8''{quote(bundles.folder_name(result))}.zip"
    return ZipResponse(
        bundles.bundle(context.store, result), headers={"Content-Disposition": saved_as}
    )


@router.get("/results/{result_id}/diff/{other_id}")
def diff_results(
    connection: Snapshot, context: CurrentContext, result: Result, other_id: Id
) -> ResultDiff:
    """Two rows side by side: settings, parameters, tools, modules and sources."""
    return diffs.diff_results(context.store, result, details.measurement(connection, other_id))


@router.get("/jobs/{key}/artifacts/{name}", response_class=PlainTextResponse)
def get_artifact(
    connection: Snapshot, context: CurrentContext, key: JobKey, name: str
) -> PlainTextResponse:
    """A log, script, netlist or report of a job that has ended."""
    return PlainTextResponse(context.store.get(details.artifact_digest(connection, key, name)))


@router.get("/jobs/{key}/log", response_class=PlainTextResponse)
def get_log_tail(connection: Snapshot, context: CurrentContext, key: JobKey) -> PlainTextResponse:
    """The last 16 KiB of a job's log, also while it runs."""
    return PlainTextResponse(details.log_tail(connection, context.store, key))
