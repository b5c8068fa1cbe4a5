"""A folder for LUTSWEEP_EDA_BIN whose nextpnr does nothing, for loading the queue.

Yosys and Icarus Verilog are the real ones. The router's Fmax is 100 MHz plus its seed.
"""

from pathlib import Path

from lutsweep.toolchain import Toolchain

HOLD = "hold"
"""While the folder has a file of this name, the router hangs."""
BASE_MHZ = 100
TARGETS = [f"ecp5-{size}k-{speed}" for size in (25, 45, 85) for speed in (6, 7, 8)]

COUNTER = """
module counter #(parameter WIDTH = 8) (input clk, output reg [WIDTH-1:0] count);
  always @(posedge clk) count <= count + 1;
endmodule
"""

_ROUTER = f"""#!/bin/sh
for word; do
  case $last$word in
    -V) echo 'no-op (Version 1)'; exit;;
    *--pack-only) echo '{{"utilization": {{"TRELLIS_COMB": {{"used": 8}}}}}}' >packed.json; exit;;
    --seed*) seed=$word;;
  esac
  last=$word
done
while [ -e "${{0%/*}}/{HOLD}" ]; do echo held; sleep 0.1; done
echo '{{"modules": {{"top": {{"cells": {{}}}}}}}}' >routed.json
echo '{{"fmax": {{"clk": {{"achieved": '$(({BASE_MHZ} + seed))'}}}},
  "critical_paths": [{{"from": "posedge clk", "to": "posedge clk", "path": [
    {{"type": "logic", "delay": 1, "from": {{"cell": "a"}}, "to": {{"cell": "b"}}}}
  ]}}]}}' >report.json
"""


def install(folder: Path, toolchain: Toolchain) -> Path:
    programs = folder / "bin"
    programs.mkdir(parents=True)
    for tool in ("yosys", "iverilog", "vvp"):
        (programs / tool).symlink_to(toolchain.server(tool))
    (router := programs / "nextpnr-ecp5").write_text(_ROUTER)
    router.chmod(0o755)
    return programs
