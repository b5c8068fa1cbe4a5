"""The short form of benchmarks/fault_run.py: each kind of fault once."""

from fault_run import fault_run


def test_after_every_kind_of_fault_each_job_is_recorded_once(tmp_path):
    found = fault_run(tmp_path, seed=1, rounds=1, seeds=8, workers=1)
    assert found.problems == []
    assert found.jobs == 1 + 8 * found.faults.total()
    assert {"timeout", "artifact_lost"} <= set(found.failures)
