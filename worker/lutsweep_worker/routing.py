"""The route stage: nextpnr on one seed."""

import json
import re
from collections.abc import Sequence
from itertools import product
from typing import Any

from lutsweep.domain.figures import Routed
from lutsweep.domain.jobs import Cause, RouteSpec
from lutsweep.domain.targets import CLOCK_PORT, Spacers
from lutsweep_worker import router_log
from lutsweep_worker.placement import ROUTED, SPACER, record_placement
from lutsweep_worker.synthesis.harness import CELL_PREFIX
from lutsweep_worker.synthesis.netlist import Json, Netlist
from lutsweep_worker.workspace import JobFailedError, Workspace

UNTIMED_LUT = b"_passthrough_lut$"
"""The harness's feeders should leave nextpnr no need for one."""


def route(spec: RouteSpec, workspace: Workspace) -> Routed:
    workspace.write("netlist.json", workspace.store.get(spec.netlist))
    for name, text in (spec.constraints or {}).items():
        workspace.write(name, text, keep=True)
    workspace.keep("report.json")
    second_try, congested = spec.second_try, False
    try:
        _run(spec, workspace, spec.arguments, second_try.wirelength if second_try else None)
    except router_log.CongestedError:
        assert second_try
        top, spacers, congested = _top(spec, workspace), _spacers(second_try.spacers), True
        workspace.write("spacers.json", json.dumps(spacers), keep=True)
        workspace.write("netlist.json", Netlist(top["ports"], top["cells"] | spacers).to_json())
        _run(spec, workspace, second_try.arguments, None)
    if spec.router.endswith("gowin") and UNTIMED_LUT in workspace.read(ROUTED):
        raise JobFailedError(
            Cause.CANNOT_BE_TIMED, "nextpnr added a LUT after placement, and did not time it."
        )
    record_placement(workspace)
    clocks = [port["clock"] for port in _top(spec, workspace)["ports"].values() if "clock" in port]
    figures = read_report(json.loads(workspace.read("report.json")), clocks)
    return figures.model_copy(update={"congested": congested})


def _top(spec: RouteSpec, workspace: Workspace) -> Json:
    modules: dict[str, Json] = json.loads(workspace.store.get(spec.netlist))["modules"]
    (top,) = modules.values()
    return top


def _run(
    spec: RouteSpec, workspace: Workspace, arguments: list[str], max_wirelength: int | None
) -> None:
    workspace.run(
        spec.router,
        *arguments,
        # The default goal of 12 MHz is not ours: a slower design is a result, not an error.
        *("--seed", str(spec.seed), "--timing-allow-fail"),
        *("--json", "netlist.json", "--report", "report.json", "--write", ROUTED),
        judge=lambda log: router_log.check(log, max_wirelength),
    )


def _spacers(rows: Spacers | None) -> dict[str, Json]:
    if rows is None:
        return {}
    first, last = rows.columns
    places = product(range(first, last + 1), rows.rows, rows.sites)
    return {
        f"{SPACER}{index}": {
            "type": rows.type,
            "attributes": {"BEL": rows.site.format(x=x, y=y, site=site)},
            "connections": {},
        }
        for index, (x, y, site) in enumerate(places)
    }


def read_report(report: dict[str, Any], clocks: Sequence[str] = ()) -> Routed:
    """The log also prints the placer's estimate of Fmax. The report has only the routed figure."""
    rates = {net: round(clock["achieved"], 2) for net, clock in report["fmax"].items()}
    if not rates:
        raise JobFailedError(
            Cause.CANNOT_BE_TIMED, "No path starts and ends on the same clock, so there is no Fmax."
        )
    slowest = min(rates, key=rates.__getitem__)
    own = [
        path
        for path in report["critical_paths"]
        if all(path[end].partition(" ")[2] == slowest for end in ("from", "to"))
    ]
    path = max(own, key=_period_ns)["path"]
    routing_ns = sum(step["delay"] for step in path if step["type"] == "routing")
    return Routed(
        fmax_mhz=rates[slowest],
        logic_ns=round(sum(step["delay"] for step in path) - routing_ns, 3),
        routing_ns=round(routing_ns, 3),
        in_harness=all(
            step[end]["cell"].startswith(CELL_PREFIX) for step in path for end in ("from", "to")
        ),
        clocks=_by_port(rates, clocks) if len(clocks) > 1 else {},
    )


def _period_ns(path: dict[str, Any]) -> float:
    """A path from one edge to the other has half a cycle."""
    delay: float = sum(step["delay"] for step in path["path"])
    return delay if path["from"] == path["to"] else 2 * delay


def _by_port(rates: dict[str, float], clocks: Sequence[str]) -> dict[str, float]:
    """nextpnr adds to the names of clock nets. A clock with no path of its own has no figure."""
    numbered = {
        int(found[1]): mhz
        for net, mhz in rates.items()
        if (found := re.search(rf"{CLOCK_PORT}(\d+)", net))
    }
    return {name: numbered[index] for index, name in enumerate(clocks) if index in numbered}
