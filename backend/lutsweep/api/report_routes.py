from typing import Annotated

from fastapi import APIRouter, Path, Query
from fastapi.responses import StreamingResponse
from pydantic import Field

from lutsweep.api.comparison_routes import download
from lutsweep.api.dependencies import CurrentCaller, CurrentContext, Owner, Snapshot, Transaction
from lutsweep.domain.base import Model, Name
from lutsweep.domain.requests import MAX_SEEDS
from lutsweep.reporting.document import ExportFormat, Report, ReportSummary
from lutsweep.reporting.plots import Plot
from lutsweep.reporting.view import View
from lutsweep.services import reports
from lutsweep.services.views import Page, Paging, SweepView

router = APIRouter(prefix="/reports", tags=["reports"])

Named = Annotated[Name, Path()]


class NewReport(Model):
    title: Name
    view: View
    replace: bool = Field(default=False, description="Overwrite a report of the same name.")


class RunRequest(Model):
    seeds: int = Field(default=3, ge=1, le=MAX_SEEDS)


@router.get("")
def list_reports(connection: Snapshot, paging: Annotated[Paging, Query()]) -> Page[ReportSummary]:
    """The five papers' reports, then those that users have saved."""
    return paging.cut(reports.summaries(connection))


@router.post("", status_code=201)
def save_report(report: NewReport, context: CurrentContext, caller: CurrentCaller) -> ReportSummary:
    """Save a view. Its name is its title in lower case, with hyphens for all but words."""
    return reports.save(context, report.title, report.view, caller, report.replace)


@router.get("/{name}")
def get_report(connection: Snapshot, context: CurrentContext, name: Named) -> Report:
    """A report's tables, and for a paper's, whether its claims hold here."""
    return reports.report(connection, context, reports.summary(connection, name))


@router.get("/{name}/plot")
def plot_report(connection: Snapshot, context: CurrentContext, name: Named) -> Plot:
    """A saved view's plot; for a paper, the area and throughput of our routed rows."""
    return reports.plot(connection, context, reports.summary(connection, name))


@router.get("/{name}/export", response_class=StreamingResponse)
def export_report(
    connection: Snapshot,
    context: CurrentContext,
    name: Named,
    format: ExportFormat,
    table: Annotated[Name | None, Query(description="Only this one of a paper's tables.")] = None,
) -> StreamingResponse:
    """A report's tables, or its plot, as a file."""
    return download(context, reports.summary(connection, name), format, table)


@router.post("/{name}/run")
def run_report(
    context: CurrentContext, owner: Owner, name: Named, request: RunRequest | None = None
) -> list[SweepView]:
    """Queue what a paper's report lacks: one sweep for each target, or none."""
    return reports.run(context, name, (request or RunRequest()).seeds, owner)


@router.delete("/{name}", status_code=204)
def delete_report(connection: Transaction, caller: CurrentCaller, name: Named) -> None:
    """Forget a saved view. Its rows stay."""
    reports.remove(connection, name, caller)
