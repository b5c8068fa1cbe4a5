"""The measuring method's rules, on made-up job outcomes."""

from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lutsweep.domain.jobs import Cause, Failure, JobState
from lutsweep.domain.points import JobStatus, Point
from lutsweep.domain.rows import rows_of

POINT = {
    "core": "c",
    "revision": "r",
    "params": {},
    "variant": "",
    "variant_rank": 0,
    "form": None,
    "simulations": [{"algorithm": "a", "operation": None, "block_bits": 128, "job": "sim"}],
    "target": "t",
    "synthesis": "synth",
}
ROUTING = {
    "router": "r",
    "arguments": [],
    "capacity": {"luts": 1000, "ffs": 1000},
    "placements": [{"router": "r", "min_luts": 500, "arguments": ["dense"]}],
    "tools": {},
}
CYCLES = {"cycles_per_block": 4, "latency_cycles": 8, "io_cycles": 1, "streams": 2}
SIMULATED = JobStatus(JobState.DONE, CYCLES | {"known_answers": 1, "random_cases": 1})
QUEUED = JobStatus(JobState.QUEUED)


def failed(cause):
    return JobStatus(JobState.FAILED, failure=Failure(cause=cause, message=str(cause)))


def synthesised(luts=200, ffs=100):
    figures = {"area": {"luts": luts, "ffs": ffs}, "logic_levels": 3, "cells": {}, "recipes": {}}
    return JobStatus(JobState.DONE, figures | {"netlist": "n", "harness_ffs": 50})


def routed(mhz, in_harness=False):
    figures = {"fmax_mhz": mhz, "logic_ns": 1, "routing_ns": 1, "in_harness": in_harness}
    return JobStatus(JobState.DONE, figures)


def row(simulation, synthesis, *routes):
    point = Point(**POINT, routing=ROUTING | {"seeds": len(routes)} if routes else None)
    jobs = {"sim": simulation, "synth": synthesis}
    jobs |= {spec.key: job for spec, job in zip(point.routes(jobs), routes, strict=False)}
    (only,) = rows_of(point, jobs)
    return only


def test_the_derived_figures():
    result = row(SIMULATED, synthesised(), routed(90), routed(130), routed(100))
    assert (result.fmax_mhz, result.fmax_min_mhz, result.fmax_max_mhz) == (100, 90, 130)
    assert (result.throughput_mbps, result.sustained_mbps) == (3200, 2560)
    assert (result.single_stream_mbps, result.mbps_per_lut) == (1600, 16)
    assert (result.status, result.verified, result.seeds, result.warning) == ("ok", True, 3, None)


def test_synthesis_alone_gives_no_clock():
    result = row(SIMULATED, synthesised())
    assert (result.status, result.luts, result.logic_levels) == ("ok", 200, 3)
    assert result.fmax_mhz is result.throughput_mbps is result.seeds is None


def test_a_wrong_answer_keeps_the_area_and_costs_no_route():
    result = row(failed(Cause.WRONG_ANSWER), synthesised(), QUEUED)
    assert (result.status, result.verified, result.luts) == ("failed", False, 200)


def test_a_simulation_that_timed_out_says_nothing_of_the_core():
    assert row(failed(Cause.TIMEOUT), synthesised()).verified is None


def test_a_seed_that_never_ends_is_left_out_and_reported():
    result = row(SIMULATED, synthesised(), routed(90), failed(Cause.TIMEOUT), routed(110))
    assert (result.status, result.fmax_mhz, result.seeds) == ("ok", 100, 2)
    assert "Seed 2" in result.warning


def test_a_path_inside_the_harness_is_flagged():
    assert "harness" in row(SIMULATED, synthesised(), routed(900, in_harness=True)).warning


@pytest.mark.parametrize(
    ("area", "message"),
    [({"luts": 1001}, "1,001 LUTs"), ({"ffs": 960}, "1,010 flip-flops with its harness")],
)
def test_too_large_says_by_how_much(area, message):
    result = row(SIMULATED, synthesised(**area), QUEUED)
    assert (result.status, result.cause, result.cycles_per_block) == ("failed", "does_not_fit", 4)
    assert message in result.error


@pytest.mark.parametrize(("luts", "arguments"), [(499, []), (500, ["dense"])])
def test_the_placer_follows_the_size_of_the_design(luts, arguments):
    point = Point(**POINT, routing=ROUTING | {"seeds": 1})
    assert point.routes({"sim": SIMULATED, "synth": synthesised(luts)})[0].arguments == arguments


unsettled = st.sampled_from([QUEUED, JobStatus(JobState.RUNNING), *map(failed, Cause)])


@given(
    st.just(SIMULATED) | unsettled,
    st.integers(1, 1200).map(synthesised) | unsettled,
    st.lists(st.floats(1, 900).map(routed) | unsettled, min_size=1, max_size=4),
)
def test_no_figure_appears_before_all_that_it_rests_on(simulation, synthesis, routes):
    result = row(simulation, synthesis, *routes)
    assert (result.status == "ok") == (result.throughput_mbps is not None)
    assert (result.luts is not None) == (synthesis.state is JobState.DONE)
    if result.throughput_mbps is not None:
        assert simulation is SIMULATED
        assert not any(route.active for route in routes)
        assert result.fmax_mhz == median(r.figures["fmax_mhz"] for r in routes if r.figures)
    if result.status == "failed":
        assert result.cause
        assert result.error
