"""What a user would script without lutsweep, and Edalize runs: default synth_ecp5 and nextpnr."""

import json
import os
import resource
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from journal import Entry, once

from lutsweep.catalog.targets import fpga_targets
from lutsweep.confinement.wasm import BUNDLED_ROUTER
from lutsweep.domain.digest import digest_bytes
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain
from lutsweep_worker.routing import read_report
from lutsweep_worker.synthesis.clocking import Clocking
from lutsweep_worker.synthesis.harness import with_harness
from lutsweep_worker.synthesis.netlist import Netlist

SETTINGS = Settings()
TOOLCHAIN = Toolchain.of(SETTINGS)
RING = SETTINGS.hdl / "common/rtl/round_ring.sv"


@dataclass(frozen=True)
class Rtl:
    sources: list[Path]
    top: str
    parameters: dict[str, int]

    @property
    def digests(self) -> list[str]:
        return [digest_bytes(path.read_bytes()) for path in self.sources]


def plain(rtl: Rtl, target: str, limit_s: int, journal: Path) -> Entry:
    """Its `luts`, `cpu_s` and `fmax_mhz`, which is None if the route was stopped at the limit.

    The loop gets every favour: no simulation, and its harness and its area come off the clock.
    """
    tools = [TOOLCHAIN.versions["synthesise"][name] for name in ("yosys", "nextpnr")]
    inputs = [rtl.digests, rtl.parameters, target, limit_s, tools]
    return once(journal, inputs, lambda: _build(rtl, target, limit_s))


def _build(rtl: Rtl, target_name: str, limit_s: int) -> Entry:
    target = fpga_targets()[target_name]
    assert target.route_arguments and target.family.harness
    sources = " ".join(f'"{path}"' for path in rtl.sources)
    values = "".join(f" -chparam {name} {value}" for name, value in rtl.parameters.items())
    script = (
        f"read_verilog -defer -sv {sources}; hierarchy -top {rtl.top}{values}; "
        "rename -top top; synth_ecp5 -json mapped.json"
    )
    router = [BUNDLED_ROUTER, *target.route_arguments, "--timing-allow-fail", "--seed", "1"]
    with TemporaryDirectory() as name:
        work = Path(name)
        cpu_s = _run(work, limit_s, "yosys", "-p", script)
        mapped = json.loads((work / "mapped.json").read_bytes())["modules"]["top"]
        core = Netlist.from_module(mapped).canonical()
        clocking = Clocking(core, target.family)
        harnessed = with_harness(core, clocking, clocking.names(core), target.family.harness)
        (work / "core.json").write_bytes(core.to_json())
        (work / "netlist.json").write_bytes(harnessed.to_json())
        _run(work, limit_s, *router, "--pack-only", "--json", "core.json", "--report", "area.json")
        cpu_s += _run(work, limit_s, *router, "--json", "netlist.json", "--report", "routed.json")
        area, routed = json.loads((work / "area.json").read_bytes()), work / "routed.json"
        rate = read_report(json.loads(routed.read_bytes())).fmax_mhz if routed.exists() else None
    return {"luts": area["utilization"]["TRELLIS_COMB"]["used"], "fmax_mhz": rate, "cpu_s": cpu_s}


def _run(folder: Path, limit_s: int, tool: str, *arguments: str) -> float:
    """The tool's CPU time, with its children's."""
    process = subprocess.Popen(
        [*TOOLCHAIN.command(tool), *arguments],
        cwd=folder,
        env=TOOLCHAIN.environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    resource.prlimit(process.pid, resource.RLIMIT_CPU, (limit_s, limit_s))
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode in (0, -signal.SIGKILL), f"{tool} failed"
    return usage.ru_utime + usage.ru_stime
