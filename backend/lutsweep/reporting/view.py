"""What the explorer shows. The page's address, the API's query and a saved report all hold one."""

import re
from dataclasses import dataclass
from math import isfinite
from operator import eq, ge, gt, le, lt
from typing import Annotated, Any, Literal

from pydantic import Field

from lutsweep.domain.base import Model, Name, choose
from lutsweep.domain.requests import Names
from lutsweep.domain.rows import Status
from lutsweep.errors import InvalidRequestError
from lutsweep.reporting.fields import FIELDS, FIGURES, PARAMETER

MAX_ID = 2**63 - 1
MAX_TERMS = 50
Id = Annotated[int, Field(ge=1, le=MAX_ID)]
Terms = Annotated[list[Name], Field(max_length=MAX_TERMS)]

METRICS = {field.id: field for field in FIGURES if field.numeric}
_OPERATORS = {"<": lt, "<=": le, "=": eq, ">=": ge, ">": gt}
DIMENSIONS = ("core", "algorithm", "target", "strategy")


class Selection(Model):
    sweep: Id | None = Field(default=None, description="Without one, every row that has a target.")
    core: Names = []
    target: Names = []
    algorithm: Names = []
    strategy: Names = []
    status: list[Status] = []
    where: Terms = Field(
        default=[], description="Conditions such as `luts<=3000` or `param.arch=x1,x2`."
    )
    sort: Name | None = Field(
        default=None, description="A field, or `-field` to descend. Nulls come last."
    )


class View(Selection):
    history: bool = Field(default=False, description="Also the rows that newer ones supersede.")
    literature: Terms = Field(default=[], description="Sources of published rows to show too.")
    columns: Terms = Field(default=[], description="Fields, or `param.NAME`.")
    group: Name | None = Field(default=None, description="Sections, by a name or `param.NAME`.")
    across: Name | None = Field(default=None, description="Pivots on a name or `param.NAME`.")
    baseline: Id | None = Field(default=None, description="The row that ratios are taken to.")
    plot: Literal["scatter", "scaling", "bars", "seeds"] | None = None
    x: Name | None = Field(default=None, description="A figure; for `scaling`, `param.NAME`.")
    y: Name | None = None
    log_x: bool = False
    log_y: bool = False


def field_id(what: str, given: str, among: tuple[str, ...] = tuple(FIELDS)) -> str:
    if re.fullmatch(rf"{re.escape(PARAMETER)}\S+", given):
        return given
    return choose(what, given, dict(zip(among, among, strict=True)))


@dataclass(frozen=True)
class Bound:
    field: str
    operator: str
    limit: float

    def holds(self, value: Any) -> Any:
        """For a figure, a truth value; for a column, the condition."""
        # Comparing an integer column with a float would keep its index from being used.
        whole = self.limit.is_integer() and abs(self.limit) < 2**31
        return _OPERATORS[self.operator](value, int(self.limit) if whole else self.limit)


@dataclass(frozen=True)
class ParameterIs:
    name: str
    values: list[str]


def condition(text: str) -> Bound | ParameterIs:
    parts = re.fullmatch(r"\s*([^<>=\s]+)\s*(<=|>=|<|>|=)\s*(\S.*?)\s*", text)
    if parts is None:
        raise InvalidRequestError(
            f"Write a condition as luts<=3000 or {PARAMETER}arch=x1,x2, not as {text!r}."
        )
    name, operator, value = field_id("figure", parts[1], tuple(METRICS)), parts[2], parts[3]
    if name.startswith(PARAMETER):
        if operator != "=":
            raise InvalidRequestError(f"A parameter takes = and a list of values, not {text!r}.")
        return ParameterIs(name.removeprefix(PARAMETER), [v.strip() for v in value.split(",")])
    if not (
        re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", value) and isfinite(float(value))
    ):
        raise InvalidRequestError(f"In {text!r}, {value!r} is not a number such as 1234.5.")
    return Bound(name, operator, float(value))
