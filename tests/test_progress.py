"""Estimates of time, and the tail of a growing log."""

from hypothesis import given
from hypothesis import strategies as st

from lutsweep.db import live_logs
from lutsweep.domain.estimates import Estimator, Task, Timing, Work, makespan
from lutsweep_worker.log_tail import LogTail


def test_the_error_factor_hides_each_job_s_own_variant():
    def timings(seconds):
        works = (Work("simulate", "core", str(n), None, None, 1) for n in range(len(seconds)))
        return [Timing(work, 0, end, None) for work, end in zip(works, seconds, strict=True)]

    assert Estimator(timings([4] * 9)).error_factor() is None
    assert Estimator(timings([4] * 10)).error_factor() == 1
    assert Estimator(timings([4] * 7 + [12] * 3)).error_factor() == 3


@given(st.lists(st.tuples(*[st.integers(1, 100)] * 2), min_size=1), st.integers(1, 8))
def test_a_schedule_is_no_shorter_than_its_work_or_its_longest_chain(chains, workers):
    tasks = {}
    for number, (synthesis, route) in enumerate(chains):
        tasks[f"r{number}"], tasks[f"s{number}"] = (
            Task(route, after=(f"s{number}",)),
            Task(synthesis),
        )
    total, longest = sum(map(sum, chains)), max(map(sum, chains))
    assert max(total / workers, longest) <= makespan(tasks, workers) <= total


def test_a_log_s_tail_has_whole_lines_and_is_given_once(tmp_path):
    log, tail = tmp_path / "log.txt", LogTail()
    tail.follow(log)
    log.write_bytes(b"a long line\n" * 10_000 + b"end")
    found = tail.if_grown()
    assert found.startswith(b"a long line\n")
    assert found.endswith(b"end")
    assert len(found) <= live_logs.TAIL_BYTES
    assert tail.if_grown() is None
    log.unlink()
    assert tail.if_grown() is None
