"""The compile command. A user's Python runs here, and only compiled words go to the service."""

import json
import runpy
import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lutsweep.cli.following import wait_for
from lutsweep.cli.output import Column, Format, notes, show
from lutsweep.client import Json
from lutsweep.errors import InvalidRequestError, UnknownChoiceError
from lutsweep.local.on_demand import connected
from lutsweep.settings import Settings

if TYPE_CHECKING:
    from ppe import Description

# The compiler lives with its core, where it is part of every simulation job's key.
COMPILER_FOLDERS = ("ppe", "models", "common/bench")
MEASURED = ("verified", "cycles_per_block", "latency_cycles", "error")

commands = typer.Typer()


def _number(header: str, field: str) -> Column:
    return Column(header, lambda row: None if row[field] is None else f"{row[field]:g}", True)


COLUMNS = [
    Column("Program", lambda row: row["program"]),
    _number("Word bits", "word_bits"),
    _number("Instructions", "instructions"),
    _number("Waits", "waits"),
    _number("Memory words", "memory_words"),
    _number("Streams", "streams"),
    _number("Cycles/block", "cycles_per_block"),
    _number("Latency", "latency_cycles"),
    Column("RTL", lambda row: {True: "passed", False: "failed", None: None}[row["verified"]]),
]


@commands.command("compile")
def compile_program(
    source: Annotated[
        str, typer.Argument(metavar="FILE.py|NAME", help="A description, or a bundled program.")
    ],
    listing: Annotated[bool, typer.Option("--listing", help="Print the disassembly too.")] = False,
    save: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Write the program and its cases as a vector file."),
    ] = None,
    rtl: Annotated[bool, typer.Option(help="Check it and count its cycles on the RTL.")] = True,
    form: Annotated[Format, typer.Option("--format", "-f", case_sensitive=False)] = Format.TABLE,
) -> None:
    """Compile an ARX algorithm for the core ppe. The file is Python, and runs on this machine."""
    sys.path[:0] = [str(Settings().hdl / folder) for folder in COMPILER_FOLDERS]
    from ppe import ProgramError
    from ppe.cases import vector_file
    from ppe.compiler import compile_description

    description = _description(source)
    try:
        program = compile_description(description)
        vectors = vector_file(description, program)
    except ProgramError as error:
        raise InvalidRequestError(f"{source}: {error}") from None

    if save:
        save.write_text(json.dumps(vectors, indent=1) + "\n")

    measured = _simulated(vectors) if rtl else {}
    row = {
        "program": source,
        "word_bits": program.bits,
        "instructions": len(program.body.instructions),
        "waits": program.waits,
        "memory_words": program.memory_words,
        "streams": program.lanes,
    } | {field: measured.get(field) for field in MEASURED}
    if listing and form is Format.JSON:
        row["listing"] = list(program.listing())
    elif listing:
        print(*program.listing(), "", sep="\n")
    show([row], COLUMNS, form)
    if rtl and measured["status"] != "ok":
        notes.print(measured["error"] or f"The simulation was {measured['status']}.", style="red")
        raise typer.Exit(1)


def _description(source: str) -> "Description":
    from ppe import Description
    from ppe.programs import BUNDLED

    if source in BUNDLED:
        return BUNDLED[source]()
    if not Path(source).is_file():
        raise UnknownChoiceError("file or bundled program", source, BUNDLED)
    variables = _run(Path(source))
    found = {value: name for name, value in variables.items() if isinstance(value, Description)}
    if len(found) != 1:
        raise InvalidRequestError(
            f"{source} must leave one Description in a variable at its top level, and it leaves "
            f"{' and '.join(found.values()) or 'none'}."
        )
    return next(iter(found))


def _run(path: Path) -> dict[str, object]:
    """As `python FILE` would, but what it prints stays out of the command's own output."""
    from ppe import ProgramError

    sys.path.insert(len(COMPILER_FOLDERS), str(path.parent))
    try:
        with redirect_stdout(sys.stderr):
            return runpy.run_path(str(path), run_name="__main__")
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if Path(frame.filename) == path]
        cause = "" if isinstance(error, ProgramError) else f"{type(error).__name__}: "
        raise InvalidRequestError(f"{path}{''.join(lines[-1:])}: {cause}{error}") from None


def _simulated(vectors: Json) -> Json:
    with connected(notes) as client:
        request = {"kind": "verify", "cores": [{"core": "ppe"}], "vectors": vectors}
        sweep = client.post("/sweeps", request)
        wait_for(client, sweep)
        (row,) = client.every("/results", sweep=sweep["id"])
    return row
