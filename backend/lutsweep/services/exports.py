"""A report as a file. The UI, the API and the CLI all get their bytes from here."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import Connection

from lutsweep.context import Context
from lutsweep.errors import InvalidRequestError
from lutsweep.reporting.document import ExportFormat, Report, ReportSummary
from lutsweep.reporting.fields import FIGURES
from lutsweep.reporting.formats import data, latex, markdown
from lutsweep.reporting.formats.data import Sheet
from lutsweep.services import reports
from lutsweep.services.comparisons import MAX_PIVOT_ROWS, Explorer
from lutsweep.services.results import COLUMNS
from lutsweep.services.views import MAX_PAGE

Pieces = Iterable[str | bytes]


def export(
    context: Context, about: ReportSummary, form: ExportFormat, table: str | None = None
) -> Iterator[str | bytes]:
    """Any refusal comes before the first piece. It has its own connection, to outlast the call."""

    def pieces() -> Iterator[str | bytes]:
        with context.engine.connect() as connection:
            connection.execution_options(isolation_level="REPEATABLE READ")
            yield from _pieces(connection, context, about, form, table)

    rest = pieces()
    return chain([next(rest)], rest)


def _pieces(
    connection: Connection,
    context: Context,
    about: ReportSummary,
    form: ExportFormat,
    only: str | None,
) -> Pieces:
    if form in ("svg", "png"):
        from lutsweep.reporting.formats.pictures import picture  # Matplotlib is slow to load

        return [picture(reports.plot(connection, context, about), form)]
    if about.view is None:
        return _of_tables(reports.report(connection, context, about).narrowed(only), form)

    explorer = Explorer(connection, context, about.view)
    for_reading = form in ("latex", "md")
    if not (for_reading or about.view.across):
        return _of_rows(explorer, form)
    page = explorer.page(0, MAX_PAGE if for_reading else MAX_PIVOT_ROWS)
    if page.total > page.limit:
        raise InvalidRequestError(
            f"A table for reading takes at most {MAX_PAGE:,} lines. Narrow the filters, or export "
            "CSV, JSON or xlsx."
        )
    table = page.table.model_copy(update={"title": about.title})
    return _of_tables(Report(**dict(about), tables=[table]), form)


def _of_tables(report: Report, form: ExportFormat) -> Pieces:
    match form:
        case "latex":
            return [latex.report(report)]
        case "md":
            return [markdown.report(report)]
        case "json":
            return data.as_json(chain.from_iterable(map(data.cell_records, report.tables)))
    sheets = list(map(data.sheet_of, report.tables))
    return data.as_csv(sheets) if form == "csv" else data.as_xlsx(sheets)


def _of_rows(explorer: Explorer, form: ExportFormat) -> Pieces:
    """Every field of every row, with its ratios to the baseline; then the published rows."""
    if (
        form == "xlsx"
        and explorer.count(data.XLSX_ROWS + 1) + len(explorer.published) > data.XLSX_ROWS
    ):
        raise InvalidRequestError(f"A worksheet takes {data.XLSX_ROWS:,} rows. Export CSV.")
    compared = [f.id for f in FIGURES if f.better and f.id in COLUMNS and explorer.view.baseline]
    theirs = dict.fromkeys(name for row in explorer.published for name in row)
    extra = [name for name in theirs if name not in COLUMNS and name != "printed"]
    header = [*COLUMNS, *(f"{name}_ratio" for name in compared), *extra]

    def extended(values: Sequence[Any]) -> list[Any]:
        row = dict(zip(COLUMNS, values, strict=True))
        base = explorer.baseline.of(row) or {}
        ratios = (
            row[n] / base[n] if row[n] is not None and base.get(n) else None for n in compared
        )
        return [*values, *ratios, *[None] * len(extra)]

    _ = explorer.baseline  # a missing one is refused before anything is sent
    measured = map(extended, explorer.stream()) if compared or extra else explorer.stream()
    rows = chain(measured, (list(map(row.get, header)) for row in explorer.published))
    if form == "json":
        return data.as_json(dict(zip(header, row, strict=True)) for row in rows)
    sheets = [Sheet("Results", header, rows)]
    return data.as_csv(sheets) if form == "csv" else data.as_xlsx(sheets)
