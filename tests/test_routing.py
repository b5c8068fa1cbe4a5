"""Routes that are not worth waiting for."""

import json

import pytest
from direct import TOOLCHAIN

from lutsweep.catalog.targets import fpga_targets
from lutsweep.domain.jobs import Cause, RouteSpec, SecondTry
from lutsweep_worker import router_log
from lutsweep_worker.workspace import JobFailedError

COUNTER = """module top(input clk, input [15:0] a, output logic [15:0] sum);
  always_ff @(posedge clk) sum <= sum + a; endmodule"""


def progress(left):
    lines = (
        f"Info: {1000 * i:10} | {0:8} {0:10} | {0:4} {0:5} | {arcs:9}| {0:10.2f} {0:10.2f}|\n"
        for i, arcs in enumerate(left, start=1)
    )
    return "Info: Routing 9000 arcs.\n" + "".join(lines)


def test_a_route_is_given_up_only_when_it_gets_no_further():
    router_log.check(progress(range(9000, 0, -10)), None)
    router_log.check(progress([40, 50] * 99), None)
    with pytest.raises(JobFailedError, match="40 of 9,000") as raised:
        router_log.check(progress([40, 50] * 101), None)
    assert raised.value.failure.cause is Cause.UNROUTABLE


@pytest.mark.parametrize(("wirelength", "congested"), [(1, True), (10_000, False)])
def test_a_congested_placement_is_spread_out(direct, wirelength, congested):
    (synthesis,) = direct.specs("synthesise", "keccak-f")
    netlist = direct.run(direct.with_source(synthesis, COUNTER, "top")).result.netlist
    target = fpga_targets()["ecp5-45k-6"]
    arguments = target.route_arguments
    second_try = SecondTry(wirelength=wirelength, arguments=arguments, spacers=target.spacers)
    spec = {"tools": TOOLCHAIN.versions["route"], "router": "nextpnr-ecp5", "seed": 1}
    outcome = direct.run(
        RouteSpec(**spec, netlist=netlist, arguments=arguments, second_try=second_try)
    )
    assert outcome.result.congested is congested
    assert 100 < outcome.result.fmax_mhz < 600
    log = direct.store.get(outcome.artifacts["log.txt"]).decode()
    assert router_log._PROGRESS.search(log) and router_log._ARCS.search(log)
    placement = json.loads(direct.store.get(outcome.artifacts["placement.json"]))
    assert len(placement["cell_name"]) < 100
    assert not congested or set(placement["cell_y"]).isdisjoint(target.spacers.rows)
