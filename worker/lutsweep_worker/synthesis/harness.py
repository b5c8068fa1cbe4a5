"""The registers that stand round a mapped core, so that its port paths are timed."""

from itertools import count

from lutsweep_worker.synthesis.netlist import Bit, Json, Netlist

CELL_PREFIX = "harness_"


def _ecp5_register(clock: Bit, d: Bit, q: Bit) -> Json:
    return {
        "type": "TRELLIS_FF",
        "parameters": {"CEMUX": "1 ", "CLKMUX": "CLK", "GSR": "DISABLED", "LSRMUX": "LSR"},
        "attributes": {},
        "port_directions": {"CLK": "input", "DI": "input", "LSR": "input", "Q": "output"},
        "connections": {"CLK": [clock], "DI": [d], "LSR": ["0"], "Q": [q]},
    }


def with_harness(core: Netlist, clock: str) -> Netlist:
    """Put one register on every port bit but the clock. The core's cells stay as they are."""
    (clock_bit,) = core.ports[clock]["bits"]
    used = [*core.drivers(), *core.port_bits("input"), *core.port_bits("output")]
    fresh_nets = count(max(bit for bit in used if isinstance(bit, int)) + 1)

    ports, cells = {clock: core.ports[clock]}, dict(core.cells)
    for name, port in core.ports.items():
        if name == clock:
            continue
        outer_bits = [next(fresh_nets) for _ in port["bits"]]
        ports[name] = {"direction": port["direction"], "bits": outer_bits}
        for index, (inner, outer) in enumerate(zip(port["bits"], outer_bits, strict=True)):
            d, q = (outer, inner) if port["direction"] == "input" else (inner, outer)
            cells[f"{CELL_PREFIX}{name}_{index}"] = _ecp5_register(clock_bit, d, q)
    return Netlist(ports, cells)
