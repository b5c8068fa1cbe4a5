"""Named sets of tool options. The definitions themselves are data, in the catalog."""

from lutsweep.domain.base import Model


class Recipe(Model):
    """One way to map logic to LUTs."""

    name: str
    wide_luts: bool = True
    abc_script: list[str] = []
    """Empty for Yosys's own."""


class MappingOptions(Model):
    """With recipes, each separate module is mapped once by each, and the best result wins.

    Without, the family's synthesis command runs as it comes.
    """

    recipes: list[Recipe] = []
    speed_weight: float = 0
    """The best has the least area × estimated delay to this power."""
    flatten: bool = False
    """No module is separate."""
    min_repeated_gates: int = 0
    """A module that is built more than once is separate from this size on."""
    min_stateless_gates: int = 0
    """So is a single one without registers: a round then costs the same in x1 as in x5."""
    cell_script: list[str] = []
    """ABC's script for standard cells, which have no use for the rest. Empty for Yosys's own."""


class Congestion(Model):
    """From this size on, a placement with longer wires is spread out and done again."""

    min_luts: int
    wirelength_a_lut: float
    arguments: list[str]


class Placement(Model):
    """One router's arguments for designs that have at least this many LUTs."""

    router: str = "nextpnr-ecp5"
    min_luts: int
    arguments: list[str]
    congestion: Congestion | None = None


class Strategy(Model):
    name: str
    version: int
    description: str
    mapping: MappingOptions = MappingOptions()
    placements: list[Placement] = []
    """The first that applies is used. If none does, the router runs with its defaults."""
