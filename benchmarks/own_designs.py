"""Takes Verilog designs from their files to routed rows, and checks the area against bare tools.

python benchmarks/own_designs.py TOP=FOLDER_OR_FILE...
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from plain_loop import TOOLCHAIN

from lutsweep.catalog.targets import fpga_targets
from lutsweep.confinement.wasm import BUNDLED_ROUTER

TARGET = "ecp5-25k-6"
TIMEOUT_S = 3600


def direct_area(top: str, path: Path) -> tuple[int, int, int]:
    """LUTs, flip-flops and block RAMs, with no code of ours between the tools."""
    files = [path] if path.is_file() else sorted(path.rglob("*.v"))
    sources = " ".join(f'"{file.resolve()}"' for file in files)
    script = f"read_verilog -defer -sv {sources}; synth_ecp5 -top {top} -json mapped.json"
    pack = [*fpga_targets()[TARGET].family.pack_arguments, "--pack-only", "--json", "mapped.json"]
    with TemporaryDirectory() as folder:
        for tool, *arguments in (["yosys", "-p", script], [BUNDLED_ROUTER, *pack, "--report", "r"]):
            subprocess.run(
                [*TOOLCHAIN.command(tool), *arguments],
                cwd=folder,
                env=TOOLCHAIN.environment,
                capture_output=True,
                timeout=TIMEOUT_S,
                check=True,
            )
        sites = json.loads(Path(folder, "r").read_bytes())["utilization"]
    return sites["TRELLIS_COMB"]["used"], sites["TRELLIS_FF"]["used"], sites["DP16KD"]["used"]


def main(designs: list[str]) -> None:
    print("| Top | Direct LUTs, FFs, BRAMs | `plain` | MHz | `auto` | MHz | Seconds |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for top, _, path in (design.partition("=") for design in designs):
        options = ["--top", top, "-t", TARGET, "--seeds", "1", "--strategy", "auto,plain"]
        started = time.monotonic()
        command = [sys.executable, "-m", "lutsweep", "run", path, *options, "--format", "json"]
        done = subprocess.run(command, stdout=subprocess.PIPE, timeout=TIMEOUT_S, check=True)
        seconds = time.monotonic() - started
        auto, plain = (
            f"{row['luts']}, {row['ffs']}, {row['brams']:g} | {row['fmax_mhz']:.1f}"
            for row in json.loads(done.stdout)
        )
        direct = ", ".join(map(str, direct_area(top, Path(path))))
        print(f"| {top} | {direct} | {plain} | {auto} | {seconds:.0f} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
