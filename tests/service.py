"""A real local service, started as a user would start it."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import httpx
import psutil
import psycopg

LUTSWEEP = [sys.executable, "-m", "lutsweep"]


def environment(home, **settings):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name == "LUTSWEEP_CACHE" or not name.startswith("LUTSWEEP_")
    }
    own = {f"LUTSWEEP_{name.upper()}": str(value) for name, value in settings.items()}
    return inherited | {"LUTSWEEP_ATLAS": "false"} | own | {"LUTSWEEP_HOME": str(home)}


def lutsweep(home, *arguments, **settings):
    return subprocess.run(
        [*LUTSWEEP, *map(str, arguments)],
        env=environment(home, **settings),
        capture_output=True,
        text=True,
        timeout=600,
    )


def eventually(condition, timeout=300):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.1)
    return result


def processes_of(home):
    """Every live process that works in this data folder, or was told of it."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            places = (process.cwd(), process.environ().get("LUTSWEEP_HOME", ""))
            if any(f"{place}/".startswith(f"{home}/") for place in places):
                found.append(process)
    return found


class Service:
    def __init__(self, home, *, workers=2, command=LUTSWEEP, **settings):
        self.home = home
        self.process = subprocess.Popen(
            [*command, "up", "--port", "0", "--workers", str(workers)],
            env=environment(home, **settings),
            cwd=home.parent,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.banner = ""
        while "Ctrl-C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, "lutsweep up ended before it was ready"
            self.banner += line
        address = json.loads((home / "client.json").read_text())
        self.url, self.token = address["url"], address["token"]
        self.api = httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers={"Authorization": f"Bearer {self.token}"},
            timeout=60,
            trust_env=False,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.api.close()
        self.process.send_signal(signal.SIGINT)
        self.process.communicate(timeout=60)

    def get(self, path, **query):
        return self.api.get(path, params=query).raise_for_status().json()

    def submit(self, core, params=None, **request):
        response = self.api.post(
            "/sweeps", json={"cores": [{"core": core, "params": params or {}}], **request}
        )
        assert response.status_code == 201, response.text
        return response.json()["id"]

    def rows(self, sweep):
        return self.get("/results", sweep=sweep, limit=1000)["items"]

    def finish(self, sweep):
        def ended():
            response = self.api.get(f"/sweeps/{sweep}")
            return response.is_success and response.json()["state"] != "running"

        eventually(ended, timeout=600)
        return self.rows(sweep)

    def measure(self, core, params=None, **request):
        return self.finish(self.submit(core, params, **request))

    def jobs(self, row, stage=None):
        jobs = self.get(f"/results/{row['id']}")["jobs"]
        return [job for job in jobs if stage in (None, job["stage"])]

    def artifact(self, job, name):
        return self.api.get(f"/jobs/{job['key']}/artifacts/{name}").raise_for_status().text

    def children(self, word):
        """The service's own processes whose command line has this word, parents first."""
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if word in " ".join(child.cmdline()):
                    found.append(child)
        return found

    def database_url(self):
        return self.children("lutsweep.api")[0].environ()["LUTSWEEP_DATABASE_URL"]

    def sql(self, query):
        with psycopg.connect(self.database_url().replace("+psycopg", "")) as connection:
            return connection.execute(query).fetchall()
