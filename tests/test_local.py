"""`lutsweep up`, and the commands that start the service for themselves."""

import json
import shutil
import socket
import stat
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import psutil
import pytest
from rich.console import Console
from service import Service, eventually, lutsweep, processes_of

from lutsweep.errors import LutsweepError
from lutsweep.local.provision import provision
from lutsweep.settings import Settings


def test_up_is_private_and_ctrl_c_leaves_nothing(home):
    with Service(home) as service:
        assert f"{service.url}/#token={service.token}" in service.banner
        assert stat.S_IMODE((home / "client.json").stat().st_mode) == 0o600
        listening = {
            connection.laddr.ip
            for process in processes_of(home)
            for connection in process.net_connections()
            if connection.status == psutil.CONN_LISTEN
        }
        assert listening == {"127.0.0.1"}
        assert service.children("bin/postgres")[0].uids().real != 0

        second = lutsweep(home, "up", "--port", 0)
        assert second.returncode == 1
        assert f"already running at {service.url}" in second.stderr

        service.submit("keccak-f", {"width": 1600}, targets=["xc7"])
        eventually(lambda: service.children("yosys"))
    assert service.process.returncode == 0
    eventually(lambda: not processes_of(home), timeout=5)
    assert not (home / "client.json").exists()


def test_a_taken_port(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = lutsweep(home, "up", "--port", port)
    assert (done.returncode, done.stderr) == (
        1,
        f"Port {port} is in use. Choose another with --port.\n",
    )


def test_a_failed_download(home, tmp_path):
    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(403)

    with HTTPServer(("127.0.0.1", 0), Refusing) as mirror:
        Thread(target=mirror.serve_forever, daemon=True).start()
        channel = f"http://127.0.0.1:{mirror.server_port}/mirror"
        done = lutsweep(home, "up", "--port", 0, cache=tmp_path / "cache", conda_channel=channel)
        mirror.shutdown()
    assert done.returncode == 1
    assert f"Could not download the tools from {channel}" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_full_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(5 * 2**20))
    with pytest.raises(LutsweepError, match=r"disk is too full.* has 5 MB"):
        provision(Settings(cache=tmp_path), Console(quiet=True))


def test_a_missing_tool_of_the_users_own(home, tmp_path):
    done = lutsweep(home, "cores", eda_bin=tmp_path)
    assert done.returncode == 1
    assert "Cannot run yosys" in done.stderr
    assert not processes_of(home)


def test_a_bad_setting(home):
    done = lutsweep(home, "cores", route_timeout_s="soon")
    assert done.returncode == 2
    assert done.stderr.startswith("LUTSWEEP_ROUTE_TIMEOUT_S:")


def test_commands_start_the_service_share_it_and_stop_it(tmp_path):
    home = tmp_path / "a folder with spaces, é and %s" / ("long" * 30)
    commands = [("targets",), ("verify", "aes128", "-p", "arch=x1,x2"), ("cores",)]
    with ThreadPoolExecutor() as pool:
        outcomes = list(pool.map(lambda command: lutsweep(home, *command), commands))
    assert [done.returncode for done in outcomes] == [0, 0, 0], outcomes
    eventually(lambda: not processes_of(home), timeout=20)


def test_a_detached_sweep_runs_on_without_up(home):
    done = lutsweep(
        home, "run", "keccak-f", "-p", "width=200", "-t", "xc7", "--detach", "-f", "json"
    )
    assert (done.returncode, json.loads(done.stdout)) == (0, {"sweep": 1})
    assert processes_of(home)
    eventually(lambda: not processes_of(home))
    (row,) = json.loads(lutsweep(home, "results", "--sweep", 1, "--format", "json").stdout)
    assert row["status"] == "ok"
    assert not processes_of(home)
