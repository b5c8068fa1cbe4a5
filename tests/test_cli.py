import csv
import io
import json
import signal
import subprocess

import pytest
from service import LUTSWEEP, environment, eventually, lutsweep

from lutsweep import resources

RUN = ("run", "keccak-f", "-p", "width=200", "-t", "ecp5-25k-6", "--seeds", "1")


@pytest.fixture
def cli(service):
    return lambda *arguments: lutsweep(service.home, *arguments)


def test_run_prints_the_same_row_in_every_format(cli):
    done = cli(*RUN, "--format", "json")
    assert done.returncode == 0, done.stderr
    (row,) = json.loads(done.stdout)
    assert (row["status"], row["params"]["arch"]) == ("ok", "x1")

    (cells,) = csv.DictReader(io.StringIO(cli(*RUN, "--format", "csv").stdout))
    assert float(cells["throughput_mbps"]) == row["throughput_mbps"]
    assert (cells["error"], cells["verified"]) == ("", "true")
    for form, mark in (("table", "──"), ("md", "|--:|"), ("latex", r"\toprule")):
        text = cli(*RUN, "--format", form).stdout
        assert mark in text
        assert f" {row['luts']} " in text
        assert f" {row['throughput_mbps']:.1f} " in text


def test_detach_then_wait(cli):
    sweep = json.loads(cli(*RUN, "-t", "xc5v", "--detach", "--format", "json").stdout)["sweep"]
    done = cli("results", "--sweep", sweep, "--wait", "--sort", "luts", "--format", "json")
    assert done.returncode == 0
    assert [row["target"] for row in json.loads(done.stdout)] == ["xc5v", "ecp5-25k-6"]


def test_vectors_as_windows_saves_them_select_their_variants(cli, tmp_path):
    vectors = (resources.HDL / "vectors/keccak-f200.json").read_text()
    (tmp_path / "mine.json").write_text(vectors, encoding="utf-8-sig", newline="\r\n")
    done = cli("verify", "keccak-f", "--vectors", tmp_path / "mine.json", "--format", "json")
    rows = json.loads(done.stdout)
    assert done.returncode == 0
    assert [(row["params"]["width"], row["verified"]) for row in rows] == [(200, True)] * 5


def test_a_failed_row_fails_the_command(cli, tmp_path):
    vectors = (resources.HDL / "vectors/aes128.json").read_text().replace("66e94b", "66e94c")
    (tmp_path / "wrong.json").write_text(vectors)
    done = cli("verify", "aes128", "-p", "arch=x1", "--vectors", tmp_path / "wrong.json")
    assert done.returncode == 1
    assert "Wrong answer" in done.stdout
    assert "Vector 1" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("run", "aes128", "-t", "xc8"), "xc6s, xc5v"),
        (("run", "aes128"), "at least one target"),
        (("run", "aes128", "-t", "xc7", "-p", "x1"), "NAME=V1,V2"),
        (("verify", "aes128", "--vectors", __file__), "not valid JSON"),
    ],
)
def test_a_mistake_is_explained(cli, arguments, said):
    done = cli(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr


def test_a_server_named_by_the_environment(service, home):
    done = lutsweep(home, "cores", "--format", "json", url=service.url, token=service.token)
    assert {"aes128", "keccak-f", "salsa20"} <= {core["name"] for core in json.loads(done.stdout)}
    assert not home.exists()
    refused = lutsweep(home, "targets", url=service.url, token="wrong")
    assert refused.returncode == 1
    assert "token" in refused.stderr


def test_ctrl_c_cancels_the_sweep(service):
    command = [*LUTSWEEP, "run", "salsa20", "-p", "arch=x5", "-t", "xc7", "--name", "interrupted"]
    with subprocess.Popen(command, env=environment(service.home), stderr=subprocess.PIPE) as run:
        assert b"Sweep" in run.stderr.readline()
        run.send_signal(signal.SIGINT)
        assert run.wait(60) == 130
    newest = eventually(lambda: service.get("/sweeps")["items"])[0]
    assert (newest["name"], newest["state"]) == ("interrupted", "cancelled")
