"""Synthesis to a Liberty library: area in gate equivalents, and a clock estimate before layout."""

import re

from lutsweep.domain.figures import Gates
from lutsweep.domain.jobs import Cause, SynthesiseSpec
from lutsweep.domain.targets import CellLibrary
from lutsweep_worker.synthesis import yosys
from lutsweep_worker.synthesis.cells import require_logic
from lutsweep_worker.synthesis.netlist import Netlist
from lutsweep_worker.synthesis.yosys import MAPPED, Modules
from lutsweep_worker.workspace import LOG, JobFailedError, Workspace

LIBERTY = "cells.lib"
REGISTER = "is_register"


def map_to_library(spec: SynthesiseSpec, library: CellLibrary, workspace: Workspace) -> Gates:
    modules = _run(spec, library, workspace)
    top = modules[spec.design.top]
    yosys.check_parameters(spec.design, top)
    netlist = Netlist.from_module(top)
    require_logic(netlist)

    def in_file(cell: str) -> float:
        return float(modules.get(cell, {}).get("attributes", {}).get("area", 0))

    def area(cell: str) -> float:
        if found := in_file(cell) or library.areas.get(cell):
            return found
        raise JobFailedError(
            Cause.UNKNOWN_CELL,
            f"The library gives the cell {cell} no area, and counting it as zero would fake a "
            "saving. Give it one under `areas` in the target's definition.",
        )

    area(library.driving_cell)  # ABC would only warn of a misspelt one, and time without it
    counts = netlist.counts()
    return Gates(
        kge=sum(count * area(cell) for cell, count in counts.items()) / area(library.gate) / 1000,
        ffs=sum(REGISTER in cell["attributes"] for cell in netlist.cells.values()),
        period_ns=round(_logic_ns(workspace) + library.register_ns, 3),
        cells=counts,
        assumed_areas={cell: area(cell) for cell in counts if not in_file(cell)},
    )


def _run(spec: SynthesiseSpec, library: CellLibrary, workspace: Workspace) -> Modules:
    workspace.write(LIBERTY, workspace.store.get(library.digest))
    limits = f"set_driving_cell {library.driving_cell}\nset_load {library.load_ff}\n"
    workspace.write("limits.abc", limits, keep=True)
    abc = f"abc -liberty {LIBERTY} -constr limits.abc"
    if spec.mapping.cell_script:
        abc += f" -script {yosys.abc_script(spec.mapping.cell_script)}"
    workspace.keep(MAPPED)
    script = [
        *yosys.read(spec.design, workspace),
        f"read_liberty -lib -ignore_miss_func {LIBERTY}",
        f"{spec.family.synth} -top {spec.design.top}",
        f"dfflibmap -liberty {LIBERTY}",
        f"setattr -set {REGISTER} 1 t:* t:$* %d",  # so far, only registers are library cells
        abc,
        "opt_clean -purge",
        f"write_json {MAPPED}",
    ]
    yosys.run(workspace, "synthesise", script)
    return yosys.modules(workspace, MAPPED)


def _logic_ns(workspace: Workspace) -> float:
    """The longest path between registers and ports. ABC has no report of it but its log."""
    log = workspace.read(LOG)
    delays = re.findall(rb"^ABC: WireLoad .* Delay = *([\d.]+) ps", log, re.MULTILINE)
    if not delays and b"nothing to map" not in log:
        raise JobFailedError(Cause.TOOL_ERROR, "ABC reported no delay. Its log may say why.")
    return max(map(float, delays), default=0) / 1000
