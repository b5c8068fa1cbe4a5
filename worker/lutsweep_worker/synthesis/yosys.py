"""The pieces that every Yosys script here starts and ends with."""

import json
import re
from collections.abc import Iterable

from lutsweep.domain.jobs import Cause, Design
from lutsweep.reading.elaboration import ELABORATED
from lutsweep_worker import uploaded
from lutsweep_worker.synthesis.netlist import Json
from lutsweep_worker.workspace import JobFailedError, Workspace

MAPPED = "mapped.json"

Modules = dict[str, Json]


def run(workspace: Workspace, name: str, script: Iterable[str]) -> None:
    workspace.write(f"{name}.ys", "".join(f"{line}\n" for line in script), keep=True)
    workspace.run("yosys", "-Q", "-s", f"{name}.ys")


def read(design: Design, workspace: Workspace) -> list[str]:
    """Fetches the design, and gives the commands that load it."""
    if design.upload:
        uploaded.fetch(design, workspace)
        uploaded.elaborate(design, workspace)
        return [f"read_rtlil {ELABORATED}"]
    workspace.fetch(design.sources)
    overrides = "".join(f" -chparam {name} {value}" for name, value in design.parameters.items())
    return [
        f"read_verilog -defer -sv {' '.join(source.path for source in design.sources)}",
        f"hierarchy -top {design.top}{overrides}",
        f"rename -top {design.top}",
    ]


def write(design: Design, name: str) -> list[str]:
    """Of the cell library, only the cells in use go with it, as bare declarations."""
    return ["blackbox =A:whitebox", f"hierarchy -purge_lib -top {design.top}", f"write_json {name}"]


def pattern(module: str) -> str:
    """Selects a module. A name that a script would misread is matched by wildcards."""
    if re.fullmatch(r"[\w$][\w$\\.=']*", module, re.ASCII):
        return module
    return re.sub(rb"\W", b"?", module.encode()).decode()


def abc_script(commands: Iterable[str]) -> str:
    """In line, because ABC cannot read a script whose path has a space in it."""
    return "+" + ";".join(commands).replace(" ", ",")


def modules(workspace: Workspace, name: str) -> Modules:
    found: Modules = json.loads(workspace.read(name))["modules"]
    return found


def check_parameters(design: Design, top: Json) -> None:
    built = top.get("parameter_default_values", {})
    for name, value in design.parameters.items():
        if name not in built or int(built[name], 2) != value:
            raise JobFailedError(Cause.TOOL_ERROR, f"Yosys did not set {name} to {value}.")
