"""The simulate stage: the cocotb bench on Icarus Verilog."""

import json
import os
import sys
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from cocotb_tools import config as cocotb
from find_libpython import find_libpython

from lutsweep.domain.figures import Simulated
from lutsweep.domain.jobs import Cause, Design, Failure, SimulateSpec
from lutsweep.domain.uploads import STANDARD_PORTS, BenchCheck, VectorCheck
from lutsweep.reading.elaboration import OUTSIDE
from lutsweep_worker import uploaded
from lutsweep_worker.own_bench import ghdl, icarus
from lutsweep_worker.workspace import JobFailedError, Workspace

ELABORATED = "lutsweep_elaborated.v"


@cache
def _embedded_python() -> dict[str, str]:
    library = find_libpython()
    if library is None:
        raise JobFailedError(
            Cause.TOOL_ERROR,
            f"cocotb needs Python's shared library, and {sys.executable} has none. Install it "
            "(libpython3 on Debian and Ubuntu), or use a Python built with --enable-shared.",
        )
    return {
        "GPI_USERS": f"{library};{cocotb.pygpi_entry_point()}",
        "PYGPI_PYTHON_BIN": sys.executable,
    }


def _prepare_upload(design: Design, check: VectorCheck, workspace: Workspace) -> dict[str, Any]:
    """Icarus runs what Yosys elaborated, in whatever language. Gives the driver's settings."""
    uploaded.fetch(design, workspace)
    uploaded.elaborate(
        design, workspace, ["opt_clean", "memory_collect", f"write_verilog -noattr {ELABORATED}"]
    )
    ports = json.loads(workspace.read(OUTSIDE))["modules"][design.top]["ports"]
    driven = (design.clock, *STANDARD_PORTS)
    inputs = [name for name, port in ports.items() if port["direction"] == "input"]
    return {
        "ports": check.ports,
        "widths": {name: len(ports[name]["bits"]) for name in (*inputs, "out_data")},
        "tied_low": [name for name in inputs if name not in driven and not name.startswith("in_")],
        "implied_bits": check.implied_bits,
    }


def simulate(spec: SimulateSpec, workspace: Workspace) -> Simulated:
    design, check = spec.design, spec.check
    if isinstance(check, BenchCheck):
        return (ghdl.run if check.probe else icarus.run)(spec, check, workspace)
    assert spec.vectors
    workspace.fetch(spec.bench)
    workspace.write("vectors.json", workspace.store.get(spec.vectors), keep=True)
    bench = spec.model_dump(include={"driver", "algorithm", "operation"})
    bench |= design.model_dump(include={"clock", "parameters"})
    if check:
        bench |= _prepare_upload(design, check, workspace)
    else:
        workspace.fetch(design.sources)
    workspace.write("bench.json", json.dumps(bench), keep=True)

    workspace.run(
        "iverilog",
        *("-g2012", "-o", "core.vvp", "-s", design.top),
        *(f"-P{design.top}.{name}={value}" for name, value in design.parameters.items()),
        *([ELABORATED] if check else (source.path for source in design.sources)),
    )
    folders = sorted({str(workspace.folder / PurePosixPath(f.path).parent) for f in spec.bench})
    workspace.run(
        "vvp",
        *("-m", cocotb.lib_entry("vpi", "icarus"), "core.vvp", "-none"),
        environment=_embedded_python()
        | {
            "PYTHONPATH": os.pathsep.join([*folders, *filter(None, sys.path)]),
            "COCOTB_TOPLEVEL": design.top,
            "COCOTB_TEST_MODULES": "bench",
            "COCOTB_REWRITE_ASSERTION_FILES": "",
            "TOPLEVEL_LANG": "verilog",
        },
    )

    # vvp's exit status says nothing about the test. Only the bench's own verdict counts.
    if not workspace.has("verdict.json"):
        raise JobFailedError(Cause.TOOL_ERROR, "The bench gave no verdict. Its log says why.")
    verdict = json.loads(workspace.read("verdict.json"))
    if "failure" in verdict:
        failure = Failure.model_validate(verdict["failure"])
        raise JobFailedError(failure.cause, failure.message)
    return Simulated.model_validate(verdict["figures"])
