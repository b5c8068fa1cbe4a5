"""Routes `auto`'s netlists with each of nextpnr's placers, to choose the one that `auto` uses.

Run: python benchmarks/placers.py [TARGET]
"""

import sys
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from threading import Event

from rich.console import Console

from lutsweep.artifacts import ArtifactStore
from lutsweep.catalog.targets import fpga_targets
from lutsweep.confinement.wasm import BUNDLED_ROUTER
from lutsweep.domain.figures import Routed, Synthesised
from lutsweep.domain.jobs import RouteSpec
from lutsweep.domain.requests import CoreSelection, SweepRequest
from lutsweep.local.provision import provision
from lutsweep.services.planning import Planner
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain
from lutsweep_worker.execution import execute

CORES = [
    CoreSelection(core="keccak-f", params={"arch": ["x1", "x2", "ppl2"]}),
    CoreSelection(core="aes128"),
    CoreSelection(core="salsa20"),
]


def compare(settings: Settings, target: str) -> None:
    toolchain = Toolchain.of(settings)
    request = SweepRequest(cores=CORES, targets=[target])
    plan = Planner(request, settings, toolchain.versions).plan()
    for content in plan.files:
        ArtifactStore(settings.artifacts).put(content)
    specs = {job.spec.key: job.spec for job in plan.jobs}

    def route(netlist: str, placer: str) -> tuple[float, float]:
        spec = RouteSpec(
            tools=toolchain.versions["route"],
            netlist=netlist,
            router=BUNDLED_ROUTER,
            arguments=[*(fpga_targets()[target].route_arguments or []), "--placer", placer],
            seed=1,
        )
        outcome = execute(spec, settings, toolchain, Event())
        assert isinstance(outcome.result, Routed), outcome.result
        return outcome.result.fmax_mhz, outcome.tool_cpu_s

    print("| Variant | heap MHz | static MHz | heap CPU s | static CPU s |\n|---|--:|--:|--:|--:|")
    clocks, times = [], []
    for point in plan.points.values():
        mapped = execute(specs[point.synthesis or ""], settings, toolchain, Event()).result
        assert isinstance(mapped, Synthesised) and mapped.netlist, mapped
        (heap_mhz, heap_s), (static_mhz, static_s) = (
            route(mapped.netlist, placer) for placer in ("heap", "static")
        )
        clocks.append(static_mhz / heap_mhz)
        times.append(static_s / heap_s)
        figures = f"{heap_mhz:.1f} | {static_mhz:.1f} | {heap_s:.0f} | {static_s:.0f}"
        print(f"| {point.core} {point.params['arch']} | {figures} |", flush=True)
    print(f"static / heap: Fmax {geometric_mean(clocks):.2f}, time {geometric_mean(times):.2f}")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        scratch = Settings(home=Path(home))
        provision(scratch, Console(stderr=True))
        compare(scratch, sys.argv[1] if len(sys.argv) > 1 else "ecp5-85k-6")
