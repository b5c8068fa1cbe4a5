"""The registers that stand round a mapped core, so that its port paths are timed."""

from collections.abc import Sequence

from lutsweep.domain.targets import CLOCK_PORT, Harness
from lutsweep_worker.synthesis.adapting import adapted
from lutsweep_worker.synthesis.cells import instance
from lutsweep_worker.synthesis.clocking import Clocking
from lutsweep_worker.synthesis.netlist import Bit, Netlist

CELL_PREFIX = "harness_"
OWN_CLOCK = "harness"


def with_harness(
    core: Netlist, clocking: Clocking, names: Sequence[str], harness: Harness
) -> Netlist:
    """Put one register on every port bit but the clocks. No logic merges across it.

    The registers' outer sides lead nowhere, which nextpnr allows and does not optimise. So only
    the clocks need pins, and nothing pulls on the core's placement.
    """
    fresh_nets = core.fresh_nets()
    clocks = clocking.clocks or [next(fresh_nets)]
    ports, cells = {}, dict(core.cells)
    # A lone clock that needs no pin keeps its own port.
    if harness.out_of_context and len(names) == 1 and names[0] in core.ports:
        ports[names[0]] = core.ports[names[0]]
    else:
        for index, (name, bit) in enumerate(zip(names or [OWN_CLOCK], clocks, strict=True)):
            outer = next(fresh_nets) if harness.pad else bit
            port = {"direction": "input", "bits": [outer], "net": [bit], "clock": name}
            ports[f"{CLOCK_PORT}{index}"] = port
            if harness.pad:
                cells[f"{CELL_PREFIX}pad{index}"] = instance(harness.pad, outer, bit)

    for name, port in core.ports.items():
        inward = port["direction"] == "input"
        outer_bits: list[Bit] = []
        for index, inner in enumerate(port["bits"]):
            domain = clocking.of_input(inner) if inward else clocking.of_output(inner)
            if domain is None or inner in clocks:
                continue
            outer_bits.append(outer := next(fresh_nets))
            d, q = (outer, inner) if inward else (inner, outer)
            register = harness.falling if domain.falling else harness.rising
            cells[f"{CELL_PREFIX}{name}_{index}"] = instance(register, d, q, clocks[domain.clock])
        if outer_bits and harness.out_of_context:
            ports[name] = {"direction": port["direction"], "bits": outer_bits}
    return adapted(Netlist(ports, cells), harness)
