"""What each stage of work measures."""

from lutsweep.domain.base import Model
from lutsweep.domain.targets import Area


class Simulated(Model):
    cycles_per_block: float
    latency_cycles: int
    io_cycles: float
    streams: int
    one_block_cycles: int | None = None
    known_answers: int
    random_cases: int


class Synthesised(Model):
    area: Area
    logic_levels: int | None
    cells: dict[str, int]
    recipes: dict[str, str]
    """The recipe that won, by module."""
    netlist: str | None
    """The digest of the netlist in its harness, where the family can be routed."""
    harness_ffs: int
    harness_luts: int = 0
    """The LUT sites that its registers take, on families where they do."""
    clocks: list[str] = []
    """The clock ports. A core without one has none here, and a clock of the harness's own."""
    untimed: str | None = None
    """Why routing could not give a true Fmax. There is then no netlist."""


class Gates(Model):
    """What synthesis gives on standard cells."""

    kge: float
    ffs: int
    """Flip-flops and latches."""
    period_ns: float
    """An estimate: cell delays with no wires, and an ideal clock."""
    cells: dict[str, int]
    assumed_areas: dict[str, float]


class Routed(Model):
    fmax_mhz: float
    logic_ns: float
    routing_ns: float
    in_harness: bool
    """The critical path touches no cell of the core."""
    clocks: dict[str, float] = {}
    """Fmax by clock port, where there are several. The figures above are the slowest one's."""
    congested: bool = False
    """It took the strategy's second try."""


Figures = Simulated | Synthesised | Gates | Routed
