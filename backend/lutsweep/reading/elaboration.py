"""From an upload's sources to one elaborated design, whatever their language."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from lutsweep.confinement.tool_folder import ToolFolder
from lutsweep.domain.digest import digest_data
from lutsweep.domain.jobs import ToolVersions
from lutsweep.domain.uploads import Reader
from lutsweep.reading import verilog, vhdl
from lutsweep.reading.messages import succeeded
from lutsweep.reading.subject import Subject
from lutsweep.toolchain import Toolchain

SCRIPT = "0-read"
ELABORATED = "lutsweep.il"
OUTSIDE = "lutsweep_outside.json"
WRITTEN = (f"{SCRIPT}.ys", verilog.DEFINES, f"{verilog.PARENT}.v", vhdl.CONVERTED)
"""What it takes to elaborate the design again, besides its files."""


def tools(reader: Reader, toolchain: Toolchain) -> ToolVersions:
    """What could change the result, besides Yosys."""
    flow = {"reading": code_digest(Path(__file__).parent)}
    return flow | {"ghdl": vhdl.ghdl_version(toolchain)} if reader == "ghdl" else flow


@cache
def code_digest(package: Path) -> str:
    files = sorted(package.glob("*.py"))
    return digest_data([file.read_text(encoding="utf-8") for file in files])[:12]


def elaborate(folder: ToolFolder, subject: Subject, then: Iterable[str] = ()) -> str:
    """Writes ELABORATED, and the top module's ports to OUTSIDE. Gives what Yosys printed."""
    top, reader = subject.top, subject.dialect.reader
    read = {"slang": verilog.read_with_slang, "ghdl": vhdl.read_with_ghdl}.get(
        reader, verilog.read_with_yosys
    )
    script = [
        *read(folder, subject),
        "proc",
        "delete t:$print t:$check",
        # Yosys names cells by file and line, and its result depends on their names.
        "rename -hide w:*$func$* w:*$unnamed_block$*",
        "rename -enumerate -pattern lutsweep_%",
        "rename -hide w:lutsweep_* c:lutsweep_*",
        f"write_rtlil {ELABORATED}",
        *then,
        f"delete =* ={top} %d",
        f"blackbox {top}",
        f"write_json {OUTSIDE}",
    ]
    output = succeeded(verilog.run_yosys(folder, SCRIPT, script))
    if read is verilog.read_with_yosys:
        verilog.check_yosys(output, folder.read(OUTSIDE), top, subject.settings)
    return output
