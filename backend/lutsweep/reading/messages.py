"""What a reader of HDL says when it gives up."""

import re

from lutsweep.confinement.tool_folder import Finished, JobFailedError
from lutsweep.domain.jobs import Cause
from lutsweep.reading.layout import as_uploaded

MAX_MESSAGE = 600

_SIGNS = (
    r"^\S+:\d+[\d.:-]*: (ERROR:|(fatal )?error:|syntax error|sorry:|Include file).*",  # Verilog
    r"^\S+\.vhdl?:\d+:\d+:(?!warning|note).*",
    r"^.*error:.*",
    r"^.*ERROR:.*",
    r"^\S*ghdl\S*: .*",
)


def succeeded(finished: Finished) -> str:
    """The tool's output, or an error with its first complaint."""
    if not finished.status:
        return finished.output
    if "GHDL Bug occurred" in finished.output:
        raise JobFailedError(Cause.TOOL_ERROR, "GHDL crashed on this design. A newer one may not.")
    complaints = (re.search(sign, finished.output, re.MULTILINE | re.ASCII) for sign in _SIGNS)
    if complaint := next(filter(None, complaints), None):
        raise JobFailedError(Cause.SYNTAX_ERROR, as_uploaded(complaint[0].strip()[:MAX_MESSAGE]))
    raise JobFailedError(
        Cause.TOOL_ERROR, f"Reading the design ended with status {finished.status}."
    )


def not_set(name: str, wanted: object, built: object) -> JobFailedError:
    return JobFailedError(
        Cause.BAD_PARAMETER,
        f"{name} was to be {wanted}, but after elaboration it is {built}. Does its type hold that?",
    )
