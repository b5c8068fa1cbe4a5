"""Devices and their families. The definitions themselves are data, in the catalog."""

from typing import Annotated

from pydantic import PositiveFloat, StringConstraints

from lutsweep.domain.base import Model
from lutsweep.domain.cores import Identifier

CLOCK_PORT = "harness_clock_"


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


class ClockPin(Model):
    """A cell's clock input, and the pins (a pattern for their names) that it times."""

    pin: str
    times: str = ".*"
    falling: bool = False
    """A cell's PINMUX parameter, set to INV, says so too."""
    when: dict[str, str] = {}
    """Patterns for the cell's parameters. Of the entries for a pin, the first that fits counts."""


class CellKind(Area):
    """What one cell of a type that matches `types` occupies, and how signals pass through it."""

    types: str
    arcs: list[Arc] = []
    clocks: list[ClockPin] = []
    inverter: bool = False
    """On a clock, the packer merges it into the cells that it drives."""
    asynchronous: str | None = None
    """Set and reset pins that the router would time as logic, right through the register."""
    untimed: str | None = None
    """What to call such cells, if the router has no true delays for them."""


class Primitive(Model):
    """A cell of the harness, with the names of its pins."""

    type: str
    parameters: dict[str, str] = {}
    clock: str | None = None
    input: str
    output: str
    grounded: list[str] = []


class Feeder(Model):
    """The LUT that passes a signal to a register which has no LUT of its own.

    For a router that would add one only after placement, and then time no path through it.
    """

    lut: Primitive
    registers: str
    partners: str
    """The cells that can be placed with one register that they feed."""
    claimed_by: str
    """But not if one of these reads them too."""


class Substitute(Model):
    """Another mode of the same block, that does the same work and that the router can time."""

    types: dict[str, str]
    unread: str
    """It applies only if nothing reads this pin, and cells of these types drive these."""
    driven_by: dict[str, str]
    pins: dict[str, str]
    """The new cell's pins, and the old one's that they take. Likewise `parameters`."""
    parameters: dict[str, str]


class Harness(Model):
    rising: Primitive
    falling: Primitive
    out_of_context: bool = False
    """The router needs no pins. Otherwise the clocks get one each, and nothing else does."""
    pad: Primitive | None = None
    """For a router that does not add an input buffer itself."""
    feeder: Feeder | None = None
    substitute: Substitute | None = None
    chain_input: tuple[str, str] | None = None
    """A cell type, and its pin that Yosys ties to a constant where the router wants it open."""


class ClockPins(Model):
    """The pins of a package that the clocks enter by, and how to tell the router."""

    file: str
    line: str
    """With {port} and {pin}."""
    pins: list[str]

    def constraints(self, clocks: int) -> dict[str, str]:
        lines = (
            self.line.format(port=f"{CLOCK_PORT}{index}", pin=pin)
            for index, pin in enumerate(self.pins[:clocks])
        )
        return {self.file: "".join(f"{line}\n" for line in lines)}


class Spacers(Model):
    """Rows of a device that idle LUTs can fill, so that the placer leaves their wires free."""

    type: str
    site: str
    """With {x}, {y} and {site}."""
    sites: list[str]
    columns: tuple[int, int]
    rows: list[int]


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
    prelude: list[str] = []
    """Yosys commands that go before it."""
    narrow_luts: list[str] = ["-nowidelut"]
    """Its options for mapping without wide LUTs."""
    cells: list[CellKind]
    router: Annotated[str, StringConstraints(pattern=r"^nextpnr(-[a-z0-9]+)+$")] | None = None
    harness: Harness | None = None
    pack_arguments: list[str] = []
    packs_ports: bool = True
    """False for a packer that wants a pin for each: it is given the core's cells alone."""
    lut_site: str | None = None
    """The packer's name for a LUT site. Its count replaces the sum over cells."""
    shared_sites: bool = False
    """A LUT and a register make one site, which the packer counts: the harness takes some."""
    library: CellLibrary | None = None
    """Only for standard cells, where it takes the place of `cells`."""


class Target(Model):
    name: str
    title: str
    family: Family
    capacity: Area | None = None
    route_arguments: list[str] | None = None
    """None for a family that can only be synthesised."""
    clock_pins: ClockPins | None = None
    spacers: Spacers | None = None
