"""Idempotency keys, events, sweep files and the Python client."""

import json
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from service import lutsweep

from lutsweep.cli.sweep_file import SweepFile
from lutsweep.client import RefusedError, connect
from lutsweep.errors import InvalidRequestError

REQUEST = {
    "cores": [{"core": "keccak-f", "params": {"arch": ["x1", "x2"], "width": 200}}],
    "targets": ["xc6s"],
}
SWEEP_FILE = """
[sweep]
name = "Nightly"
targets = "xc7"

[[sweep.cores]]
core = "keccak-f"
params = { arch = "x1", width = 200 }

[[sweep.cores]]
files = "rtl"
defines = ["OP=^"]
params = { W = 3 }
"""


@pytest.fixture
def client(service):
    with connect(service.url, service.token) as connected:
        yield connected


def test_one_key_gives_one_sweep(service, client, area_sweep):
    before = service.get("/sweeps")["total"]
    with ThreadPoolExecutor() as pool:
        (sweep,) = set(pool.map(lambda _: client.submit(REQUEST, "build 7").id, range(4)))
    assert client.submit({"seeds": 3} | REQUEST, "build 7").id == sweep
    with pytest.raises(RefusedError, match=f"belongs to sweep {sweep}") as refusal:
        client.submit(REQUEST | {"seeds": 1}, "build 7")
    assert (refusal.value.http_status, refusal.value.code) == (422, "idempotency_key_reused")
    assert service.get("/sweeps")["total"] == before + 1


def test_the_client_gives_flat_rows(client, area_sweep):
    rows = client.run(REQUEST)
    assert [(row["param.arch"], row["status"]) for row in rows] == [("x1", "ok"), ("x2", "ok")]


def test_events_follow_a_sweep_to_its_end(service, client):
    sweep = service.submit("keccak-f", {"width": 1600, "arch": "ppl5"}, targets=["xc3s"])
    with pytest.raises(TimeoutError):
        client.wait(sweep, timeout_s=0.05)
    with service.api.stream("GET", f"/sweeps/{sweep}/events") as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        lines = response.iter_lines()
        assert next(lines) == "event: progress"
        service.api.post(f"/sweeps/{sweep}/cancel")
        *_, event, data = filter(None, lines)
    assert (event, json.loads(data.removeprefix("data:"))["state"]) == ("event: end", "cancelled")
    with pytest.raises(RefusedError, match="There is no sweep"):
        client.wait(987654)


def test_the_client_outlasts_an_outage(service, area_sweep):
    done, keys = service.get(f"/sweeps/{area_sweep}") | {"from_a_later_version": 1}, []
    running = done | {"state": "running"}
    answers = [(503, ""), (201, json.dumps(running))]
    answers += [(200, f"data: {json.dumps(sweep)}\n\n") for sweep in (running, done)]

    class Flaky(BaseHTTPRequestHandler):
        def do_GET(self):
            keys.append(self.headers["Idempotency-Key"])
            self.rfile.read(int(self.headers["Content-Length"] or 0))
            status, body = answers.pop(0)
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(body.encode())

        do_POST = do_GET  # noqa: N815

    with HTTPServer(("127.0.0.1", 0), Flaky) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        with connect(f"http://127.0.0.1:{server.server_port}") as client:
            assert client.wait(client.submit(REQUEST).id).state == "finished"
        server.shutdown()
    assert keys[0] == keys[1] is not None


def test_a_sweep_file_runs_from_any_folder(service, area_sweep, tmp_path):
    (tmp_path / "rtl").mkdir()
    (tmp_path / "rtl/filed.v").write_text(
        "module filed #(parameter W = 2) (input [W-1:0] a, b, output [W-1:0] y);\n"
        "assign y = a `OP b; endmodule"
    )
    path = tmp_path / "nightly.toml"
    path.write_text(SWEEP_FILE, encoding="utf-8-sig", newline="\r\n")
    done = lutsweep(service.home, "run", path, "-t", "xc6s", "-f", "json")
    assert done.returncode == 0, done.stderr
    rows = [(row["core"], row["variant"], row["target"]) for row in json.loads(done.stdout)]
    assert rows == [("filed", "W=3", "xc6s"), ("keccak-f", "arch=x1 width=200", "xc6s")]
    assert service.get("/sweeps")["items"][0]["name"] == "Nightly"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('top = "a"\nsources = ["a.v"]', None),
        ('name = "sweep"\n[rtl]\nsources = ["a.v"]', None),
        ('[[cores]]\ncore = "jh"', r"starts with \[sweep\]"),
        ('[sweep]\ntarget = "xc7"\ncores = [{ core = "jh" }]', "sweep.target: Extra"),
        ("[[sweep.cores]]\npreset = 'paper'", "give a `core` by name"),
        ("[sweep", "not valid TOML"),
    ],
)
def test_a_sweep_file_is_told_from_manifests(tmp_path, text, reason):
    (path := tmp_path / "file.toml").write_text(text)
    if reason is None:
        assert SweepFile.among([str(path)]) is None
    else:
        with pytest.raises(InvalidRequestError, match=reason):
            SweepFile.among([str(path)])
