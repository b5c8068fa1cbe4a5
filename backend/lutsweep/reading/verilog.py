"""Verilog and SystemVerilog, by Yosys's own reader or by slang."""

import json
import re
from collections.abc import Iterable, Mapping

from lutsweep.confinement.tool_folder import Finished, JobFailedError, ToolFolder
from lutsweep.domain.jobs import Cause
from lutsweep.domain.values import Setting
from lutsweep.reading.layout import as_uploaded, placed
from lutsweep.reading.messages import not_set, succeeded
from lutsweep.reading.subject import Subject

DEFINES = "lutsweep_defines.v"
PARENT = "lutsweep_parent"
PROBE = "lutsweep_probe"

SLANG = (
    "read_slang -j 1 --single-unit --compat vcs --timescale 1ns/1ps --ignore-timing "
    "--ignore-assertions --allow-toplevel-iface-ports "
    "--unroll-limit 1000000 --max-generate-steps 1000000"
)


def run_yosys(folder: ToolFolder, name: str, script: Iterable[str]) -> Finished:
    folder.write(f"{name}.ys", "".join(f"{line}\n" for line in script))
    return folder.attempt("yosys", "-Q", "-T", "-s", f"{name}.ys")


def literal(setting: Setting) -> str:
    """Made from the value's bits, so no character that a user typed is in it."""
    kind, bits = setting.type.kind, setting.type.bits
    if kind == "string":
        return '"' + "".join(f"\\{byte:03o}" for byte in str(setting.value).encode()) + '"'
    number = setting.type.number(setting.value)
    if kind == "signed" or number < 0:
        width = max(bits, (~number if number < 0 else number).bit_length() + 1)
        return f"{width}'sh{number % 2**width:x}"
    return f"{max(bits, number.bit_length())}'h{number:x}"


def instance(top: str, name: str, settings: Mapping[str, Setting]) -> str:
    """With its ports left open. Set this way, a parameter keeps its sign and its type."""
    overrides = ", ".join(f".{key}({literal(value)})" for key, value in settings.items())
    return f"{top} {f'#({overrides}) ' if overrides else ''}{name} ();"


def inputs(folder: ToolFolder, subject: Subject) -> list[str]:
    """The arguments that Yosys, slang and Icarus have in common."""
    dialect = subject.dialect
    # The space keeps a backslash at the end of a value from joining two lines.
    folder.write(DEFINES, "".join(f"`define {n} {v} \n" for n, v in dialect.defines.items()))
    includes = [f"-I{placed(path)}" for path in dialect.include_dirs]
    return [*includes, DEFINES, *subject.sources]


def slang(folder: ToolFolder, subject: Subject) -> str:
    overrides = [f"-G {name}={literal(setting)}" for name, setting in subject.settings.items()]
    chosen = [f"--top {subject.top}"] if subject.top else []
    return " ".join([SLANG, *chosen, *overrides, *inputs(folder, subject)])


def read_with_slang(folder: ToolFolder, subject: Subject) -> list[str]:
    """Checks the settings, and gives the commands that read the design."""
    read = slang(folder, subject)
    if subject.settings:
        _check_slang(folder, read, subject.top, subject.settings)
    return [f"{read} --best-effort-hierarchy --empty-blackboxes"]


def _check_slang(folder: ToolFolder, read: str, top: str, settings: Mapping[str, Setting]) -> None:
    """slang ignores a name that it does not know, and cuts a value that is too wide."""
    probes = [
        f"bind {top}: {top} {PROBE} #({index}, {name}) {PROBE}_{index} ();"
        for index, name in enumerate(settings)
    ]
    module = (
        f"module {PROBE} #(parameter INDEX = 0, parameter VALUE = 0);\n"
        f'  localparam bit IS_TEXT = $typename(VALUE) == "string";\n'
        f'  if (IS_TEXT) $info("{PROBE} %0d text %s.", INDEX, VALUE);\n'
        f'  else $info("{PROBE} %0d number %0d.", INDEX, VALUE);\n'
        "endmodule"
    )
    folder.write(f"{PROBE}.sv", "\n".join([module, *probes, ""]))
    output = succeeded(run_yosys(folder, PROBE, [f"{read} {PROBE}.sv --ast-compilation-only"]))
    for index, (name, setting) in enumerate(settings.items()):
        found = re.search(rf"encountered: {PROBE} {index} (text|number) (.*)\.$", output, re.M)
        wanted = (
            setting.value if found and found[1] == "text" else setting.type.number(setting.value)
        )
        if not found or found[2] != str(wanted):
            raise not_set(name, setting.value, found[2] if found else "missing")


def read_with_yosys(folder: ToolFolder, subject: Subject) -> list[str]:
    folder.write(
        f"{PARENT}.v",
        f"module {PARENT}; {instance(subject.top, 'core', subject.settings)} endmodule\n",
    )
    language = "" if subject.dialect.reader == "yosys-2005" else " -sv"
    return [
        f"read_verilog -defer -nodpi -noassert -noassume -norestrict{language} "
        + " ".join([*inputs(folder, subject), f"{PARENT}.v"]),
        f"hierarchy -top {PARENT}",
        f"setattr -mod -set top 1 {PARENT}/core %M",
        f"delete {PARENT}",
        f"rename -top {subject.top}",
    ]


def check_yosys(output: str, outside: bytes, top: str, settings: Mapping[str, Setting]) -> None:
    """`outside` is the elaborated top module as a black box, in JSON."""
    # It takes a name in another scope for a new, undriven wire, and goes on.
    if lost := re.search(r"^(\S+) Warning: Identifier `\\(\S+\.\S+)' is implicitly", output, re.M):
        message = f"{as_uploaded(lost[1])} Yosys cannot resolve {lost[2]}."
        raise JobFailedError(Cause.SYNTAX_ERROR, message)
    built = json.loads(outside)["modules"][top].get("parameter_default_values", {})
    for name, setting in settings.items():
        text = built.get(name)
        if text is None:
            raise not_set(name, setting.value, "missing")
        if re.fullmatch("[01]+", text):
            wanted = setting.type.number(setting.value)
            negative = text[0] == "1" and (setting.type.kind == "signed" or wanted < 0)
            number = int(text, 2) - (2 ** len(text) if negative else 0)
            if number != wanted:
                raise not_set(name, setting.value, number)
        # Yosys adds a space to a string that would pass for bits.
        elif (text[:-1] if re.fullmatch("[01xz]* +", text) else text) != setting.value:
            raise not_set(name, setting.value, text)
