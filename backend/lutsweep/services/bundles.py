"""A zip file of sources and scripts that gives a result again without lutsweep."""

import io
import json
import re
import shlex
from importlib.resources import files
from string import Template
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from lutsweep.artifacts import ArtifactStore
from lutsweep.confinement.tool_folder import LOG
from lutsweep.domain.origins import ORIGINS, PLACEMENT
from lutsweep.domain.rows import Status
from lutsweep.errors import InvalidRequestError
from lutsweep.reading import layout
from lutsweep.services.cleanup import COMMANDS
from lutsweep.services.details import Job, Measurement

Json = dict[str, Any]

# What the tools write. The bundle makes these again, and takes every other file of a job.
_PRODUCTS = {
    *(LOG, COMMANDS, ORIGINS, PLACEMENT),
    *("chosen.json", "mapped.json", "packed.json", "netlist.json", "report.json"),
}


def folder_name(result: Measurement) -> str:
    return f"{result.row.core}-{result.row.id}"


def bundle(store: ArtifactStore, result: Measurement) -> bytes:
    row = result.row
    if row.status not in (Status.OK, Status.FAILED):
        raise InvalidRequestError(f"Result {row.id} is {row.status}: it has nothing to reproduce.")
    if row.imported_from:
        raise InvalidRequestError(
            f"Result {row.id} was imported: {row.imported_from} has its files."
        )
    simulation, synthesis = result.job("simulate"), result.job("synthesise")
    routes = [job for job in result.jobs if job.stage == "route"]
    contents = {
        f"{'simulation' if job is simulation else 'design'}/{path}": store.get(digest)
        for job in result.jobs
        for path, digest in (job.files | job.digests).items()
        if path not in _PRODUCTS
    }
    if synthesis and (netlist := (synthesis.figures or {}).get("netlist")):
        contents["design/harness.json"] = _harness(store.get(netlist))

    flow = {
        "simulation": _simulation(store, simulation) if simulation else None,
        "synthesis": _synthesis(store, synthesis) if synthesis else None,
        "routes": [_route(store, job) for job in routes],
    }
    jobs = [job.model_dump(mode="json") for job in result.jobs]
    contents["flow.json"] = json.dumps(flow, indent=2).encode()
    contents["result.json"] = json.dumps(row.model_dump() | {"jobs": jobs}, indent=2).encode()
    contents["README.md"] = _readme(result).encode()
    contents["netlist.py"] = (files("lutsweep_worker") / "synthesis/netlist.py").read_bytes()
    for script in ["reproduce.py", "simulate.py"] if simulation else ["reproduce.py"]:
        contents[script] = (files("lutsweep.bundle") / script).read_bytes()

    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        for path, content in sorted(contents.items()):
            zipped.writestr(f"{folder_name(result)}/{path}", content)
    return archive.getvalue()


def _harness(netlist: bytes) -> bytes:
    (top,) = json.loads(netlist)["modules"].values()
    cells = {
        name: cell
        for name, cell in top["cells"].items()
        if not re.fullmatch(r"c\d+", name) or "rewired" in cell["attributes"]
    }
    return json.dumps({"ports": top["ports"], "cells": cells}).encode()


def _job(job: Job) -> Json:
    uploaded = [path for path in job.files if path.startswith(f"{layout.ROOT}/")]
    return {
        "top": job.spec["design"]["top"],
        "links": {str(name): target for name, target in layout.links(uploaded).items()},
        "scripts": [name for name in job.artifacts if name.endswith(".ys")],
        "figures": job.figures or {},
    }


def _simulation(store: ArtifactStore, job: Job) -> Json:
    return _job(job) | {
        "compile": _command(store, job, "iverilog"),
        "own_bench": None if job.spec["driver"] else job.spec["check"],
        "bench": [file["path"] for file in job.spec["bench"]],
    }


def _synthesis(store: ArtifactStore, job: Job) -> Json:
    family = job.spec["family"]
    return _job(job) | {
        "recipes": [recipe["name"] for recipe in job.spec["mapping"]["recipes"]],
        "pack": _command(store, job, family["router"]) if "packed.json" in job.digests else None,
        "family": family,
    }


def _route(store: ArtifactStore, job: Job) -> Json:
    return {
        "seed": job.seed,
        "command": _command(store, job, job.spec["router"]),
        "fmax_mhz": (job.figures or {}).get("fmax_mhz"),
        "congested": (job.figures or {}).get("congested", False),
    }


def _command(store: ArtifactStore, job: Job, tool: str) -> list[str] | None:
    """The tool's last, as it was really run. None if the job failed before it."""
    digest = job.digests.get(LOG) or job.digests.get(COMMANDS)
    log = store.get(digest) if digest else b""
    # A design can print such a line too, but not after the router's or before its own simulation.
    lines = re.findall(rb"^\$ (%s .*)" % tool.encode(), log.partition(b"\n$ vvp ")[0], re.M)
    return shlex.split(lines[-1].decode()) if lines else None


def _readme(result: Measurement) -> str:
    row = result.row
    tools = [f"- {tool}: {version}" for tool, version in result.tools.items() if tool != "flow"]
    return Template((files("lutsweep.bundle") / "README.md").read_text("utf-8")).substitute(
        title=" ".join(filter(None, (row.core, row.variant, row.target and f"on {row.target}"))),
        tools="\n".join(tools),
    )
