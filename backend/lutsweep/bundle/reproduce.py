"""Measures this design again with the bare tools, and compares. README.md says what it needs."""

import argparse
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lutsweep_worker.synthesis.netlist import Netlist
else:
    from netlist import Netlist

Json = dict[str, Any]
Check = tuple[str, object, object]  # a figure's name, its value here, and the recorded one

BUNDLE = Path(__file__).resolve().parent
RESOURCES = ("luts", "ffs", "brams", "dsps")


def load(path: Path | str) -> Any:
    return json.loads(Path(path).read_bytes())


def run(tool: str, *arguments: str) -> None:
    variable = tool.partition("-")[0].upper()
    program = os.environ.get(variable) or shutil.which(tool) or shutil.which(f"yowasp-{tool}")
    if not program:
        sys.exit(f"{tool} was not found. Put it on the PATH, or name it in ${variable}.")
    print("$", tool, *arguments, file=sys.stderr)
    with Path("log.txt").open("ab") as log:
        if subprocess.call([program, *arguments], stdout=log, stderr=subprocess.STDOUT):
            sys.exit(f"{tool} failed. Its log is {Path('log.txt').resolve()}.")


def enter(folder: str, job: Json) -> None:
    """The links give files the names by which the sources include or read them."""
    os.chdir(BUNDLE / folder)
    for name, target in job["links"].items():
        if not (link := Path(name)).exists():
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(target)


def area(counts: Mapping[str, int], family: Json) -> dict[str, float]:
    def kind(cell_type: str) -> Any:
        return next(kind for kind in family["cells"] if re.fullmatch(kind["types"], cell_type))

    return {r: sum(kind(t)[r] * count for t, count in counts.items()) for r in RESOURCES}


def choose(synthesis: Json) -> None:
    """Take each module from the recipe that won. Version 1 of `auto` took the smallest."""
    trials = [load(f"{recipe}.json")["modules"] for recipe in synthesis["recipes"]]
    own = [name for name, module in trials[0].items() if "blackbox" not in module["attributes"]]

    def luts(module: Json) -> float:
        counts = Netlist.from_module(module).counts()
        return area({t: n for t, n in counts.items() if t not in own}, synthesis["family"])["luts"]

    chosen = {name: module for trial in trials for name, module in trial.items()}
    chosen |= {name: min((trial[name] for trial in trials), key=luts) for name in own}
    if Path("winners.json").exists():
        winners = load("winners.json")
        by_recipe = {recipe: load(f"{recipe}.json")["modules"] for recipe in {*winners.values()}}
        # A flat winner may use cells of the library that no other trial has.
        chosen = {name: module for t in by_recipe.values() for name, module in t.items()} | chosen
        chosen |= {name: by_recipe[recipe][name] for name, recipe in winners.items()}
    Path("chosen.json").write_text(json.dumps({"modules": chosen}))


def synthesise(synthesis: Json) -> Iterator[Check]:
    for script in synthesis["scripts"]:
        if Path(script).read_text(encoding="utf-8").startswith("read_json chosen.json"):
            choose(synthesis)
        run("yosys", "-Q", "-s", script)
    modules, family = load("mapped.json")["modules"], synthesis["family"]
    mapped = Netlist.from_module(modules[synthesis["top"]])
    if library := family["library"]:

        def size(cell: str) -> float:
            return float(modules[cell]["attributes"].get("area", 0)) or float(
                library["areas"][cell]
            )

        total = sum(size(cell) * count for cell, count in mapped.counts().items())
        yield "kge", total / size(library["gate"]) / 1000, synthesis["figures"].get("kge")
        return

    core = mapped.canonical()
    found = area(core.counts(), family)
    ports = core.ports if family.get("packs_ports", True) else {}
    Path("core.json").write_bytes(Netlist(ports, core.cells).to_json())
    if synthesis["pack"]:
        run(*synthesis["pack"])
        found["luts"] = load("packed.json")["utilization"][family["lut_site"]]["used"]
    for name in RESOURCES:
        yield name, found[name], synthesis["figures"].get("area", {}).get(name)

    if Path("harness.json").exists():
        harness = load("harness.json")
        netlist = Netlist(harness["ports"], core.cells | harness["cells"]).to_json()
        Path("netlist.json").write_bytes(netlist)
        yield "netlist", hashlib.sha256(netlist).hexdigest(), synthesis["figures"]["netlist"]


def route(seed: Json) -> Check:
    if Path("spacers.json").exists():  # only a congested seed has them
        (top,) = load("netlist.json")["modules"].values()
        spacers = load("spacers.json")
        cells = {name: cell for name, cell in top["cells"].items() if name not in spacers}
        cells |= spacers if seed["congested"] else {}
        Path("netlist.json").write_bytes(Netlist(top["ports"], cells).to_json())
    run(*seed["command"])
    slowest = min(clock["achieved"] for clock in load("report.json")["fmax"].values())
    return f"fmax_mhz, seed {seed['seed']}", round(slowest, 2), seed["fmax_mhz"]


def conclude(checks: list[Check]) -> None:
    for name, found, recorded in checks:
        print(
            f"{name}: {found}", "(as recorded)" if found == recorded else f"(recorded: {recorded})"
        )
    sys.exit(any(found != recorded for _, found, recorded in checks))


def main() -> None:
    flow = load(BUNDLE / "flow.json")
    seeds = {seed["seed"]: seed for seed in flow["routes"] if seed["command"]}
    measured = [number for number, seed in seeds.items() if seed["fmax_mhz"]]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="*", choices=seeds, default=measured)
    chosen = parser.parse_args().seeds
    if not flow["synthesis"]:
        sys.exit("This result was not synthesised. simulate.py repeats its simulation.")
    enter("design", flow["synthesis"])
    conclude([*synthesise(flow["synthesis"]), *(route(seeds[seed]) for seed in chosen)])


if __name__ == "__main__":
    main()
