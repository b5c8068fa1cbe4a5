"""The route stage: nextpnr on one seed."""

import json
from typing import Any

from lutsweep.domain.figures import Routed
from lutsweep.domain.jobs import Cause, RouteSpec
from lutsweep_worker.placement import ROUTED, record_placement
from lutsweep_worker.synthesis.harness import CELL_PREFIX
from lutsweep_worker.workspace import JobFailedError, Workspace


def route(spec: RouteSpec, workspace: Workspace) -> Routed:
    workspace.write("netlist.json", workspace.store.get(spec.netlist))
    workspace.keep("report.json")
    workspace.run(
        spec.router,
        *spec.arguments,
        # The default goal of 12 MHz is not ours: a slower design is a result, not an error.
        *("--seed", str(spec.seed), "--timing-allow-fail"),
        *("--json", "netlist.json", "--report", "report.json", "--write", ROUTED),
    )
    record_placement(workspace)
    return read_report(json.loads(workspace.read("report.json")))


def read_report(report: dict[str, Any]) -> Routed:
    """The log also prints the placer's estimate of Fmax. The report has only the routed figure."""
    if len(report["fmax"]) != 1:
        found = len(report["fmax"])
        raise JobFailedError(Cause.TOOL_ERROR, f"nextpnr timed {found} clocks, not one.")
    (clock,) = report["fmax"].values()
    path = max(
        (p["path"] for p in report["critical_paths"] if "<async>" not in (p["from"], p["to"])),
        key=lambda steps: sum(step["delay"] for step in steps),
    )
    routing_ns = sum(step["delay"] for step in path if step["type"] == "routing")
    return Routed(
        fmax_mhz=round(clock["achieved"], 2),
        logic_ns=round(sum(step["delay"] for step in path) - routing_ns, 3),
        routing_ns=round(routing_ns, 3),
        in_harness=all(
            step[end]["cell"].startswith(CELL_PREFIX) for step in path for end in ("from", "to")
        ),
    )
