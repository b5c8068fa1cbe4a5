"""Rewrites the tables and the plot that the docs take from the atlas: python scripts/atlas_docs.py

Each table stands between `<!-- atlas: NAME -->` and `<!-- end -->`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from lutsweep import catalog, resources
from lutsweep.catalog import atlas
from lutsweep.catalog.papers import papers
from lutsweep.catalog.targets import fpga_targets
from lutsweep.domain.transfer import Entry
from lutsweep.reporting import claims, plots
from lutsweep.reporting.claims import Claim, Verdict
from lutsweep.reporting.fields import FIELDS, Record
from lutsweep.reporting.formats.pictures import picture
from lutsweep.reporting.reproduction import Reproduction
from lutsweep.reporting.table import MISSING
from lutsweep.reporting.view import View

ROOT = Path(__file__).parents[1]
PAGES = ("README.md", "docs/atlas.md", "docs/results.md")
CORES = catalog.load_cores(resources.HDL)
MAX_CASES_LISTED = 6
FAVOURITES = ("blake-256", "blake-512", "chacha20", "threefish-512")
"""Of a variant that runs several algorithms, the tables show the first of these."""
# By algorithm: its name, its core, and the Mbps/LUT of the best open core (see docs/atlas.md).
YARDSTICKS = {
    "aes128": ("AES-128", "aes128", 1176.9 / 4893),
    "chacha20": ("ChaCha20", "chacha", 1054.7 / 3811),
    "sha-256": ("SHA-256", "sha2", 442.7 / 2982),
    "keccak-512": ("Keccak-512", "keccak", 2628.4 / 4483),
    "blake-32": ("BLAKE-32", "blake", 904.0 / 7194),
}


def grid(words: Sequence[str], numbers: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    rows = [f"| {' | '.join(line)} |" for line in ([*words, *numbers], *lines)]
    rule = f"|{'---|' * len(words)}{'--:|' * len(numbers)}"
    return "\n".join([rows[0], rule, *rows[1:]])


def text(row: Record | None, field: str) -> str:
    if row is None:
        return MISSING
    shown = FIELDS[field].text(row) or MISSING
    if field != "fmax_mhz":
        return shown
    untimed = "†" if "congested" in (row["warning"] or "") else ""
    spread = f" ({row['fmax_min_mhz']:.1f}–{row['fmax_max_mhz']:.1f})"
    return shown + untimed + (spread if row["seeds"] > 1 else "")


def preset_row(algorithm: str, preset: str) -> Record:
    labels = {v.label for v in CORES[YARDSTICKS[algorithm][1]].variants({}, preset=preset)}
    rows = atlas.records("presets")
    return next(row for row in rows if row["algorithm"] == algorithm and row["variant"] in labels)


def headline() -> str:
    def line(algorithm: str) -> list[str]:
        name, _, theirs = YARDSTICKS[algorithm]
        best, single = (preset_row(algorithm, preset) for preset in atlas.PRESETS)
        rates = [text(row, "mbps_per_lut") for row in (best, single)]
        return [name, *rates, f"{theirs:.3f}", f"{best['mbps_per_lut'] / theirs:.1f}"]

    columns = ["`efficient`", "`single-stream`", "Best open core", "`efficient` over it"]
    return grid(["Mbps/LUT"], columns, map(line, YARDSTICKS))


def presets() -> str:
    fields = ("streams", "luts", "ffs", "fmax_mhz", "throughput_mbps", "mbps_per_lut")
    lines = []
    for algorithm, (name, core, _) in YARDSTICKS.items():
        rows = {f"`{preset}`": preset_row(algorithm, preset) for preset in atlas.PRESETS}
        if len({row["variant"] for row in rows.values()}) == 1:
            rows = {"Both": rows.popitem()[1]}
        for preset, row in rows.items():
            variant = f"`{core}` {row['variant']}"
            lines.append([name, preset, variant, *(text(row, field) for field in fields)])
    columns = ["Streams", "LUTs", "Flip-flops", "MHz", "Mbps", "Mbps/LUT"]
    return grid(["Algorithm", "Preset", "Variant"], columns, lines)


def evidence(claim: Claim) -> str:
    """Of many cases, only those that go against the claim."""
    listed, rest = claim.cases, []
    if len(listed) > MAX_CASES_LISTED:
        listed = [case for case in claim.cases if case.verdict is not Verdict.HOLDS]
        rest = [f"Holds in {len(claim.cases) - len(listed)} of {len(claim.cases)} cases"]
    is_mixed = len({case.verdict for case in claim.cases}) > 1
    cases = (f"{c.name}: {c.evidence}" + f" ({c.verdict})" * is_mixed for c in listed)
    return "<br>".join([*rest, *cases])


def conclusions(part: str) -> str:
    report = Reproduction(papers()[part], [], CORES, fpga_targets())
    report.take(atlas.records(part))
    checked = (claims.check(claim, report) for claim in report.paper.claims)
    lines = ([claim.text, claim.verdict.capitalize(), evidence(claim)] for claim in checked)
    return grid(["The paper's conclusion", "Here", "Cases"], [], lines)


def designs(part: str) -> dict[tuple[str, str], dict[str, Record]]:
    """Each variant's rows by target."""

    def place(entry: Entry) -> tuple[str, int, list[bool], bool]:
        others = [entry.row.algorithm != favourite for favourite in FAVOURITES]
        return entry.row.core, entry.variant_rank, others, entry.row.operation == "decrypt"

    found: dict[tuple[str, str], dict[str, Record]] = defaultdict(dict)
    for entry in sorted(atlas.read(part), key=place):
        row = entry.row
        found[row.core, row.variant].setdefault(row.target or "", row.model_dump())
    return found


def fields_beside(target: str) -> list[str]:
    if target == atlas.LIBRARY:
        return ["kge", "estimated_fmax_mhz"]
    return ["fmax_mhz"] if fpga_targets()[target].route_arguments else ["luts"]


def figures(part: str) -> str:
    found = designs(part)
    columns = [(atlas.FPGA, f) for f in ("luts", "fmax_mhz", "throughput_mbps", "mbps_per_lut")]
    for target in sorted({target for rows in found.values() for target in rows} - {atlas.FPGA}):
        columns += [(target, field) for field in fields_beside(target)]
    firsts = [next(iter(rows.values())) for rows in found.values()]

    def line(first: Record, rows: dict[str, Record]) -> list[str]:
        siblings = [row["variant"].split() for row in firsts if row["core"] == first["core"]]
        values = " ".join(w for w in first["variant"].split() if any(w not in s for s in siblings))
        names = [f"`{first['core']}` {values}".strip(), first["algorithm"] or MISSING]
        return names + [text(rows.get(target), field) for target, field in columns]

    def heading(target: str, field: str) -> str:
        name = FIELDS[field].unit or FIELDS[field].label
        name = f"estimated {name}" if field.startswith("estimated") else name
        return name if target == atlas.FPGA else f"`{target}` {name}"

    headings = [heading(*column) for column in columns]
    return grid(["Variant", "Rate for"], headings, map(line, firsts, found.values()))


def plot() -> bytes:
    titles = {name: paper.title for name, paper in papers().items()} | {"presets": "The presets"}
    records = [
        {**rows[atlas.FPGA], "id": None, "core": title}
        for part, title in titles.items()
        for rows in designs(part).values()
        if atlas.FPGA in rows
    ]
    drawn = plots.plot(View(log_x=True, log_y=True), records)
    # Different algorithms have no common front.
    series = [each for each in drawn.series if each.style != "front"]
    return picture(drawn.model_copy(update={"series": series}), "svg")


def main() -> None:
    tables = {"headline": headline(), "presets": presets()}
    for part in papers():
        tables |= {f"{part} conclusions": conclusions(part), f"{part} figures": figures(part)}
    region = re.compile(r"(<!-- atlas: (.+?) -->).*?(<!-- end -->)", re.DOTALL)
    for page in (ROOT / name for name in PAGES):
        page.write_text(region.sub(lambda m: f"{m[1]}\n{tables[m[2]]}\n{m[3]}", page.read_text()))
    (ROOT / "docs/atlas.svg").write_bytes(plot())


if __name__ == "__main__":
    main()
