"""Mends the Verilog that GHDL 2.0 writes, which is Debian 12's.

Several of its faults give another circuit and no error. Each pattern matches only the faulty
form, so output that is right passes unchanged.
"""

import re
from collections.abc import Callable

from lutsweep.confinement.tool_folder import JobFailedError
from lutsweep.domain.jobs import Cause

_SIGNED = r"$signed(\2) {} $signed(\3)"
_REPAIRS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # A constant of over 32 bits is written as a string, which has 8 bits a digit.
    (r'"([01XZ]+)"', lambda m: f"{len(m[1])}'b{m[1]}"),
    # Signed operators are written as unsigned ones.
    (r"(= \$signed\(\S+\)) >> ", r"\1 >>> "),
    (r"(\w+) = ([\w']+) \* ([\w']+); // smul", rf"\1 = {_SIGNED.format('*')};"),
    (r"(\w+) = ([\w']+) / ([\w']+); // sdiv", rf"\1 = {_SIGNED.format('/')};"),
    (r"(\w+) = ([\w']+) % ([\w']+); // srem", rf"\1 = {_SIGNED.format('%')};"),
    (
        r"assign (\w+) = ([\w']+) % ([\w']+); // smod",
        rf"assign \1 = {_SIGNED.format('%')} + ({_SIGNED.format('%')} != 0 && "
        r"($signed(\2) < 0) != ($signed(\3) < 0) ? $signed(\3) : 1'sb0);",
    ),
    # These are left in VHDL.
    (r"(\w+) <= std_logic_vector\(abs (\S+)\);", r"assign \1 = \2 < 0 ? -\2 : \2;"),
    (r"(\w+) <= (\S+) when (\S+ [<>] \S+) else (\S+);", r"assign \1 = \3 ? \2 : \4;"),
]

_ONE_HOT_CASE = re.compile(r"(    case \(.*\n(?: +\d+'b0*10*: (\w+) <= .*\n)+)(    endcase)")
_SIGNED_CONSTANT = re.compile(r"w(\d+)\} := \$const_SB32\S* #\(\$val=(\d+)\)")
_OTHERS = re.compile(r"select (\w+) <=\n(?:.*,\n)* *(.*) when others;")

# Verilog's keywords that are free names in VHDL, and that GHDL writes only to start a line.
_KEYWORDS = re.compile(
    r"(?<![\w$'\\])(always|assign|automatic|buf|cell|config|deassign|design|disable|edge|event|"
    r"forever|fork|genvar|include|initial|input|instance|integer|join|large|localparam|medium|"
    r"module|output|primitive|real|reg|repeat|signed|small|specify|table|task|time|tran|tri|"
    r"unsigned|wand|wire|wor)\b"
)
_LINE_START = re.compile(r"(?:module| {2,3}\(?(?:\(\*.*\*\) )?\w+)(?= |$)(?!.*\($)")


def repaired(verilog: str, netlist_as: Callable[[str], str]) -> str:
    """`netlist_as` gives the same netlist in another of GHDL's forms, for what this one omits."""
    verilog = _with_signs(_with_defaults(verilog, netlist_as), netlist_as)
    for fault, mended in _REPAIRS:
        verilog = re.sub(fault, mended, verilog)
    return "\n".join(map(_escaped, verilog.split("\n")))


def _with_defaults(verilog: str, netlist_as: Callable[[str], str]) -> str:
    """A case statement loses its `when others`, and so would become a latch."""
    others: dict[str, str] = {}

    def completed(case: re.Match[str]) -> str:
        if not others:
            others.update(_OTHERS.findall(netlist_as("raw-vhdl")))
        value = others.get(case[2], "")
        if filled := re.fullmatch(r"\((\d+) downto 0 => ('.')\)|('.')", value):
            value = '"' + (filled[2] or filled[3])[1] * (int(filled[1] or 0) + 1) + '"'
        if not re.fullmatch(r'\w+|"[01XZ]+"', value):
            message = "This GHDL drops a case statement's `when others`. Install a newer one."
            raise JobFailedError(Cause.TOOL_ERROR, message)
        return f"{case[1]}      default: {case[2]} <= {value};\n{case[3]}"

    return _ONE_HOT_CASE.sub(completed, verilog)


def _with_signs(verilog: str, netlist_as: Callable[[str], str]) -> str:
    """A negative integer is filled with zeros above its 32 bits."""
    if not re.search(r"assign .*'b0+1[01]{31}\b", verilog):
        return verilog
    for width, value in set(_SIGNED_CONSTANT.findall(netlist_as("raw"))):
        if int(width) > 32 and int(value) >> 31:
            digits = f"{int(value):b}"
            wrong, right = (f"{width}'b{digits.rjust(int(width), fill)}" for fill in "01")
            verilog = re.sub(rf"(assign .*\b){wrong}", rf"\g<1>{right}", verilog)
    return verilog


def _escaped(line: str) -> str:
    start = found.end() if (found := _LINE_START.match(line)) else 0
    return line[:start] + _KEYWORDS.sub(r"\\\1 ", line[start:])
