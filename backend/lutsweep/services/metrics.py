"""The state of the workers and the queue, as Prometheus reads it.

All are gauges that come from the database, so any process of the API gives the same answer.
"""

from prometheus_client import CollectorRegistry, Gauge, generate_latest

from lutsweep.services.fleet import Fleet


def exposition(fleet: Fleet) -> bytes:
    registry = CollectorRegistry()

    def gauge(name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(name, meaning, labels, namespace="lutsweep", registry=registry)

    totals, live = fleet.totals, sum(worker.live for worker in fleet.workers)
    workers = gauge("workers", "Workers that are live, or silent for less than a day.", "state")
    workers.labels("live").set(live)
    workers.labels("silent").set(len(fleet.workers) - live)
    gauge("slots", "Jobs that the live workers can run at once.").set(totals.slots)
    jobs = gauge("jobs", "Jobs that have not ended.", "state")
    jobs.labels("queued").set(totals.queued)
    jobs.labels("running").set(totals.running)
    stranded = gauge("stranded_jobs", "Queued jobs that no live worker can take.")
    stranded.set(sum(group.jobs for group in fleet.stranded))
    ended = gauge("recent_jobs", "Jobs that ended in the last 24 hours.", "state")
    ended.labels("done").set(totals.done)
    ended.labels("failed").set(totals.failed)

    shares = gauge(
        "user_jobs", "Jobs that a user waits for, or that run in a user's turn.", "owner", "state"
    )
    cpu = gauge("recent_cpu_seconds", "Tools' CPU time in the last 24 hours.", "owner")
    for user in fleet.users:
        shares.labels(user.owner, "queued").set(user.queued)
        shares.labels(user.owner, "running").set(user.running)
        cpu.labels(user.owner).set(user.cpu_s)
    return generate_latest(registry)
