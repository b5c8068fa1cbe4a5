"""Measures what the atlas lacks, or has only for older sources: python scripts/atlas.py --help

It uses the service that the CLI would, and writes each batch as it ends, so it can be stopped.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Annotated

import typer

from lutsweep import catalog
from lutsweep.catalog import atlas
from lutsweep.catalog.libraries import load_targets
from lutsweep.catalog.papers import papers
from lutsweep.catalog.targets import strategies
from lutsweep.client import Client, connect
from lutsweep.domain import transfer
from lutsweep.domain.cores import Variant
from lutsweep.domain.transfer import Entry
from lutsweep.reporting.reproduction import STRATEGY, Reproduction
from lutsweep.settings import Settings

QUICK_ROUTE_S = 120
BATCH = 4

Design = tuple[str, str, str | None]


@cache
def wanted(part: str) -> dict[Design, Variant]:
    settings = Settings()
    cores, targets = catalog.load_cores(settings.hdl), load_targets(settings.cell_libraries).by_name
    if part == "presets":
        return {
            (core.name, variant.label, atlas.FPGA): variant
            for core in cores.values()
            for preset in atlas.PRESETS
            if preset in core.manifest.presets
            for variant in core.variants({}, preset=preset)
        }
    return {
        each.key[:3]: each.core.variants({name: [value] for name, value in each.params.items()})[0]
        for each in Reproduction(papers()[part], [], cores, targets).wanted.values()
    }


def design_of(entry: Entry) -> Design:
    return entry.row.core, entry.row.variant, entry.row.target


def seeds_due(entry: Entry | None, variant: Variant) -> int:
    """One seed shows how long a route takes. A quick one then gets three."""
    measured = entry and (entry.row.revision, entry.row.strategy_version)
    if entry is None or measured != (variant.core.revision, strategies()[STRATEGY].version):
        return 1
    is_quick = max(entry.provenance.route_cpu_s, default=QUICK_ROUTE_S) < QUICK_ROUTE_S
    return 3 if is_quick and entry.row.seeds == 1 else 0


def measure(client: Client, target: str, variants: Sequence[Variant], seeds: int) -> list[Entry]:
    cores = [{"core": variant.core.name, "params": variant.params} for variant in variants]
    sweep = client.submit({"name": "Atlas", "cores": cores, "targets": [target], "seeds": seeds})
    client.wait(sweep.id)
    query = {"sweep": sweep.id, "origin": atlas.ORIGIN}
    return transfer.read(b"".join(client.stream("GET", "/export", params=query)))


def batches(part: str, seeds: int, only: list[str]) -> Iterator[tuple[str, list[Variant]]]:
    have = {design_of(entry): entry for entry in atlas.read(part)}
    by_target: dict[str, list[Variant]] = {}
    for design, variant in sorted(wanted(part).items(), key=lambda item: item[1].size):
        words = f"{design[0]} {design[1]} {design[2]}".split()
        if seeds_due(have.get(design), variant) == seeds and set(only) <= set(words):
            by_target.setdefault(str(design[2]), []).append(variant)
    for target, variants in by_target.items():
        for start in range(0, len(variants), BATCH):
            yield target, variants[start : start + BATCH]


def main(
    parts: Annotated[list[str] | None, typer.Argument(help="Reports, or presets.")] = None,
    only: Annotated[
        list[str] | None, typer.Option(help="A core, a target or NAME=VALUE. Repeatable.")
    ] = None,
    most_seeds: int = 3,
) -> None:
    with connect() as client:
        targets = {target["name"] for target in client.every("/targets")}
        for seeds in (each for each in (1, 3) if each <= most_seeds):
            for part in parts or [*papers(), "presets"]:
                for target, variants in batches(part, seeds, only or []):
                    if target not in targets:
                        print(f"{part}: left out, because the service has no target {target}.")
                        continue
                    fresh = measure(client, target, variants, seeds)
                    kept = wanted(part).keys() - set(map(design_of, fresh))
                    old = [entry for entry in atlas.read(part) if design_of(entry) in kept]
                    atlas.path_of(part).write_bytes(transfer.write([*old, *fresh]))
                    print(f"{part}: {len(fresh)} rows on {target}, seeds: {seeds}", flush=True)


typer.run(main)
