"""Checks this design against its known answers again, and counts its cycles."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from cocotb_tools.runner import get_runner

if TYPE_CHECKING:
    from lutsweep.bundle.reproduce import BUNDLE, conclude, load
else:
    from reproduce import BUNDLE, conclude, load


def main() -> None:
    simulation, folder = load(BUNDLE / "flow.json")["simulation"], BUNDLE / "design"
    design, verdict = simulation["design"], folder / "verdict.json"
    sys.path[:0] = sorted({str(folder / Path(file["path"]).parent) for file in simulation["bench"]})
    verdict.unlink(missing_ok=True)
    runner = get_runner("icarus")
    runner.build(
        sources=[folder / file["path"] for file in design["sources"]],
        hdl_toplevel=design["top"],
        parameters=design["parameters"],
        build_dir=folder,
        always=True,
    )
    runner.test(test_module="bench", hdl_toplevel=design["top"], build_dir=folder)
    if not verdict.exists() or "figures" not in (found := load(verdict)):
        sys.exit("The simulation failed. The lines above say why.")
    recorded = simulation["figures"]
    conclude([(name, value, recorded.get(name)) for name, value in found["figures"].items()])


if __name__ == "__main__":
    main()
