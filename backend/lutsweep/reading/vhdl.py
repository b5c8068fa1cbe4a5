"""VHDL, which GHDL turns into Verilog."""

import re
import subprocess
from functools import cache

from lutsweep.confinement.tool_folder import ToolFolder
from lutsweep.domain.values import Setting
from lutsweep.errors import InvalidRequestError, LutsweepError
from lutsweep.reading.ghdl_repairs import repaired
from lutsweep.reading.messages import not_set, succeeded
from lutsweep.reading.subject import Subject
from lutsweep.toolchain import Toolchain

CONVERTED = "lutsweep_ghdl.v"


def ghdl_version(toolchain: Toolchain) -> str:
    try:
        return _banner(*toolchain.command("ghdl"))
    except (LutsweepError, OSError, subprocess.SubprocessError):
        raise InvalidRequestError(
            "VHDL needs GHDL on the service's PATH, and there is none that runs. Install it "
            "('apt install ghdl' on Debian and Ubuntu, or with the OSS CAD Suite), and try again."
        ) from None


@cache
def _banner(*command: str) -> str:
    return subprocess.check_output([*command, "--version"], text=True, timeout=60).splitlines()[0]


def generic(setting: Setting) -> str:
    """As GHDL takes it, in an argument of its own."""
    kind, value = setting.type.kind, setting.value
    if kind == "bits":
        return f"{setting.type.number(value):0{setting.type.bits}b}"
    if kind == "boolean":
        return str(value).lower()
    if kind == "enum" and value in ("0", "1"):
        return f"'{value}'"
    return str(value)


def options(subject: Subject) -> list[str]:
    dialect = subject.dialect
    lenient = ["-frelaxed", "-fsynopsys", "--mb-comments"]
    return [f"--std={dialect.vhdl_standard}", f"--work={dialect.vhdl_library}", *lenient]


def read_with_ghdl(folder: ToolFolder, subject: Subject) -> list[str]:
    """Checks the settings, and gives the commands that read the design."""
    top = subject.top
    generics = {name: generic(setting) for name, setting in subject.settings.items()}

    def synthesise(language: str) -> str:
        arguments = [*options(subject), *(f"-g{n}={v}" for n, v in generics.items())]
        arguments += ["--no-formal", f"--out={language}", *subject.sources]
        return succeeded(folder.attempt("ghdl", "--synth", *arguments, "-e", top))

    if generics:
        # Its VHDL repeats the top entity, with the values that the generics really had.
        entity = synthesise("vhdl").lower().rpartition(f"\nentity {top.lower()} is")[2]
        for name, value in generics.items():
            found = re.search(rf"^ +(\w+, )*{name.lower()}\b.*? := (.*?);?$", entity, re.M)
            if found and found[1]:
                continue  # of generics that are declared together, it shows only the first's
            if not found or found[2] not in (value.lower(), f'"{value.lower()}"'):
                raise not_set(name, value, found[2] if found else "missing")

    # Its warnings come first, in the same stream.
    output = synthesise("verilog")
    start = re.search(r"^module ", output, re.M)
    verilog = output[start.start() if start else 0 :]
    folder.write(CONVERTED, repaired(verilog, synthesise))
    return [f"read_verilog -nodpi {CONVERTED}", "hierarchy -auto-top", f"rename -top {top}"]
