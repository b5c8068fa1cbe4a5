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
from lutsweep.services.details import Job, Measurement

Json = dict[str, Any]

# What the tools write. The bundle makes these again, and takes every other file of a job.
_PRODUCTS = {
    *(LOG, ORIGINS, PLACEMENT),
    *("chosen.json", "mapped.json", "packed.json", "netlist.json", "report.json"),
}


def folder_name(result: Measurement) -> str:
    return f"{result.row.core}-{result.row.id}"


def bundle(store: ArtifactStore, result: Measurement) -> bytes:
    row = result.row
    if row.status not in (Status.OK, Status.FAILED):
        raise InvalidRequestError(f"Result {row.id} is {row.status}: it has nothing to reproduce.")
    simulation, synthesis = result.job("simulate"), result.job("synthesise")
    routes = [job for job in result.jobs if job.stage == "route" and LOG in job.digests]
    inputs = result.sources | {
        name: digest
        for job in result.jobs
        for name, digest in job.digests.items()
        if name not in _PRODUCTS
    }
    contents = {f"design/{path}": store.get(digest) for path, digest in inputs.items()}
    if synthesis and (netlist := (synthesis.figures or {}).get("netlist")):
        contents["design/harness.json"] = _harness(store.get(netlist))

    flow = {
        "simulation": simulation and simulation.spec | {"figures": simulation.figures or {}},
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
    cells = {name: cell for name, cell in top["cells"].items() if not re.fullmatch(r"c\d+", name)}
    return json.dumps({"ports": top["ports"], "cells": cells}).encode()


def _synthesis(store: ArtifactStore, job: Job) -> Json:
    family = job.spec["family"]
    return {
        "top": job.spec["design"]["top"],
        "scripts": [name for name in job.artifacts if name.endswith(".ys")],
        "recipes": [recipe["name"] for recipe in job.spec["mapping"]["recipes"]],
        "pack": _command(store, job, family["router"]) if "packed.json" in job.digests else None,
        "figures": job.figures or {},
        "family": family,
    }


def _route(store: ArtifactStore, job: Job) -> Json:
    return {
        "seed": job.seed,
        "command": _command(store, job, job.spec["router"]),
        "fmax_mhz": (job.figures or {}).get("fmax_mhz"),
    }


def _command(store: ArtifactStore, job: Job, router: str) -> list[str]:
    """As it was really run. A design can print such a line too, but not after the router's."""
    start = f"$ {router} ".encode()
    lines = [line for line in store.get(job.digests[LOG]).splitlines() if line.startswith(start)]
    return shlex.split(lines[-1].decode())[1:]


def _readme(result: Measurement) -> str:
    row = result.row
    tools = [f"- {tool}: {version}" for tool, version in result.tools.items() if tool != "flow"]
    return Template((files("lutsweep.bundle") / "README.md").read_text("utf-8")).substitute(
        title=" ".join(filter(None, (row.core, row.variant, row.target and f"on {row.target}"))),
        tools="\n".join(tools),
    )
