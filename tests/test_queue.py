"""The job graph on a real PostgreSQL, with the test in the place of the workers."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random

import pytest
from direct import TOOLCHAIN
from sqlalchemy import text

from lutsweep.context import Context
from lutsweep.db import live_logs, migrate, queue, workers
from lutsweep.db.tables import Base
from lutsweep.db.workers import Worker
from lutsweep.domain.figures import Routed, Simulated, Synthesised
from lutsweep.domain.jobs import Cause, Failure
from lutsweep.domain.needs import Offer
from lutsweep.domain.requests import SweepRequest
from lutsweep.local import postgres
from lutsweep.services import activity, details, estimates, fleet, results, sweeps
from lutsweep.settings import Settings
from lutsweep_worker.offer import tools_on_offer

LEASE = timedelta(minutes=5)
EXPIRED = timedelta(seconds=-1)
LOCAL = Worker("local", "local", 1, Offer([], 8192), local=True)
SECONDS = {"simulate": 2, "synthesise": 10, "route": 100}


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    home = tmp_path_factory.mktemp("queue")
    server, url = postgres.start_postgres(home, home, TOOLCHAIN)
    server.wait_until(lambda: postgres.answers(url, TOOLCHAIN))
    context = Context.of(Settings(home=home, database_url=url, broker_url="memory://"))
    with context.engine.begin() as connection:
        migrate.upgrade(connection)
    yield context
    context.engine.dispose()
    server.stop()


@pytest.fixture
def context(database):
    with database.engine.begin() as connection:
        connection.execute(text(f"TRUNCATE {', '.join(Base.metadata.tables)}"))
    return database


def claim_next(context, lease=LEASE, worker=LOCAL):
    return queue.claim_next(context.engine, worker, lease)


def submit(context, arch="x1", seeds=1, owner="test"):
    cores = [{"core": "aes128", "params": {"arch": arch}}]
    request = SweepRequest(cores=cores, targets=["ecp5-85k-6"], seeds=seeds)
    return sweeps.submit(context, request, owner).id


def success(spec):
    if spec.stage == "simulate":
        cycles = {"cycles_per_block": 1, "latency_cycles": 1, "io_cycles": 0, "streams": 1}
        return Simulated(**cycles, known_answers=1, random_cases=1)
    if spec.stage == "route":
        return Routed(fmax_mhz=100 + spec.seed, logic_ns=1, routing_ns=1, in_harness=False)
    luts = 1000 * spec.design.parameters["UNROLL"] + spec.design.parameters["PIPELINED"]
    empty = {"logic_levels": 1, "cells": {}, "recipes": {}, "harness_ffs": 0}
    return Synthesised(area={"luts": luts}, netlist=str(luts), **empty)


def finish(context, claim, result=None):
    outcome = queue.Outcome(result or success(claim.spec), {}, 0)
    return queue.finish(context.engine, claim, outcome)


def drain(context):
    done = []
    while claim := claim_next(context):
        assert finish(context, claim)
        done.append(claim.spec)
    return done


def view(context, sweep):
    with context.engine.connect() as connection:
        rows = results.find(connection, context, results.ResultQuery(sweep=sweep)).items
        return sweeps.get(connection, sweep).state, [row.status for row in rows], rows


def expire(context):
    with context.engine.begin() as connection:
        queue.requeue_expired(connection)


def test_the_longest_jobs_go_first(context):
    submit(context, ["x1", "x2", "x5"])
    done = drain(context)
    assert [s.design.parameters["UNROLL"] for s in done if s.stage == "synthesise"] == [5, 2, 1]
    assert [spec.netlist for spec in done[6:]] == ["5000", "2000", "1000"]


def test_equal_jobs_run_once(context):
    first, second = submit(context, seeds=2), submit(context, ["x1", "x2"], seeds=3)
    assert len(drain(context)) == 2 * (2 + 3)
    assert [row.fmax_mhz for sweep in (first, second) for row in view(context, sweep)[2]] == [
        101.5,
        102,
        102,
    ]


def test_a_worker_that_lost_its_lease_records_nothing(context):
    sweep = submit(context)
    stale = claim_next(context, EXPIRED)
    expire(context)
    assert not queue.renew(context.engine, stale, LEASE)
    assert len(drain(context)) == 3
    assert not finish(context, stale, Failure(cause=Cause.WRONG_ANSWER, message="late"))
    assert view(context, sweep)[:2] == ("finished", ["ok"])


def test_a_job_that_keeps_killing_its_worker_is_given_up(context):
    sweep = submit(context)
    while claim_next(context, EXPIRED):
        expire(context)
    assert view(context, sweep)[2][0].cause == Cause.WORKER_LOST


@pytest.mark.parametrize(("cause", "rerun"), [(Cause.TIMEOUT, True), (Cause.SYNTAX_ERROR, False)])
def test_only_a_failure_of_the_design_is_remembered(context, cause, rerun):
    first = submit(context)
    while claim := claim_next(context):
        finish(context, claim, Failure(cause=cause, message="no"))
    assert view(context, first)[:2] == ("finished", ["failed"])
    second = submit(context)
    assert bool(drain(context)) == rerun
    assert view(context, second)[1] == ["ok" if rerun else "failed"]


def test_cancelling_spares_what_another_sweep_waits_for(context):
    cancelled, kept = submit(context, ["x1", "x5"]), submit(context, "x1")
    running = claim_next(context)
    sweeps.cancel(context, cancelled)
    assert not queue.renew(context.engine, running, LEASE)
    assert len(drain(context)) == 3
    assert view(context, cancelled)[:2] == ("cancelled", ["ok", "cancelled"])
    assert view(context, kept)[:2] == ("finished", ["ok"])
    assert sweeps.cancel(context, kept).state == "finished"


def test_a_lost_netlist_is_made_again(context):
    submit(context)
    while claim := claim_next(context):
        lost = Failure(cause=Cause.ARTIFACT_LOST, message="gone")
        finish(context, claim, lost if claim.spec.stage == "route" else None)
    again = submit(context)
    assert [spec.stage for spec in drain(context)] == ["synthesise", "route"]
    assert view(context, again)[:2] == ("finished", ["ok"])


@pytest.mark.parametrize("seed", range(4))
def test_any_interleaving_ends_with_each_job_recorded_once(context, seed):
    architectures = ["x1", "x2", "x5", "ppl2", "ppl5"]

    def user_and_worker(number):
        random, recorded, mine = Random(f"{seed} {number}"), [], []
        for _ in range(25):
            action = random.random()
            if action < 0.2:
                mine.append(
                    submit(
                        context,
                        random.sample(architectures, 2),
                        random.randint(1, 3),
                        f"user {number}",
                    )
                )
            elif action < 0.35 and mine:
                sweeps.cancel(context, random.choice(mine))
            elif action < 0.45:
                claim_next(context, EXPIRED)
            elif (claim := claim_next(context)) and finish(context, claim):
                recorded.append(claim.key)
            expire(context)
        return recorded, mine

    with ThreadPoolExecutor(3) as pool:
        outcomes = list(pool.map(user_and_worker, range(3)))
    recorded = [key for keys, _ in outcomes for key in keys] + [s.key for s in drain(context)]
    for sweep in (sweep for _, mine in outcomes for sweep in mine):
        state, statuses, _ = view(context, sweep)
        assert state != "running"
        assert set(statuses) <= {"ok", "failed", *(["cancelled"] if state == "cancelled" else [])}

    everything = submit(context, architectures, seeds=3)
    recorded += [spec.key for spec in drain(context)]
    assert len(recorded) == len(set(recorded)) == 5 * (2 + 3)
    assert view(context, everything)[:2] == ("finished", ["ok"] * 5)
    assert overview(context).totals.queued == sum(u.queued for u in overview(context).users) == 0


def overview(context):
    with context.engine.connect() as connection:
        return fleet.overview(connection)


def running(context):
    return {user.owner: user.running for user in overview(context).users if user.running}


def test_a_free_slot_goes_to_the_user_with_the_fewest_running_jobs(context):
    submit(context, ["x2", "x5", "ppl2", "ppl5"], owner="ann")
    for _ in range(3):
        claim_next(context)
    submit(context, owner="bob")
    claim_next(context), claim_next(context)
    assert running(context) == {"ann": 3, "bob": 2}


def test_on_one_slot_users_take_turns(context):
    submit(context, ["x2", "x5"], owner="ann")
    finish(context, claim_next(context))
    submit(context, owner="bob")
    turns = []
    while claim := claim_next(context):
        turns += running(context)
        finish(context, claim)
    assert turns == ["bob", "ann"] * 3 + ["ann"] * 2


def test_a_shared_job_runs_in_the_turn_of_whoever_still_waits(context):
    submit(context, ["x1", "x2", "x5"], owner="ann")
    claim_next(context)
    sweep = submit(context, "x1", owner="bob")
    assert claim_next(context).spec.design.parameters["UNROLL"] == 1
    sweeps.cancel(context, sweep)
    assert {user.owner: user.queued for user in overview(context).users} == {"ann": 4, "bob": 0}


def join(context, name, memory_mb=8192, without="nothing"):
    tools = [tool for tool in tools_on_offer(TOOLCHAIN) if not tool.startswith(without)]
    worker = Worker(name, name, 1, Offer(tools, memory_mb))
    with context.engine.begin() as connection:
        workers.report(connection, worker, LEASE)
    return worker


@pytest.mark.parametrize(
    ("limits", "lacking"), [({"without": "yosys"}, "yosys: Yosys"), ({"memory_mb": 300}, "512 MB")]
)
def test_a_worker_takes_only_what_it_can_run_and_the_rest_says_why(context, limits, lacking):
    submit(context)
    assert [group.reason for group in overview(context).stranded] == ["No worker is running."]
    small = join(context, "small", **limits)
    assert claim_next(context, worker=small).spec.stage == "simulate"
    assert claim_next(context, worker=small) is None
    (stranded,) = overview(context).stranded
    assert stranded.jobs == 1
    assert f"small, lacks {lacking}" in stranded.reason
    whole = join(context, "whole")
    assert overview(context).stranded == []
    assert claim_next(context, worker=whole).spec.stage == "synthesise"


def test_a_job_that_outgrows_a_worker_moves_on_to_a_larger_one(context):
    sweep, too_large = submit(context), Failure(cause=Cause.OUT_OF_MEMORY, message="no")
    small, large = join(context, "small", 1024), join(context, "large", 4096)
    while claim := claim_next(context, worker=small):
        assert not finish(context, claim, too_large)
    assert view(context, sweep)[:2] == ("running", ["queued"])
    while claim := claim_next(context, worker=large):
        assert finish(context, claim, too_large)
    assert view(context, sweep)[2][0].cause == Cause.OUT_OF_MEMORY


def test_a_worker_that_leaves_hands_back_only_its_own_jobs(context):
    submit(context)
    leaving, staying = (claim_next(context, worker=join(context, name)) for name in "ab")
    with context.engine.begin() as connection:
        queue.dismiss(connection, leaving.worker)
    assert [worker.name for worker in overview(context).workers] == ["b"]
    assert claim_next(context).key == leaving.key
    assert (finish(context, leaving), finish(context, staying)) == (False, True)


def preview(context, arch="x1", seeds=1):
    cores = [{"core": "aes128", "params": {"arch": arch}}]
    request = SweepRequest(cores=cores, targets=["ecp5-85k-6"], seeds=seeds)
    with context.engine.connect() as connection:
        return estimates.preview(context, connection, request)


def doing(context, sweep):
    with context.engine.connect() as connection:
        return activity.activity(connection, sweep)


@pytest.fixture
def timed(context):
    """x1 has been measured with one seed, by one worker, and its jobs took SECONDS."""
    submit(context)
    drain(context)
    with context.engine.begin() as connection:
        for hour, (stage, seconds) in enumerate(SECONDS.items()):
            times = f"to_timestamp({3600 * hour}), to_timestamp({3600 * hour + seconds})"
            connection.execute(
                text(f"UPDATE jobs SET (started_at, finished_at) = ({times}) WHERE stage='{stage}'")
            )
    return context


def test_with_no_job_timed_there_is_no_estimate_and_nothing_is_queued(context):
    found = preview(context, ["x1", "x2"], seeds=3)
    assert (found.points, found.jobs, found.cached_jobs, found.estimated_s) == (2, 10, 0, None)
    assert drain(context) == []


def test_only_what_is_not_cached_takes_time(timed):
    again, more_seeds = preview(timed), preview(timed, seeds=3)
    assert (again.cached_points, again.cached_jobs, again.estimated_s) == (1, 3, 0)
    assert (more_seeds.cached_points, more_seeds.cached_jobs, more_seeds.jobs) == (0, 3, 5)
    assert (more_seeds.workers, more_seeds.estimated_s) == (1, 2 * SECONDS["route"])
    assert preview(timed, "x5").estimated_s > preview(timed, "x2").estimated_s > SECONDS["route"]


def test_the_time_left_falls_as_jobs_end(timed):
    sweep, left = submit(timed, seeds=4), []
    while claim := claim_next(timed):
        found = doing(timed, sweep)
        assert [(job.key, job.seed) for job in found.running] == [(claim.key, claim.spec.seed)]
        left.append(found.estimated_s)
        finish(timed, claim)
    assert left[0] == pytest.approx(3 * SECONDS["route"], rel=0.1)
    assert left == sorted(left, reverse=True)
    assert doing(timed, sweep).estimated_s == 0


@pytest.mark.parametrize(("cause", "rerun"), [(Cause.TIMEOUT, 1), (Cause.DOES_NOT_FIT, 0)])
def test_a_retry_runs_only_the_jobs_that_gave_no_result(context, cause, rerun):
    sweep = submit(context, ["x1", "x2"], seeds=2)
    while claim := claim_next(context):
        fails = claim.spec.stage == "route" and (claim.spec.netlist, claim.spec.seed) == ("1000", 2)
        finish(context, claim, Failure(cause=cause, message="no") if fails else None)
    assert doing(context, sweep).retryable_points == rerun
    assert preview(context, ["x1", "x2"], seeds=2).cached_points == 2 - rerun

    assert sweeps.retry(context, sweep).state == ("running" if rerun else "finished")
    assert len(drain(context)) == rerun
    assert [row.seeds for row in view(context, sweep)[2]] == [1 + rerun, 2]


def test_a_retry_resumes_a_cancelled_sweep(context):
    sweep = submit(context, ["x1", "x2"])
    finish(context, claim_next(context))
    sweeps.cancel(context, sweep)
    assert sweeps.retry(context, sweep).state == "running"
    assert len(drain(context)) == 5
    assert view(context, sweep)[:2] == ("finished", ["ok", "ok"])


def test_a_live_log_is_that_of_the_running_attempt(context):
    submit(context)
    claim = claim_next(context)
    with context.engine.begin() as connection:
        live_logs.write(connection, claim.key, claim.attempt - 1, b"stale")
        assert details.log_tail(connection, context.store, claim.key) == b""
        live_logs.write(connection, claim.key, claim.attempt, b"\x00\xff fresh")
        live_logs.discard(connection, claim.key, claim.attempt - 1)
        assert details.log_tail(connection, context.store, claim.key) == b"\x00\xff fresh"
