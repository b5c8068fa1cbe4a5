"""Devices and their families. The definitions themselves are data, in the catalog."""

from typing import Literal

from lutsweep.domain.base import Model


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


class Target(Model):
    name: str
    title: str
    family: str
    capacity: Area | None = None
    route_arguments: list[str] | None = None
    """None for a family that can only be synthesised."""
