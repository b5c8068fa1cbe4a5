"""A bench in VHDL. GHDL has no hierarchical names, so the monitor goes into the core's entity."""

import re

from lutsweep.domain.figures import Simulated
from lutsweep.domain.jobs import Cause, SimulateSpec
from lutsweep.domain.uploads import BenchCheck, EntityProbe
from lutsweep.reading import vhdl
from lutsweep.reading.layout import placed
from lutsweep.reading.messages import succeeded
from lutsweep.reading.subject import Subject
from lutsweep_worker import uploaded
from lutsweep_worker.own_bench.verdict import MONITOR, differing, figures, not_one_instance
from lutsweep_worker.workspace import JobFailedError, Workspace

_ALARM = re.compile(r"\((assertion|report) (error|failure)\)")


def run(spec: SimulateSpec, check: BenchCheck, workspace: Workspace) -> Simulated:
    design, probe = spec.design, check.probe
    assert probe and design.clock
    uploaded.fetch(design, workspace, spec.bench)
    core = Subject.of(design)
    text = workspace.read(placed(probe.path)).decode(errors="replace")
    monitor = _monitor(probe, design.clock, check)
    workspace.write(placed(probe.path), text[: probe.offset] + monitor + text[probe.offset :])

    values = {name.lower(): vhdl.generic(setting) for name, setting in core.settings.items()}
    compiling = ["-c", *vhdl.options(core), *core.sources]
    alone = [*compiling, "-r", core.top, *(f"-g{n}={v}" for n, v in values.items())]
    twin = _generics(succeeded(workspace.attempt("ghdl", *alone, "--stop-time=0ns")))

    sources = [path for path in map(placed, check.sources) if path not in core.sources]
    shared = [f"-g{name}={value}" for name, value in values.items() if name in probe.bench_generics]
    ran = workspace.attempt(
        "ghdl", *compiling, *sources, "-r", check.top, *shared, "--ieee-asserts=disable"
    )
    if (instances := ran.output.count(f"{MONITOR} instance")) != 1:
        succeeded(ran)
        raise not_one_instance(check, design.top, instances)
    for name, value in _generics(ran.output).items():
        if twin.get(name) != value:
            raise differing(name)

    # Before std.env, the way to end a bench was an assertion that fails.
    lines = ran.output.splitlines()
    endings = [line for line in lines if "failure)" in line and check.pass_text in line]
    alarms = [line for line in lines if _ALARM.search(line) and line not in endings]
    if ran.status and not (alarms or endings):
        raise JobFailedError(Cause.BAD_BENCH, f"The bench broke off: {lines[-1][:200]}")
    return figures(lines, alarms, check)


def _generics(output: str) -> dict[str, str]:
    return dict(re.findall(rf"{MONITOR} generic (\w+) (.*)", output))


def _monitor(probe: EntityProbe, clock: str, check: BenchCheck) -> str:
    """On one line, so that messages keep their line numbers."""

    def holds(term: str) -> str:
        test, _, name = term.rpartition(" ")
        level = f"{name} = '{int(test != 'not')}'"
        return f"{level} and was_{name} = '0'" if test == "rising" else level

    images = {n: n if kind == "string" else f"to_string({n})" for n, kind in probe.generics.items()}
    lines = [
        " begin process variable lutsweep_cycle : natural := 0;",
        *(f"variable was_{name} : {name}'subtype;" for name in check.rising),
        f'begin report "{MONITOR} instance";',
        *(f'report "{MONITOR} generic {name} " & {image};' for name, image in images.items()),
        f"loop wait until {clock} = '1';",
        *(
            f"if {' and '.join(map(holds, terms))} then "
            f'report "{MONITOR} {event} " & to_string(lutsweep_cycle); end if;'
            for event, terms in (("start", check.start), ("done", check.done))
        ),
        *(f"was_{name} := {name};" for name in check.rising),
        "lutsweep_cycle := lutsweep_cycle + 1; end loop; end process; ",
    ]
    return " ".join(lines)
