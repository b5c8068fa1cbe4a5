from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from lutsweep.api.dependencies import CurrentContext, Snapshot
from lutsweep.context import Context
from lutsweep.domain.base import Model
from lutsweep.reporting.document import Comparison, ExportFormat, ReportSummary
from lutsweep.reporting.fields import FIELDS
from lutsweep.reporting.plots import Plot
from lutsweep.reporting.view import View
from lutsweep.services import exports
from lutsweep.services.comparisons import Explorer
from lutsweep.services.views import Page, Paging

router = APIRouter(tags=["comparison"])

FILE_TYPES: dict[ExportFormat, tuple[str, str]] = {
    ExportFormat.LATEX: ("tex", "text/x-tex"),
    ExportFormat.MD: ("md", "text/markdown"),
    ExportFormat.CSV: ("csv", "text/csv"),
    ExportFormat.JSON: ("json", "application/json"),
    ExportFormat.XLSX: (
        "xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ),
    ExportFormat.SVG: ("svg", "image/svg+xml"),
    ExportFormat.PNG: ("png", "image/png"),
}


class PagedView(Paging, View):
    pass


class ExportedView(View):
    format: ExportFormat


class FieldView(Model):
    id: str
    title: str
    numeric: bool


@router.get("/fields")
def list_fields(paging: Annotated[Paging, Query()]) -> Page[FieldView]:
    """What a comparison can show, sort by and plot."""
    fields = [FieldView(id=f.id, title=f.title, numeric=f.numeric) for f in FIELDS.values()]
    return paging.cut(fields)


@router.get("/comparison")
def compare(
    connection: Snapshot, context: CurrentContext, view: Annotated[PagedView, Query()]
) -> Comparison:
    """A page of the table that a view describes, with its ratios, best values and ties."""
    return Explorer(connection, context, view).page(view.offset, view.limit)


@router.get("/comparison/plot")
def plot_comparison(
    connection: Snapshot, context: CurrentContext, view: Annotated[View, Query()]
) -> Plot:
    """The points of a view's plot, with its Pareto fronts and guide lines."""
    return Explorer(connection, context, view).plot()


@router.get("/comparison/export", response_class=StreamingResponse)
def export_comparison(
    context: CurrentContext, view: Annotated[ExportedView, Query()]
) -> StreamingResponse:
    """A view's whole table, or its plot, as a file."""
    return download(context, ReportSummary(name="results", title="Results", view=view), view.format)


def download(
    context: Context, about: ReportSummary, form: ExportFormat, table: str | None = None
) -> StreamingResponse:
    extension, media_type = FILE_TYPES[form]
    disposition = f"attachment; filename*=UTF-8''{quote(about.name)}.{extension}"
    return StreamingResponse(
        exports.export(context, about, form, table),
        media_type=media_type,
        headers={"Content-Disposition": disposition},
    )
