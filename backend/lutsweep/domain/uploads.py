"""What an uploaded core has that a bundled one does not: how to read it, and how to check it."""

import re
from typing import Annotated, Literal

from pydantic import Field, PositiveInt, StringConstraints

from lutsweep.domain.base import Model
from lutsweep.errors import InvalidRequestError

# These go into tool scripts, so they keep to an alphabet that needs no quoting.
IDENTIFIER = re.compile("[A-Za-z_][A-Za-z0-9_]*")
Identifier = Annotated[str, StringConstraints(pattern=f"^{IDENTIFIER.pattern}$")]
Line = Annotated[str, StringConstraints(max_length=1000, pattern=r"^[^\x00-\x1f\x7f]*$")]
Condition = Annotated[
    list[Annotated[str, StringConstraints(pattern=f"^(not |rising )?{IDENTIFIER.pattern}$")]],
    Field(min_length=1, max_length=16),
]
"""Signals of the core that are all high in one cycle, or low, or have just risen."""

Reader = Literal["yosys", "yosys-2005", "slang", "ghdl"]
VhdlStandard = Literal["93", "08"]


STANDARD_PORTS = {
    **dict.fromkeys(("rst", "in_valid", "in_data", "out_ready"), "input"),
    **dict.fromkeys(("in_ready", "out_valid", "out_data"), "output"),
}


def lacks_interface(top: str) -> InvalidRequestError:
    return InvalidRequestError(
        f"Known answers need the standard interface, and {top} lacks some of its ports: a clock, "
        f"{', '.join(STANDARD_PORTS)}. A self-checking bench needs no particular ports."
    )


class Dialect(Model):
    """All that a tool must be told to read the sources, apart from their names."""

    reader: Reader
    include_dirs: list[str] = []
    defines: dict[Identifier, Line] = {}
    vhdl_standard: VhdlStandard = "08"
    vhdl_library: Identifier = "work"


class Upload(Model):
    dialect: Dialect
    others: list[str]
    """The files that the sources include or read."""
    clocks: list[str]
    out_bits: int | None = None
    """The width of out_data, if the top module has the standard interface."""
    overridden: list[Identifier] = []
    """The parameters whose defaults are not those of the HDL."""
    exclude: list[dict[str, list[bool | int | str]]] = []


class VectorCheck(Model):
    """Known answers, put through the standard interface."""

    file: str | None
    """None for a sweep's own vectors."""
    ports: dict[Line, Identifier] = {}
    """The port of each field, where its name does not tell."""
    stated_bits: Identifier | PositiveInt | None = None
    """A block's size, or the parameter that holds it."""
    implied_bits: int | None = None
    """Otherwise out_data's width at the defaults, which the bench holds each answer to."""

    @property
    def paths(self) -> list[str]:
        return [self.file] if self.file else []


class EntityProbe(Model):
    """Where a monitor goes into a VHDL core, and what it can report."""

    path: str
    offset: int
    """Of the entity's `end`, in characters."""
    generics: dict[Identifier, str]
    """The kind of each."""
    bench_generics: list[str]


class BenchCheck(Model):
    """The core's own self-checking bench."""

    sources: list[str]
    others: list[str]
    include_dirs: list[str]
    top: Identifier
    start: Condition
    done: Condition
    pass_text: Line
    fail_text: Line
    stated_bits: Identifier | PositiveInt
    probe: EntityProbe | None = None

    @property
    def rising(self) -> list[str]:
        terms = (*self.start, *self.done)
        return sorted(
            {term.removeprefix("rising ") for term in terms if term.startswith("rising ")}
        )

    @property
    def paths(self) -> list[str]:
        return [*self.sources, *self.others]


Check = VectorCheck | BenchCheck
