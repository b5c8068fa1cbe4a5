"""How good the estimates of time are, on the jobs that the local service has run.

Each variant's jobs are guessed from the others', first with the core's other variants among them
and then without. The times are the tools' CPU seconds, which a busy machine does not inflate.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import prod
from statistics import median

from lutsweep.cli.output import notes
from lutsweep.client import Client
from lutsweep.domain.estimates import Estimator, Timing, Work, four_in_five
from lutsweep.local.on_demand import connected


def recorded(client: Client) -> list[Timing]:
    sizes = {
        (core["name"], parameter["name"], choice["value"]): choice["size"]
        for core in client.every("/cores")
        for parameter in core["parameters"]
        for choice in parameter["choices"]
    }
    timings = {}
    for row in client.every("/results", status="ok"):
        factor = prod(sizes.get((row["core"], *param), 1) for param in row["params"].items())
        names = (row["core"], row["variant"], row["target"], row["strategy"])
        for job in client.get(f"/results/{row['id']}")["jobs"]:
            if job["state"] == "done":
                size = max(row["luts"], 1) if job["stage"] == "route" else factor
                work = Work(job["stage"], *names, size)
                timings[job["key"]] = Timing(work, 0, job["tool_cpu_s"], row["luts"])
    return list(timings.values())


def errors(timings: list[Timing], *, core_known: bool) -> Iterator[float]:
    """For each variant, the factor between its jobs' guessed and real time in all."""
    everything = Estimator(timings)
    variants = defaultdict(list)
    for timing in timings:
        variants[timing.work.core, timing.work.variant].append(timing)
    for (core, variant), own in variants.items():
        others = (
            everything if core_known else Estimator([t for t in timings if t.work.core != core])
        )
        synthesis = everything.syntheses.get((core, variant))
        guessed = [seconds for t in own if (seconds := others.guess_as_new(t.work, synthesis))]
        if len(guessed) == len(own):
            ratio = sum(guessed) / sum(timing.end for timing in own)
            yield max(ratio, 1 / ratio)


def report(timings: list[Timing]) -> None:
    print(f"{len(timings)} jobs of {len({timing.work.core for timing in timings})} cores")
    for case, core_known in (("A new variant", True), ("A new core", False)):
        if len(factors := list(errors(timings, core_known=core_known))) > 1:
            print(
                f"{case}: of {len(factors)} variants, half are within a factor of "
                f"{median(factors):.2f}, and four in five within {four_in_five(factors):.2f}"
            )


if __name__ == "__main__":
    with connected(notes) as service:
        report(recorded(service))
