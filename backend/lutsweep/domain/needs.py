"""What a job needs of a worker, and what a worker offers, both as lists of names."""

from collections.abc import Iterable
from dataclasses import dataclass

from lutsweep.domain.jobs import RouteSpec, Spec, Stage, SynthesiseSpec, ToolVersions

CONFINEMENT = "bubblewrap"
UPLOADS_YOSYS = "yosys for uploads"
"""Among the tools only where there is no bubblewrap, and so no native Yosys for uploads."""

# What a job is first taken to need. One that outgrows a worker moves on to a larger one.
LEAST_MEMORY_MB: dict[Stage, int] = {"simulate": 256, "synthesise": 512, "route": 1024}


@dataclass(frozen=True)
class Offer:
    tools: list[str]
    memory_mb: int
    """For each job."""

    def lacks(self, needs: Iterable[str], memory_mb: int) -> list[str]:
        missing = [need for need in needs if need not in self.tools]
        return missing + ([f"{memory_mb:,} MB of memory"] if memory_mb > self.memory_mb else [])


def named(tools: ToolVersions) -> list[str]:
    return [f"{tool}: {version}" for tool, version in tools.items()]


def bearing_on(spec: Spec, tools: ToolVersions) -> ToolVersions:
    uploaded = not isinstance(spec, RouteSpec) and spec.design.upload
    return {tool: version for tool, version in tools.items() if uploaded or tool != UPLOADS_YOSYS}


def needs_of(spec: Spec) -> list[str]:
    needs = named(bearing_on(spec, spec.tools))
    if isinstance(spec, RouteSpec):
        return sorted([*needs, spec.router])
    if isinstance(spec, SynthesiseSpec) and spec.family.router:
        needs.append(spec.family.router)
    if upload := spec.design.upload:
        needs += named(upload.tools)
        if UPLOADS_YOSYS not in spec.tools or upload.dialect.reader == "ghdl":
            needs.append(CONFINEMENT)
    return sorted(set(needs))
