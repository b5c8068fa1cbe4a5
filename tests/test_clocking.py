"""The harness's choice of clocks, on random netlists."""

from hypothesis import given, settings
from hypothesis import strategies as st

from lutsweep.catalog.targets import fpga_targets
from lutsweep.domain.targets import Primitive
from lutsweep_worker.synthesis.cells import instance
from lutsweep_worker.synthesis.clocking import Clocking
from lutsweep_worker.synthesis.harness import with_harness
from lutsweep_worker.synthesis.netlist import Netlist

FAMILY = fpga_targets()["ice40-hx8k"].family
LUT = Primitive(type="SB_LUT4", clock="I1", input="I0", output="O")
CLOCKS = [2, 3, 4]

# An island: a clock and its edge, and cells that each read two of the island's earlier nets.
STEPS = st.lists(st.tuples(st.booleans(), st.integers(0, 99), st.integers(0, 99)), max_size=8)
ISLANDS = st.lists(st.tuples(st.sampled_from(CLOCKS), st.booleans(), STEPS), min_size=1, max_size=4)


@given(ISLANDS)
@settings(max_examples=60)
def test_no_path_of_a_port_crosses_to_another_clock_or_edge(islands):
    ports, cells, expected = {"clk": {"direction": "input", "bits": CLOCKS}}, {}, {}
    for number, (clock, falling, steps) in enumerate(islands, start=1):
        register = FAMILY.harness.falling if falling else FAMILY.harness.rising
        nets = [100 * number]
        for is_register, first, second in [(True, 0, 0), *steps]:
            source, other, new = nets[first % len(nets)], nets[second % len(nets)], nets[-1] + 1
            primitive, other = (register, clock) if is_register else (LUT, other)
            cells[f"c{new}"] = instance(primitive, source, new, other)
            nets.append(new)
        ports[f"a{number}"] = {"direction": "input", "bits": nets[:1]}
        ports[f"y{number}"] = {"direction": "output", "bits": nets[-1:]}
        expected |= {f"harness_{port}{number}_0": (register.type, [clock]) for port in "ay"}

    core = Netlist(ports, cells)
    clocking = Clocking(core, FAMILY)
    harnessed = with_harness(core, clocking, clocking.names(core), FAMILY.harness)
    assert clocking.clocks == sorted({clock for clock, _, _ in islands})
    assert {name: harnessed.cells[name] for name in cells} == cells
    for name, register in expected.items():
        assert (
            harnessed.cells[name]["type"],
            harnessed.cells[name]["connections"]["C"],
        ) == register
