"""Maps the core, measures it alone, and only then puts it in its harness."""

import json

from lutsweep.domain.figures import Gates, Synthesised
from lutsweep.domain.jobs import SynthesiseSpec
from lutsweep.domain.targets import Family
from lutsweep_worker.origins import record_origins
from lutsweep_worker.synthesis.cells import area_of, kind_of, logic_levels, require_logic
from lutsweep_worker.synthesis.clocking import Clocking
from lutsweep_worker.synthesis.harness import with_harness
from lutsweep_worker.synthesis.mapping import map_design
from lutsweep_worker.synthesis.netlist import Netlist
from lutsweep_worker.synthesis.standard_cells import map_to_library
from lutsweep_worker.workspace import Workspace


def synthesise(spec: SynthesiseSpec, workspace: Workspace) -> Synthesised | Gates:
    family = spec.family
    if family.library:
        return map_to_library(spec, family.library, workspace)
    mapped = map_design(spec, workspace)
    core = mapped.netlist.canonical()
    require_logic(core)

    area = area_of(core.counts(), family)
    record_origins(mapped.netlist, spec, workspace)
    figures = Synthesised(
        area=area,
        logic_levels=logic_levels(core, family),
        cells=core.counts(),
        recipes=mapped.recipes,
        netlist=None,
        harness_ffs=0,
    )
    if not (harness := family.harness):
        return figures

    clocking = Clocking(core, family)
    names = clocking.names(mapped.netlist)
    harnessed = with_harness(core, clocking, names, harness)
    routed_types = {harnessed.cells[name]["type"] for name in core.cells}
    untimed = _untimed(
        routed_types, clocking.derived_name(mapped.netlist), family, figures.logic_levels is None
    )
    added = harnessed.counts() - core.counts()
    harness_luts = added[harness.feeder.lut.type] if harness.feeder else 0
    if family.lut_site:
        together = _packed(harnessed, "harnessed", family, workspace) if family.shared_sites else 0
        area = area.model_copy(update={"luts": _packed(core, "core", family, workspace)})
        harness_luts += max(together - area.luts, 0)
    measured = {
        "area": area,
        "netlist": None if untimed else workspace.publish("netlist.json", harnessed.to_json()),
        "harness_ffs": sum(added[t] for t in {harness.rising.type, harness.falling.type}),
        "harness_luts": harness_luts,
        "clocks": names,
        "untimed": untimed,
    }
    return figures.model_copy(update=measured)


def _untimed(cell_types: set[str], derived: str | None, family: Family, loops: bool) -> str | None:
    """nextpnr would leave such paths out, and report too high an Fmax."""
    kinds = [kind_of(cell_type, family) for cell_type in cell_types]
    if cells := sorted({kind.untimed for kind in kinds if kind.untimed}):
        return (
            f"nextpnr has no true delays for the {' and '.join(cells)} of {family.title}, so it "
            "cannot give this design's Fmax. Build them from logic, or choose another family."
        )
    if derived:
        return (
            f"The clock {derived} is made by logic, and nextpnr does not time the paths to and "
            "from it. Use a clock enable, or bring that clock in by a port of its own."
        )
    return "The logic has a combinational loop, which has no delay to measure." if loops else None


def _packed(netlist: Netlist, name: str, family: Family, workspace: Workspace) -> int:
    """Packing adds the LUTs that feed and end carry chains, and that drive constants."""
    assert family.router
    ports = netlist.ports if family.packs_ports else {}
    workspace.write(f"{name}.json", Netlist(ports, netlist.cells).to_json())
    workspace.keep("packed.json")
    workspace.run(
        family.router,
        *family.pack_arguments,
        *("--pack-only", "--json", f"{name}.json", "--report", "packed.json"),
    )
    return int(json.loads(workspace.read("packed.json"))["utilization"][family.lut_site]["used"])
