"""A bench in Verilog. The monitor is a second top module, which looks into the first."""

import re
from dataclasses import dataclass, field, replace

from lutsweep.domain.figures import Simulated
from lutsweep.domain.jobs import Cause, SimulateSpec
from lutsweep.domain.uploads import BenchCheck
from lutsweep.reading import verilog
from lutsweep.reading.layout import as_uploaded, placed
from lutsweep.reading.messages import succeeded
from lutsweep.reading.subject import Subject
from lutsweep_worker import uploaded
from lutsweep_worker.own_bench.verdict import MONITOR, differing, figures, not_one_instance
from lutsweep_worker.workspace import JobFailedError, Workspace

COMPILED = "lutsweep.vvp"

_SCOPE = re.compile(r'S_(\w+) \.scope ([\w.]+), "(.*)" "(.*)" .*?(?:, S_(\w+))?;')
_PARAMETER = re.compile(r'P_\w+ \.param/\w+ "(\w+)" 0 ')  # 1 marks a local one
_PLAIN_PATH = re.compile(r"\w+(\[\d+\])?(\.\w+(\[\d+\])?)*", re.ASCII)


@dataclass
class _Instance:
    path: str
    module: str
    parameters: list[str] = field(default_factory=list)


def run(spec: SimulateSpec, check: BenchCheck, workspace: Workspace) -> Simulated:
    design = spec.design
    uploaded.fetch(design, workspace, spec.bench)
    core = Subject.of(design)
    folders = [*core.dialect.include_dirs, *check.include_dirs]
    whole = replace(
        core,
        sources=[*core.sources, *(p for p in map(placed, check.sources) if p not in core.sources)],
        dialect=core.dialect.model_copy(update={"include_dirs": folders}),
    )
    language = "-g2005" if core.dialect.reader == "yosys-2005" else "-g2012"
    compile_bench = [language, "-grelative-include", "-o", COMPILED, "-s", check.top]
    compile_bench += verilog.inputs(workspace, whole)
    workspace.keep(verilog.DEFINES)

    succeeded(workspace.attempt("iverilog", *compile_bench))
    instances = _instances(workspace.read(COMPILED).decode(errors="replace"))
    under_test = [instance for instance in instances if instance.module == design.top]
    if len(under_test) != 1 or not _PLAIN_PATH.fullmatch(under_test[0].path):
        raise not_one_instance(check, design.top, len(under_test))
    bench = next(instance for instance in instances if instance.path == check.top)
    assert design.clock
    monitor = _monitor(core, design.clock, check, bench, under_test[0])
    workspace.write(f"{MONITOR}.v", monitor, keep=True)
    warnings = succeeded(
        workspace.attempt("iverilog", "-s", MONITOR, *compile_bench, f"{MONITOR}.v")
    )
    if unfit := re.search(rf"^.* of module {design.top} expects \d+ bit.*", warnings, re.M):
        raise JobFailedError(
            Cause.BAD_BENCH, f"The bench does not fit this variant. {as_uploaded(unfit[0])}"
        )

    ran = workspace.attempt("vvp", "-n", COMPILED, "-none")
    if differs := re.search(rf"{MONITOR} differs (\w+)", ran.output):
        raise differing(differs[1])
    lines = ran.output.splitlines()
    alarms = [line for line in lines if line.startswith(("ERROR: ", "FATAL: "))]
    if ran.status and not alarms:
        raise JobFailedError(Cause.BAD_BENCH, f"The bench broke off with status {ran.status}.")
    return figures(lines, alarms, check)


def _instances(compiled: str) -> list[_Instance]:
    """Icarus writes each scope after its parent, and its parameters after it."""
    scopes: dict[str, _Instance] = {}
    for line in compiled.splitlines():
        if found := _SCOPE.fullmatch(line):
            label, kind, name, module, parent = found.groups()
            path = f"{scopes[parent].path}.{name}" if parent else name
            current = scopes[label] = _Instance(path, module if kind == "module" else "")
        elif found := _PARAMETER.match(line):
            current.parameters.append(found[1])
    return list(scopes.values())


def _monitor(core: Subject, clock: str, check: BenchCheck, bench: _Instance, dut: _Instance) -> str:
    """Sets the variant's parameters, and compares all of them with those of an idle twin."""
    lines = [f"module {MONITOR};", verilog.instance(core.top, "twin", core.settings)]
    for name, setting in core.settings.items():
        holders = [bench, dut] if name in bench.parameters else [dut]
        lines += [
            f"defparam {holder.path}.{name} = {verilog.literal(setting)};" for holder in holders
        ]
    lines += [
        f'initial if (twin.{name} != {dut.path}.{name}) $display("{MONITOR} differs {name}");'
        for name in dut.parameters
    ]

    def holds(term: str) -> str:
        test, _, name = term.rpartition(" ")
        level = f"{dut.path}.{name} === 1'b{int(test != 'not')}"
        return f"{level} && was_{name} === 1'b0" if test == "rising" else level

    lines += [f"reg was_{name};" for name in check.rising]
    lines += ["reg [63:0] cycle = 0;", f"always @(posedge {dut.path}.{clock}) begin"]
    for event, terms in (("start", check.start), ("done", check.done)):
        lines += [
            f'if ({" && ".join(map(holds, terms))}) $display("{MONITOR} {event} %0d", cycle);'
        ]
    lines += [f"was_{name} <= {dut.path}.{name};" for name in check.rising]
    return "\n".join([*lines, "cycle <= cycle + 1;", "end", "endmodule", ""])
