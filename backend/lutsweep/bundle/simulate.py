"""Checks this design against its known answers again, and counts its cycles."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lutsweep.bundle.reproduce import BUNDLE, Json, conclude, enter, load, run
else:
    from reproduce import BUNDLE, conclude, enter, load, run


def run_own_bench(compiled: str, check: "Json") -> None:
    Path("log.txt").write_bytes(b"")
    run("vvp", "-n", compiled, "-none")
    print(said := Path("log.txt").read_text(errors="replace"))
    sys.exit(check["pass_text"] not in said or check["fail_text"] in said)


def run_cocotb(compiled: str, simulation: "Json") -> None:
    from cocotb_tools.runner import get_runner  # a bench of the design's own does not need it

    Path(compiled).replace("sim.vvp")
    (verdict := Path("verdict.json")).unlink(missing_ok=True)
    sys.path[:0] = sorted({str(Path(path).parent.resolve()) for path in simulation["bench"]})
    get_runner("icarus").test(
        "bench", simulation["top"], hdl_toplevel_lang="verilog", build_dir="."
    )
    if not verdict.exists() or "figures" not in (found := load(verdict)):
        sys.exit("The simulation failed. The lines above say why.")
    recorded = simulation["figures"]
    conclude([(name, value, recorded.get(name)) for name, value in found["figures"].items()])


def main() -> None:
    simulation = load(BUNDLE / "flow.json")["simulation"]
    if (simulation["own_bench"] or {}).get("probe"):
        sys.exit("This script does not run VHDL benches. The bench is in simulation/, for GHDL.")
    enter("simulation", simulation)
    for script in simulation["scripts"]:
        run("yosys", "-Q", "-s", script)
    if not (command := simulation["compile"]):
        sys.exit("This simulation failed before it was compiled. result.json says why.")
    run(*command)
    compiled = command[command.index("-o") + 1]
    if simulation["own_bench"]:
        run_own_bench(compiled, simulation["own_bench"])
    else:
        run_cocotb(compiled, simulation)


if __name__ == "__main__":
    main()
