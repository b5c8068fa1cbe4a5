"""A local service with an empty data folder, and what it uses."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from lutsweep.client import Client
from lutsweep.local.home import Home

SETTLE_S = 5


@contextmanager
def fresh_service(folder: Path, cores: int) -> Iterator[tuple[Client, psutil.Process]]:
    home = Home(folder)
    up = subprocess.Popen(
        [sys.executable, "-m", "lutsweep", "up", "--port", "0", "--workers", str(cores)],
        env=os.environ | {"LUTSWEEP_HOME": str(folder)},
        stdout=subprocess.DEVNULL,
    )
    try:
        while (address := home.address()) is None:
            assert up.poll() is None, "the service did not start"
            time.sleep(0.1)
        time.sleep(SETTLE_S)
        yield Client(address, local=True), psutil.Process(up.pid)
    finally:
        up.send_signal(signal.SIGINT)
        up.wait(60)


def family(service: psutil.Process) -> list[psutil.Process]:
    return [service, *service.children(recursive=True)]


def cpu_s(service: psutil.Process) -> float:
    """Of every process of the service, with the tools that have ended."""
    return sum(sum(process.cpu_times()[:4]) for process in family(service))


def memory(service: psutil.Process) -> str:
    sizes = [process.memory_full_info() for process in family(service)]
    pss, rss = (sum(getattr(size, kind) for size in sizes) / 1e6 for kind in ("pss", "rss"))
    return f"{pss:.0f} MB (PSS; {rss:.0f} MB if shared pages count once in every process)"
