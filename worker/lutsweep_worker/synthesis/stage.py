"""Maps the core, measures it alone, and only then puts it in its harness."""

import json

from lutsweep.domain.figures import Gates, Synthesised
from lutsweep.domain.jobs import SynthesiseSpec
from lutsweep.domain.targets import Family
from lutsweep_worker.origins import record_origins
from lutsweep_worker.synthesis.cells import area_of, logic_levels, require_logic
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
    netlist, harness_ffs = None, 0
    if family.router:
        area = area.model_copy(update={"luts": _packed_luts(core, family, workspace)})
        harnessed = with_harness(core, spec.design.clock)
        harness_ffs = len(harnessed.cells) - len(core.cells)
        netlist = workspace.publish("netlist.json", harnessed.to_json())
    return Synthesised(
        area=area,
        logic_levels=logic_levels(core, family),
        cells=core.counts(),
        recipes=mapped.recipes,
        netlist=netlist,
        harness_ffs=harness_ffs,
    )


def _packed_luts(core: Netlist, family: Family, workspace: Workspace) -> int:
    """Packing adds the LUTs that feed and end carry chains, and that drive constants."""
    assert family.router
    workspace.write("core.json", core.to_json())
    workspace.keep("packed.json")
    workspace.run(
        family.router,
        *family.pack_arguments,
        *("--pack-only", "--json", "core.json", "--report", "packed.json"),
    )
    return int(json.loads(workspace.read("packed.json"))["utilization"][family.lut_site]["used"])
