"""Named sets of tool options. The definitions themselves are data, in the catalog."""

from lutsweep.domain.base import Model


class Recipe(Model):
    """One way to map logic to LUTs."""

    name: str
    wide_luts: bool = True
    abc_script: list[str] = []
    """Empty for Yosys's own."""


class Mapping(Model):
    """With recipes, each repeated module is mapped once by each, and the smallest result wins.

    Without, the family's synthesis command runs as it comes.
    """

    recipes: list[Recipe] = []
    min_module_gates: int = 0
    """A repeated module smaller than this is merged into its parent, where it can be optimised."""


class Strategy(Model):
    name: str
    version: int
    description: str
    mapping: Mapping = Mapping()
    route_arguments: list[str] = []
