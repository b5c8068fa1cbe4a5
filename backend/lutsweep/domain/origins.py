"""Two files that jobs keep for a result's page: where each cell came from, and where it went.

The router sees cells under canonical names (c0, c1, ...), whose numbers join the two. Both hold a
list for each property, not an object for each cell: a design may have 100,000 cells.
"""

from pydantic import Field

from lutsweep.domain.base import Model
from lutsweep.domain.targets import Area

ORIGINS = "origins.json"
PLACEMENT = "placement.json"


class SourceLine(Model):
    path: str
    line: int


class TopPort(Model):
    name: str
    direction: str
    width: int


class Instance(Model):
    name: str = Field(description="Within its parent. The top's is that of its module.")
    module: str
    parent: int | None = Field(description="Its parent's place in the list, before its own.")
    source: SourceLine | None
    own: Area = Field(description="Without the instances inside it.")
    approximate: list[str] = Field(
        description="The resources of which it was mapped together with what lies outside it, so "
        "that its share is only inferred."
    )


class Origins(Model):
    ports: list[TopPort]
    instances: list[Instance]
    lines: list[SourceLine]
    cell_type: list[str]
    cell_instance: list[int]
    cell_inferred: list[bool]
    cell_line: list[int | None]
    cell_signal: list[str | None]
    """What the sources call the cell's output, if that name outlived synthesis."""


class Placement(Model):
    cell_name: list[str]
    cell_x: list[int]
    cell_y: list[int]
