"""A report, as every interface receives it."""

from enum import StrEnum

from pydantic import Field

from lutsweep.domain.base import Model, choose
from lutsweep.reporting.claims import Claim
from lutsweep.reporting.table import Table
from lutsweep.reporting.view import View


class ExportFormat(StrEnum):
    LATEX = "latex"
    MD = "md"
    CSV = "csv"
    JSON = "json"
    XLSX = "xlsx"
    SVG = "svg"
    PNG = "png"


class Comparison(Model):
    """One page of a view's table."""

    table: Table
    total: int = Field(description="Lines on all pages, not counting published ones.")
    more: bool = Field(description="Counting stopped at `total`.")
    limit: int
    offset: int
    live: bool = Field(description="A row on this page is still being measured.")


class ReportSummary(Model):
    name: str
    title: str
    summary: str = ""
    owner: str | None = Field(default=None, description="Null for a paper's report.")
    view: View | None = Field(default=None, description="What a user's report saved.")


class Report(ReportSummary):
    citation: str = ""
    tables: list[Table]
    claims: list[Claim] = []
    to_run: int = Field(default=0, description="Points that are missing or out of date.")
    running: int = 0

    def narrowed(self, table_id: str | None) -> "Report":
        if table_id is None:
            return self
        table = choose("table", table_id, {table.id.lower(): table for table in self.tables})
        return self.model_copy(update={"tables": [table], "claims": []})
