"""Names the cause of a tool's failure from what it printed."""

import re

from lutsweep.domain.jobs import Cause
from lutsweep.reading.layout import as_uploaded
from lutsweep.reading.messages import MAX_MESSAGE

_SIGNS = (
    (Cause.DISK_FULL, r"^.*No space left on device.*"),
    (Cause.OUT_OF_MEMORY, r"^.*(std::bad_alloc|Cannot allocate memory).*"),
    (Cause.SYNTAX_ERROR, r"^\S+\.s?vh?:\d+(\.\d+-\d+\.\d+)?: (ERROR:|error:|syntax error).*"),
    (
        Cause.SYNTAX_ERROR,
        r"^.*ERROR: Module `.*' referenced in module .* is not part of the design.*",
    ),
    (Cause.SYNTAX_ERROR, r"^.*ERROR: Module `.*' referenced in module .* does not have a p.*"),
    (Cause.DOES_NOT_FIT, r"^ERROR: .*(no BELs remaining|Unable to find legal placement).*"),
    (Cause.TOOL_ERROR, r"^.*(ERROR|Error|error|FATAL):.*"),
)


def diagnose(tool: str, status: int, output: str) -> tuple[Cause, str]:
    if "problems in 'check -assert'" in output and " is a latch of type " in output:
        return Cause.CANNOT_BE_TIMED, "The design has latches, which this family cannot build."
    for cause, sign in _SIGNS:
        if found := re.search(sign, output, re.MULTILINE):
            return cause, as_uploaded(found[0].strip()[:MAX_MESSAGE])
    return Cause.TOOL_ERROR, f"{tool} ended with status {status}. Its log may say why."
