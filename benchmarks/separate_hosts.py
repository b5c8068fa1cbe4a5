"""A real sweep on two workers that share only a network, one of which is cut off in mid-route.

As root, with iproute2: python benchmarks/separate_hosts.py
"""

import logging
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from deployment import Deployment
from s3_server import bucket_on

SERVER = "10.0.0.1"
HOSTS = {"east": "10.0.0.2", "west": "10.0.0.3"}
REQUEST = {
    "cores": [{"core": "keccak-f", "params": {"arch": "x1", "width": 200}}],
    "targets": ["ecp5-25k-6"],
    "strategies": ["plain"],
}
ISOLATED = "--isolated"
JOBS = """SELECT key, stage, state, attempt, name, finished_at FROM jobs
    JOIN assignments ON job_key = key JOIN workers ON workers.id = worker ORDER BY assigned_at"""


def run(*commands: str) -> None:
    for command in commands:
        subprocess.run(shlex.split(command), check=True, timeout=30)


def build_network() -> None:
    run(
        "mount --mkdir -t tmpfs none /run/netns",
        "ip link set lo up",
        "ip link add switch up type bridge",
        f"ip address add {SERVER}/24 dev switch",
    )
    for host, address in HOSTS.items():
        run(
            f"ip netns add {host}",
            f"ip link add {host} up master switch type veth peer name eth0 netns {host}",
            f"ip -n {host} address add {address}/24 dev eth0",
            f"ip -n {host} link set eth0 up",
        )


def on_host(host: str, hidden: Path) -> list[str]:
    """Before a command: it finds an empty disk of its own where the others keep their files."""
    own_disk = 'mount -t tmpfs none "$0" && exec "$@"'
    return ["ip", "netns", "exec", host, "sh", "-c", own_disk, str(hidden)]


def live(team: Deployment) -> set[str]:
    return {worker["name"] for worker in team.get("/workers")["workers"] if worker["live"]}


def finish(team: Deployment, sweep: Any) -> Any:
    team.until(lambda: team.get(f"/sweeps/{sweep['id']}")["state"] == "finished")
    (row,) = team.get("/results", sweep=sweep["id"])["items"]
    print(f"{row['status']}: {row['luts']} LUTs, seeds at {row['seed_fmax_mhz']} MHz")
    return row


def sweep_through_a_cut(team: Deployment) -> dict[str, bool]:
    team.until(lambda: live(team) == set(HOSTS))
    sweep = team.post("/sweeps", json={**REQUEST, "seeds": 2})
    key, *_, victim, _ = team.until(
        lambda: [job for job in team.sql(JOBS) if job[1:3] == ("route", "running")]
    )[0]
    run(f"ip link set {victim} nomaster")  # its packets vanish, and it is told nothing
    cut_at, (survivor,) = time.monotonic(), set(HOSTS) - {victim}
    first = finish(team, sweep)
    print(f"The sweep ended {time.monotonic() - cut_at:.0f} s after {victim} was cut off.")
    recorded, heard = team.sql(JOBS), live(team)

    run(f"ip link set {victim} master switch")
    team.parts.pop(survivor).group.stop()
    team.until(lambda: live(team) == {victim})
    second = finish(team, team.post("/sweeps", json={**REQUEST, "seeds": 3}))
    ended = "SELECT state, attempt, finished_at FROM jobs WHERE key = %s"
    taken_over = next(job for job in recorded if job[0] == key)
    return {
        "The row is whole": (first["status"], first["verified"], first["seeds"]) == ("ok", True, 2),
        "The worker was shown as silent": heard == {survivor},
        "The other ran its job again": taken_over[2:5] == ("done", 2, survivor),
        "It came back, and routed another seed": (second["status"], second["seeds"]) == ("ok", 3),
        "Its late result was refused": team.sql(ended, key) == [("done", 2, taken_over[5])],
        "No artifact went to a folder": not (team.folder / "artifacts").exists(),
    }


def main() -> None:
    if ISOLATED not in sys.argv:  # so that the machine's own network and mounts stay as they are
        os.execvp("unshare", ["unshare", "--net", "--mount", sys.executable, __file__, ISOLATED])
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    build_network()
    with TemporaryDirectory() as name, bucket_on(SERVER) as bucket:
        s3 = {f"s3_{field}": value for field, value in bucket.items()}
        with Deployment(Path(name, "data"), Path(name), SERVER, lease_s=5, **s3) as team:
            for host in HOSTS:
                team.add_worker(host, jobs=1, within=on_host(host, team.folder))
            checks = sweep_through_a_cut(team)
    for check, held in checks.items():
        print(f"{check}: {'yes' if held else 'NO'}")
    sys.exit(not all(checks.values()))


if __name__ == "__main__":
    main()
