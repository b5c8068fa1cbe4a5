"""Processes die in mid-sweep, on the real service with the real tools."""

import psutil
from direct import edit
from service import Service, eventually, processes_of

SMALL = {"width": 200}
SLOW = {"width": 1600, "arch": "x5"}
ROUTED = {"targets": ["ecp5-25k-6"], "seeds": 2}


def tools_of(service):
    return processes_of(service.home / "scratch")


def is_running(service, tool):
    return any(p in tools_of(service) for p in service.children(tool))


def test_killed_processes_lose_no_result_and_double_none(home, service):
    with Service(home, lease_s=4) as victim:
        sweep = victim.submit("keccak-f", SMALL | {"arch": ["x1", "ppl2"]}, **ROUTED)

        eventually(lambda: is_running(victim, "yosys"))
        victim.children("redis-server")[0].kill()
        _, *pool = victim.children("lutsweep_worker")
        for process in pool:
            process.kill()

        eventually(lambda: is_running(victim, "--seed"))
        routers = tools_of(victim)
        victim.children("lutsweep_worker")[0].kill()
        assert psutil.wait_procs(routers, timeout=20)[1] == []

        eventually(lambda: is_running(victim, "--seed"))
        victim.children("bin/postgres")[0].kill()
        victim.children("lutsweep.api")[0].kill()

        eventually(lambda: victim.children("lutsweep.api"))
        rows = victim.finish(sweep)
        assert [(row["status"], row["seeds"]) for row in rows] == [("ok", 2)] * 2
        assert victim.sql("SELECT count(*) FROM results") == [(2,)]
        assert victim.sql("SELECT state, count(*) FROM jobs GROUP BY 1") == [("done", 8)]
        assert victim.sql("SELECT max(attempt) FROM jobs")[0][0] > 1

    (undisturbed,) = service.measure("keccak-f", SMALL, **ROUTED)
    assert rows[0] | {"id": 0} == undisturbed | {"id": 0}


def test_a_sweep_submitted_while_redis_is_frozen_still_runs(fresh_service):
    (redis,) = fresh_service.children("redis-server")
    redis.suspend()
    sweep = fresh_service.submit("aes128", {"arch": "x1"}, kind="verify")
    redis.kill()
    assert [row["status"] for row in fresh_service.finish(sweep)] == ["ok"]


def test_cancel_ends_the_tools_and_keeps_what_was_measured(fresh_service):
    sweep = fresh_service.submit("keccak-f", SLOW, targets=["xc6s"], strategies=["plain"])
    eventually(lambda: fresh_service.rows(sweep)[0]["verified"])
    assert tools_of(fresh_service)
    assert fresh_service.api.post(f"/sweeps/{sweep}/cancel").json()["state"] == "cancelled"
    eventually(lambda: not tools_of(fresh_service), timeout=15)
    (row,) = fresh_service.rows(sweep)
    assert (row["status"], row["cycles_per_block"], row["luts"]) == ("cancelled", 5, None)


def test_a_killed_service_leaves_nothing_and_resumes_its_sweep(home):
    first = Service(home)
    sweep = first.submit("keccak-f", SMALL, targets=["xc6s"])
    eventually(lambda: is_running(first, "yosys"))
    first.process.kill()
    first.stop()
    eventually(lambda: not processes_of(home), timeout=20)
    with Service(home) as second:
        assert second.token == first.token
        assert [row["status"] for row in second.finish(sweep)] == ["ok"]


def test_edits_to_a_core_are_measured_afresh_and_cost_only_what_they_change(home, hdl):
    source = hdl / "keccak-f/rtl/keccak_round.sv"
    with Service(home, hdl=hdl) as service:

        def measure():
            return service.measure("keccak-f", SMALL, targets=["ecp5-25k-6"], seeds=1)[0]

        original = measure()
        edit(source, "// One round", "// Only\n// one round")
        commented = measure()
        assert commented["revision"] != original["revision"]
        assert service.jobs(commented, "route") == service.jobs(original, "route")

        edit(source, "(~wrapped[LANE", "(wrapped[LANE")
        broken = measure()
        assert (broken["cause"], broken["verified"]) == ("wrong_answer", False)
        assert broken["throughput_mbps"] is None
