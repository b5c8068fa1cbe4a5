"""What a user would script without lutsweep: default synth_ecp5, then default nextpnr."""

import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from lutsweep.catalog.targets import fpga_targets
from lutsweep.confinement.wasm import BUNDLED_ROUTER
from lutsweep.domain.cores import Variant
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain
from lutsweep_worker.routing import read_report
from lutsweep_worker.synthesis.clocking import Clocking
from lutsweep_worker.synthesis.harness import with_harness
from lutsweep_worker.synthesis.netlist import Netlist

TIMEOUT_S = 2 * 3600


@dataclass(frozen=True)
class Measured:
    luts: int
    fmax_mhz: float
    seconds: float


def plain_loop(
    variants: list[Variant], target: str, folder: Path, cores: int
) -> tuple[float, dict[str, Measured]]:
    """The loop's wall time, and its figures by variant.

    It gets every favour: the largest designs first, no simulation, and its area counted off the
    clock.
    """
    settings = Settings()
    toolchain = Toolchain.of(settings)
    family = fpga_targets()[target].family
    device = fpga_targets()[target].route_arguments or []

    def run(variant: Variant, tool: str, *arguments: str) -> None:
        subprocess.run(
            [*toolchain.command(tool), *arguments],
            cwd=folder / str(variant.rank),
            env=toolchain.environment,
            capture_output=True,
            timeout=TIMEOUT_S,
            check=True,
        )

    def build(variant: Variant) -> float:
        started, work = time.monotonic(), folder / str(variant.rank)
        work.mkdir(parents=True)
        manifest, top = variant.core.manifest, variant.core.manifest.top
        sources = " ".join(f'"{settings.hdl / path}"' for path in manifest.sources)
        values = "".join(f" -chparam {k} {v}" for k, v in variant.hdl_parameters.items())
        script = f"read_verilog -defer -sv {sources}; hierarchy -top {top}{values}; "
        run(variant, "yosys", "-p", f"{script}rename -top {top}; synth_ecp5 -json mapped.json")
        mapped = json.loads((work / "mapped.json").read_bytes())["modules"][top]
        core = Netlist.from_module(mapped).canonical()
        (work / "core.json").write_bytes(core.to_json())
        assert family.harness
        clocking = Clocking(core, family)
        harnessed = with_harness(core, clocking, clocking.names(core), family.harness)
        (work / "netlist.json").write_bytes(harnessed.to_json())
        route = ("--seed", "1", "--json", "netlist.json", "--report", "routed.json")
        run(variant, BUNDLED_ROUTER, *device, "--timing-allow-fail", *route)
        return time.monotonic() - started

    def figures(variant: Variant, seconds: float) -> Measured:
        run(
            variant,
            BUNDLED_ROUTER,
            *device,
            "--pack-only",
            "--json",
            "core.json",
            "--report",
            "area.json",
        )
        area, routed = (
            json.loads((folder / str(variant.rank) / name).read_bytes())
            for name in ("area.json", "routed.json")
        )
        luts = area["utilization"]["TRELLIS_COMB"]["used"]
        return Measured(luts, read_report(routed).fmax_mhz, seconds)

    largest_first = sorted(variants, key=lambda variant: -variant.size)
    started = time.monotonic()
    with ThreadPoolExecutor(cores) as pool:
        times = list(pool.map(build, largest_first))
    wall_s = time.monotonic() - started
    return wall_s, {v.label: figures(v, s) for v, s in zip(largest_first, times, strict=True)}
