"""What a user asks for."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from lutsweep.domain.base import Model, Name
from lutsweep.domain.cores import Value
from lutsweep.domain.goals import Goal, SearchKind
from lutsweep.domain.vectors import VectorFile

MAX_SEEDS = 100
MAX_SEED = 1_000_000
MAX_POINTS = 20_000
MAX_LIST = 1000

Kind = Literal["measure", "verify"] | SearchKind
Names = Annotated[list[Name], Field(max_length=MAX_LIST)]


Values = dict[Name, Annotated[list[Value], Field(max_length=MAX_LIST)] | Value]


def listed(values: Values) -> dict[str, list[Value]]:
    return {name: value if isinstance(value, list) else [value] for name, value in values.items()}


class CoreSelection(Model):
    core: Name
    revision: Name | None = Field(
        default=None, description="The hash of an upload's revision, or its start. Else the newest."
    )
    params: Values = Field(
        default={},
        description="A value, or a list of values to sweep over, by parameter. `1..4`, `8..32:8` "
        "and `8..64x2` are ranges.",
    )
    preset: Name | None = None
    exclude: Annotated[list[Annotated[Values, Field(min_length=1)]], Field(max_length=100)] = Field(
        default=[], description="A variant that matches every parameter of an entry is left out."
    )


class SweepRequest(Model):
    name: Name | None = None
    kind: Kind = Field(
        default="measure",
        description="`verify` only simulates: its targets, if any, pick the forms of cores that "
        "use a family's primitives. A parameter that is left out ranges over all its values, "
        "where `measure` gives it its default. `optimise` and `explore` are searches: "
        "they measure only the points that may serve their `goal`.",
    )
    cores: Annotated[list[CoreSelection], Field(min_length=1, max_length=MAX_LIST)]
    targets: Names = []
    strategies: Annotated[Names, Field(min_length=1)] | None = Field(
        default=None, description="By default `auto`, and for `optimise` all that there are."
    )
    seeds: Annotated[int, Field(ge=1, le=MAX_SEEDS)] = 3
    first_seed: Annotated[int, Field(ge=1, le=MAX_SEED)] = 1
    goal: Goal | None = None
    vectors: VectorFile | None = Field(
        default=None,
        description="Known answers to use in place of the bundled ones. Only the variants that "
        "run this algorithm are kept.",
    )

    @property
    def is_search(self) -> bool:
        return self.kind in get_args(SearchKind)
