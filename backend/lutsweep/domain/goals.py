"""What a search is for, and how much it may spend."""

from typing import Annotated, Literal

from pydantic import Field

from lutsweep.domain.base import Model, Name

MAX_BUDGET_S = 30 * 24 * 3600
MAX_CANDIDATES = 2000

SearchKind = Literal["optimise", "explore"]


class Goal(Model):
    figures: Annotated[list[Name], Field(max_length=2)] = Field(
        default=[],
        description="What to improve. `optimise` takes one, by default `fmax_mhz`. `explore` takes "
        "two, by default `luts` and `throughput_mbps`, or `fmax_mhz` for a core without a bench.",
    )
    where: Annotated[list[Name], Field(max_length=20)] = Field(
        default=[], description="For `explore`: bounds such as `luts<=3000`."
    )
    algorithm: Name | None = Field(
        default=None, description="Whose throughput counts. By default, each variant's first."
    )
    budget_cpu_s: Annotated[float, Field(gt=0, le=MAX_BUDGET_S)] = Field(
        default=600, description="The tools' CPU time. A reused job counts as what it once took."
    )
