"""From the sources to one flat netlist of an FPGA family's cells."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lutsweep.domain.jobs import SynthesiseSpec
from lutsweep.domain.strategies import MappingOptions, Recipe
from lutsweep_worker.synthesis import yosys
from lutsweep_worker.synthesis.choosing import choose
from lutsweep_worker.synthesis.netlist import Json, Netlist, pin_bits
from lutsweep_worker.synthesis.yosys import MAPPED, Modules
from lutsweep_worker.workspace import Workspace

STATEFUL_CELL = re.compile(r"dff|latch|mem|^[^$]")  # a library cell may hold state too
BLOCK_CELL = re.compile(r"\$(memwr|mul)")
MAX_TABLE_BITS = 4096
"""A larger ROM is one for a block RAM, where an S-box is logic."""
MAX_RESTRUCTURED_LUTS = 4000
"""On larger flat logic, Yosys's own ABC script can take minutes."""


@dataclass(frozen=True)
class Mapped:
    netlist: Netlist
    recipes: dict[str, str]


def map_design(spec: SynthesiseSpec, workspace: Workspace) -> Mapped:
    design = spec.design
    workspace.keep(MAPPED)
    if spec.mapping.recipes:
        recipes = _map_by_module(spec, workspace)
        return Mapped(Netlist.from_module(yosys.modules(workspace, MAPPED)[design.top]), recipes)
    script = [
        *yosys.read(design, workspace),
        *spec.family.prelude,
        f"{spec.family.synth} -top {design.top}",
        *yosys.write(design, MAPPED),
    ]
    yosys.run(workspace, "synthesise", script)
    top = yosys.modules(workspace, MAPPED)[design.top]
    yosys.check_parameters(design, top)
    return Mapped(Netlist.from_module(top), {})


def separate_modules(modules: Modules, top: str, mapping: MappingOptions) -> list[str]:
    """The modules to map on their own. The rest merge into their parents, to be optimised there."""

    def cells_in(name: str) -> Iterator[Json]:
        for cell in modules[name]["cells"].values():
            yield cell
            if cell["type"] in modules:
                yield from cells_in(cell["type"])

    def is_separate(name: str, copies: int) -> bool:
        cells = [cell for cell in cells_in(name) if cell["type"] not in modules]
        gates = sum(map(_gates, cells))
        if copies > 1:
            return gates >= mapping.min_repeated_gates
        stateless = not any(STATEFUL_CELL.search(cell["type"]) for cell in cells)
        return stateless and gates >= mapping.min_stateless_gates

    instances = Counter(cell["type"] for cell in cells_in(top) if cell["type"] in modules)
    # slang makes a module for each instance, and names it SOURCE$INSTANCE.
    copies = Counter(name.partition("$")[0] or name for name in instances.elements())
    return [name for name in instances if is_separate(name, copies[name.partition("$")[0] or name])]


def bound_to_surroundings(modules: Modules) -> set[str]:
    """The modules that could come out far larger on their own than in their place.

    A RAM or a multiplier may need a register next door to become a block, and a constant input
    may remove most of a module. Bundled cores are written so that neither happens.
    """

    @cache
    def has_block(name: str) -> bool:
        memories = modules[name].get("memories", {}).values()
        return any(m["width"] * m["size"] > MAX_TABLE_BITS for m in memories) or any(
            has_block(cell["type"]) if cell["type"] in modules else BLOCK_CELL.match(cell["type"])
            for cell in modules[name]["cells"].values()
        )

    # A constant may pass from a module's input on to its children.
    tied: list[str] = []
    cells = [cell for module in modules.values() for cell in module["cells"].values()]
    for cell in (cell for cell in cells if cell["type"] in modules):
        if any(isinstance(bit, str) for bit in pin_bits(cell, "input")):
            tied.append(cell["type"])
    for name in tied:
        children = {cell["type"] for cell in modules[name]["cells"].values()}
        tied += children.intersection(modules).difference(tied)
    return {*tied, *filter(has_block, modules)}


def _gates(cell: Json) -> int:
    """Half the input bits: one gate a bit for a bitwise operator, and a tree for a table."""
    return len(list(pin_bits(cell, "input"))) // 2 if "port_directions" in cell else 0


def _map_by_module(spec: SynthesiseSpec, workspace: Workspace) -> dict[str, str]:
    design, mapping = spec.design, spec.mapping
    # Saved before any cleaning, which would hide an instance of a module that does not exist.
    script = [
        *yosys.read(design, workspace),
        "proc",
        "write_rtlil elaborated.il",
        "opt_expr",
        "opt_clean",
    ]
    yosys.run(workspace, "1-elaborate", [*script, "write_json elaborated.json"])
    elaborated = yosys.modules(workspace, "elaborated.json")
    yosys.check_parameters(design, elaborated[design.top])
    units = [] if mapping.flatten else separate_modules(elaborated, design.top, mapping)
    if design.upload:
        bound = bound_to_surroundings(elaborated)
        units = [unit for unit in units if unit not in bound]

    trials = _map(spec, workspace, "2-map", units, mapping.recipes)
    best = choose(trials, design.top, spec.family, mapping.speed_weight)
    if design.upload and units:
        # Only the flat design shows what its boundaries hide, such as a constant that is computed.
        recipes = [
            recipe.model_copy(update={"name": f"flat-{recipe.name}"})
            for recipe in mapping.recipes
            if recipe.abc_script or best.luts <= MAX_RESTRUCTURED_LUTS
        ]
        flat = _map(spec, workspace, "2-map-flat", [], recipes)
        rival = choose(flat, design.top, spec.family, mapping.speed_weight)
        best, trials = min(best, rival, key=lambda each: each.cost), trials | flat

    winners = dict(best.recipes)
    workspace.write("winners.json", json.dumps(winners), keep=True)
    chosen = {name: module for trial in trials.values() for name, module in trial.items()}
    chosen |= {name: trials[recipe][name] for name, recipe in winners.items()}
    workspace.write("chosen.json", json.dumps({"modules": chosen}), keep=True)
    join = ["read_json chosen.json", "setattr -mod -unset keep_hierarchy", "flatten", "opt_clean"]
    yosys.run(workspace, "3-join", [*join, "stat", *yosys.write(design, MAPPED)])
    return {_source_name(name, chosen[name]): recipe for name, recipe in winners.items()}


def _map(
    spec: SynthesiseSpec, workspace: Workspace, step: str, units: list[str], recipes: list[Recipe]
) -> dict[str, Modules]:
    """The design as each recipe maps it, with these modules kept apart."""
    synth = f"{spec.family.synth} -top {spec.design.top}"
    script = [
        "read_rtlil elaborated.il",
        *(f"setattr -mod -set keep_hierarchy 1 {yosys.pattern(unit)}" for unit in units),
        *spec.family.prelude,
        f"{synth} -run :map_luts",
        "design -save gates",
    ]
    for recipe in recipes:
        widths = [] if recipe.wide_luts else spec.family.narrow_luts
        script += [
            "design -load gates",
            _abc_script(recipe),
            " ".join([synth, *widths, "-run map_luts:check"]),
            *yosys.write(spec.design, f"{recipe.name}.json"),
        ]
    yosys.run(workspace, step, script)
    return {recipe.name: yosys.modules(workspace, f"{recipe.name}.json") for recipe in recipes}


def _abc_script(recipe: Recipe) -> str:
    if not recipe.abc_script:
        return "scratchpad -unset abc9.script"
    return f"scratchpad -set abc9.script {yosys.abc_script(recipe.abc_script)}"


def _source_name(name: str, module: Json) -> str:
    return str(module["attributes"].get("hdlname", name))
