"""What the API answers with. The CLI reads the same shapes."""

from datetime import datetime
from typing import Any, Generic, Literal, TypeVar

from pydantic import Field

from lutsweep.domain.base import Model
from lutsweep.domain.jobs import Cause, JobState, Stage, ToolVersions
from lutsweep.domain.requests import Kind
from lutsweep.domain.rows import Row
from lutsweep.domain.transfer import Provenance

MAX_PAGE = 1000
MAX_ID = 2**63 - 1
T = TypeVar("T")


class Page(Model, Generic[T]):
    items: list[T]
    total: int
    limit: int
    offset: int


class Paging(Model):
    limit: int = Field(default=100, ge=1, le=MAX_PAGE)
    offset: int = Field(default=0, ge=0, le=MAX_ID)

    def page(self, items: list[T], total: int) -> Page[T]:
        return Page(items=items, total=total, limit=self.limit, offset=self.offset)

    def cut(self, everything: list[T]) -> Page[T]:
        return self.page(everything[self.offset : self.offset + self.limit], len(everything))


class RowCounts(Model):
    total: int = 0
    queued: int = 0
    running: int = 0
    ok: int = 0
    failed: int = 0
    cancelled: int = 0


class JobCounts(Model):
    total: int = Field(default=0, description="Grows as syntheses end and their routes are added.")
    finished: int = 0
    running: int = 0


class SweepView(Model):
    id: int
    name: str
    owner: str
    kind: Kind
    seeds: int
    state: Literal["running", "finished", "cancelled"]
    created_at: datetime
    rows: RowCounts
    jobs: JobCounts


class ResultView(Row):
    id: int


class JobView(Model):
    key: str
    stage: Stage
    seed: int | None
    state: JobState
    cause: Cause | None
    error: str | None
    figures: dict[str, Any] | None
    tools: ToolVersions
    tool_cpu_s: float | None
    started_at: datetime | None
    finished_at: datetime | None
    artifacts: list[str] = Field(description="Logs, scripts, netlists and reports, by name.")
    deleted: list[str] = Field(description="The names of those that a clean-up has deleted.")
    spec: dict[str, Any] = Field(description="Every input of the job. Its hash is the key.")


class ResultDetail(ResultView):
    jobs: list[JobView]
    sources: list[str] = Field(description="The paths of its HDL, and then of its bench.")
    provenance: Provenance | None = Field(description="Of an imported row, which has no jobs.")


class ErrorDetail(Model):
    code: str
    message: str
    choices: list[str] | None = None


class ErrorBody(Model):
    error: ErrorDetail
