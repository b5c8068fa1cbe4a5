"""Devices and their families. The definitions themselves are data, in the catalog."""

from typing import Literal

from pydantic import PositiveFloat

from lutsweep.domain.base import Model
from lutsweep.domain.cores import Identifier


class Area(Model):
    luts: int = 0
    ffs: int = 0
    brams: float = 0
    """In blocks of 18 kbit."""
    dsps: int = 0


class Arc(Model):
    """A combinational path through a cell, between pins that match these patterns.

    A bit of a bus is named by the pin and its index, as in S3.
    """

    inputs: str = ".*"
    outputs: str = ".*"
    levels: int


class CellKind(Area):
    """What one cell of a type that matches `types` occupies, and how signals pass through it."""

    types: str
    arcs: list[Arc] = []


class CellLibrary(Model):
    """A standard-cell library, with what its Liberty file does not say."""

    digest: str
    gate: Identifier
    """The cell whose area is one gate equivalent: the smallest two-input NAND."""
    driving_cell: Identifier
    """Stands for a register's output, in driving the logic."""
    load_ff: PositiveFloat
    """Stands for a register's input, in femtofarads."""
    register_ns: PositiveFloat
    """A flip-flop's clock-to-output and set-up times together."""
    areas: dict[Identifier, PositiveFloat] = {}
    """For cells that have none in the file."""


class Family(Model):
    name: str
    title: str
    synth: str
    """The Yosys command that maps to this family, with its defaults."""
    cells: list[CellKind]
    router: Literal["nextpnr-ecp5"] | None = None
    pack_arguments: list[str] = []
    lut_site: str | None = None
    """The packer's name for a LUT site. Its count replaces the sum over cells."""
    library: CellLibrary | None = None
    """Only for standard cells, where it takes the place of `cells`."""


class Target(Model):
    name: str
    title: str
    family: Family
    capacity: Area | None = None
    route_arguments: list[str] | None = None
    """None for a family that can only be synthesised."""
