"""Runs Verilator's lint on all cores, or on those named.

Each core is linted on the smallest variants that between them use every value and every form.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from rich.progress import Progress

from lutsweep import catalog
from lutsweep.local.provision import install
from lutsweep.settings import Settings

VERILATOR = "verilator=5.052"
# Its package asks for a C++ compiler, ten times its own size, that linting never calls.
NEEDED = ("verilator", "libgcc", "libstdcxx", "libzlib")


def verilator(settings: Settings) -> Path:
    prefix = settings.cache / VERILATOR.replace("=", "-")
    if not (prefix / "installed").exists():
        settings.cache.mkdir(parents=True, exist_ok=True)
        with Progress() as progress:
            task = progress.add_task("Installing Verilator", total=None)
            install([VERILATOR], settings.conda_channel, prefix, progress, task, only=NEEDED)
        (prefix / "installed").touch()
    return prefix / "bin" / "verilator_bin"


def designs(hdl: Path, names: list[str]) -> Iterator[list[str]]:
    for core in catalog.load_cores(hdl).values():
        if names and core.name not in names:
            continue
        manifest = core.manifest
        forms = [[*form.models, *form.sources] for form in manifest.forms] or [[]]
        variants = sorted(core.variants({}, all_values=True), key=lambda variant: variant.size)
        seen: set[object] = set()
        for variant, form in product(variants, forms):
            if not seen >= (uses := {tuple(form), *variant.params.items()}):
                seen |= uses
                # Unsized, so that the number fits a parameter of any width.
                values = [f"-G{name}='d{value}" for name, value in variant.hdl_parameters.items()]
                yield ["--top-module", manifest.top, *values, *form, *manifest.sources]


def others(hdl: Path) -> Iterator[list[str]]:
    """The benchmarks' designs and the manual's example, each named after its top."""
    root = Path(__file__).parents[1]
    for top in (root / "docs/example/gcd.sv", *root.glob("benchmarks/**/*.sv")):
        yield ["-y", str(top.parent), "-y", str(hdl / "common/rtl"), str(top)]


def main() -> int:
    settings = Settings()
    # PROCASSINIT objects to a register's power-up value, which on an FPGA is real and free.
    command = [str(verilator(settings)), "--lint-only", "-Wall", "-Wno-PROCASSINIT", "--quiet"]

    def complaints(design: list[str]) -> str:
        done = subprocess.run(
            command + design, cwd=settings.hdl, capture_output=True, text=True, timeout=300
        )
        return f"{done.stderr}Verilator ended with {done.returncode}." if done.returncode else ""

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        names = sys.argv[1:]
        chosen = [*designs(settings.hdl, names), *([] if names else others(settings.hdl))]
        found = list(pool.map(complaints, chosen))
    print(*dict.fromkeys(filter(None, found)), f"Linted {len(found)} designs.", sep="\n")
    return int(any(found))


sys.exit(main())
