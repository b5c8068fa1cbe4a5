"""What a tool can and cannot reach, tried on dummy files and a dummy listener made here."""

import os
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Event, Thread

import pytest
from service import processes_of

from lutsweep import catalog, resources
from lutsweep.confinement.tool_folder import JobFailedError, ToolFolder
from lutsweep.confinement.wasm import WasmTool
from lutsweep.domain.figures import Simulated
from lutsweep.domain.jobs import Cause
from lutsweep.errors import LutsweepError
from lutsweep.settings import Settings
from lutsweep.toolchain import Toolchain
from lutsweep_worker.execution import execute, is_trusted

BLOCKED = {"bwrap": "/bin/false"}
"""As on a host that does not let bubblewrap run."""


@pytest.fixture
def tool_folder(home):
    def make(seconds=120, trusted=False, **settings):
        settings = Settings(home=home, **settings)
        return ToolFolder(settings, Toolchain.of(settings), seconds, trusted=trusted)

    yield make
    assert processes_of(home) == []
    assert list(home.glob("scratch/*")) == []


@pytest.fixture
def confined(tool_folder):
    if failure := Toolchain.of(Settings()).bubblewrap_failure:
        pytest.skip(f"bubblewrap cannot run here: {failure}")
    return tool_folder


@pytest.fixture
def dummy(home):
    """A file in the data folder, that is both Verilog and a memory's content."""
    home.mkdir()
    path = home / "dummy.vh"
    path.write_text("/* dummy */\n")
    return path


def read_with_yosys(folder, body):
    folder.write("top.sv", f"module top(output [7:0] y);\n{body}\nendmodule\n")
    return folder.attempt("yosys", "-p", "read_verilog -sv top.sv")


@pytest.mark.parametrize(
    "body", ['`include "{}"', 'reg [7:0] m [0:0]; initial $readmemh("{}", m); assign y = m[0];']
)
def test_hdl_reads_its_own_files_and_no_other(confined, dummy, body):
    with confined() as folder:
        folder.write("own.vh", dummy.read_text())
        assert read_with_yosys(folder, body.format("own.vh")).status == 0
        for path in (dummy, "../../../dummy.vh"):
            assert re.search("Can('t| not) open", read_with_yosys(folder, body.format(path)).output)


def test_c_that_hdl_calls_runs_inside_the_sandbox(confined):
    body = """import "DPI-C" function integer getppid();
              localparam PARENT = getppid(); initial $display("parent %0d", PARENT);"""
    with confined() as folder:
        assert "parent 1\n" in read_with_yosys(folder, body).output


def test_a_bench_writes_only_in_its_folder(confined, dummy):
    writes = "".join(f'$fdisplay($fopen("{path}", "w"), "new");' for path in ("own.txt", dummy))
    with confined() as folder:
        folder.write("bench.v", f"module bench; initial begin {writes} end endmodule")
        assert folder.attempt("iverilog", "bench.v").status == 0
        folder.attempt("vvp", "a.out")
        assert folder.read("own.txt") == b"new\n"
    assert "new" not in dummy.read_text()


def test_a_tool_sees_no_secret_no_neighbour_and_no_checkout(confined, dummy, monkeypatch):
    monkeypatch.setenv("LUTSWEEP_TOKEN", "dummy-token")
    with confined() as folder, confined() as neighbour:
        assert "dummy-token" not in folder.attempt("env").output
        for path in (dummy, neighbour.folder, folder.log, resources.HDL, Path(__file__)):
            assert folder.attempt("test", "-e", str(path)).status == 1
        for path in ("/", "/dev", "/usr/bin", "..", f"{sys.prefix}/lib"):
            assert folder.attempt("test", "-w", path).status == 1


def test_a_tool_has_no_network(confined):
    with socket.create_server(("127.0.0.1", 0)) as listener, confined() as folder:
        connect = f"import socket; socket.create_connection({listener.getsockname()})"
        assert "ConnectionRefused" in folder.attempt("python", "-c", connect).output


@pytest.mark.parametrize(
    ("script", "limit", "cause", "message"),
    [
        ("setsid sleep 20 & sleep 20", {"seconds": 0.1}, Cause.TIMEOUT, "0.1 s"),
        ("head -c 30M /dev/zero | tail | sleep 20", {"job_memory_mb": 25}, "out_of_memory", "25"),
        ("for n in $(seq 70); do sleep 20 & done; wait", {}, Cause.TOOL_ERROR, "64 processes"),
        ("head -c 3M /dev/zero > big", {"job_disk_mb": 2}, Cause.DISK_FULL, "2 MB of disk"),
        ("touch $(seq 100)", {"job_disk_mb": 2}, Cause.DISK_FULL, "2 MB of disk"),
        (
            "exec 3>a 4>b; rm a b; head -c 2M /dev/zero | tee /dev/fd/3 >&4; sleep 20",
            {"job_disk_mb": 3},
            Cause.DISK_FULL,
            "3 MB of disk",
        ),
        ("head -c 2M /dev/zero", {"job_log_mb": 1}, Cause.DISK_FULL, "1 MB of log"),
        ("kill -SEGV $$", {}, Cause.TOOL_ERROR, "Segmentation fault"),
    ],
)
def test_a_limit_ends_every_process(confined, script, limit, cause, message):
    with confined(**limit) as folder:
        with pytest.raises(JobFailedError, match=message) as raised:
            folder.attempt("sh", "-c", script)
        assert raised.value.failure.cause == cause
        assert folder.log.stat().st_size <= 2**20


def test_nothing_outlives_its_tool_and_its_time_is_counted(confined, home):
    with confined() as folder:
        folder.attempt("sh", "-c", "setsid sleep 20 & timeout 0.3 sha1sum /dev/zero; true")
        assert processes_of(home) == []
        assert folder.tool_cpu_s > 0.03


def test_what_a_tool_leaves_behind_is_not_followed(tool_folder, dummy):
    script = (
        "ln -s ../../../dummy.vh link; ln -s ../../.. up; ln -s loop loop; mkfifo pipe; "
        "truncate -s 600M huge; mkdir -m 500 locked"
    )
    with tool_folder(trusted=True) as folder:
        assert folder.attempt("sh", "-c", script).status == 0
        for name in ("link", "up/dummy.vh", "loop", "pipe", "../../../dummy.vh", str(dummy)):
            with pytest.raises(JobFailedError):
                folder.read(name)
            with pytest.raises(JobFailedError):
                folder.write(name, "new")
        with pytest.raises(JobFailedError, match="larger than the limit"):
            folder.read("huge")
    assert "new" not in dummy.read_text()


@pytest.mark.parametrize("tool", ["iverilog", "vvp", "ghdl"])
def test_without_bubblewrap_native_tools_refuse_uploads(tool_folder, tool):
    with tool_folder(**BLOCKED) as folder:
        with pytest.raises(JobFailedError, match=f"{tool} cannot be confined"):
            folder.attempt(tool, "-V")
        assert folder.log.read_text() == ""


def test_without_bubblewrap_webassembly_sees_only_its_folder(tool_folder, dummy):
    with tool_folder(**BLOCKED, job_memory_mb=1024) as folder:  # as RLIMIT_AS, it would not start
        folder.write("own.json", '{"modules": {"top": {"attributes": {"top": 1}}}}')

        def pack(source, result):
            options = ("--pack-only", "--json", source, "--write", result)
            return folder.attempt("nextpnr-ecp5", "--25k", "--package", "CABGA381", *options)

        assert pack("own.json", "packed.json").status == 0
        for path in (str(dummy), "../../../dummy.vh"):
            assert "Failed to open" in pack(path, "packed.json").output
        assert "Failed to open" in pack("own.json", "/share/dummy.json").output


def test_without_bubblewrap_yosys_is_webassembly_for_uploads(tool_folder, dummy):
    if not WasmTool("yosys", Settings().cache).ready:
        pytest.skip("compiling WebAssembly Yosys takes minutes: docs/confinement.md says how")
    with tool_folder(**BLOCKED) as folder:
        folder.write("own.vh", "")
        assert read_with_yosys(folder, '`include "own.vh"').status == 0
        assert "Can't open" in read_with_yosys(folder, f'`include "{dummy}"').output


def test_without_bubblewrap_only_the_bundled_files_run(direct):
    settings = direct.settings.model_copy(update={"bwrap": Path(BLOCKED["bwrap"])})
    toolchain = Toolchain.of(settings)
    (bundled,) = direct.specs("simulate", "keccak-f", {"width": 200})
    assert isinstance(execute(bundled, settings, toolchain, Event()).result, Simulated)

    def changed(files):
        digest = direct.store.put(direct.store.get(files[0].digest) + b"\n")
        return [files[0].model_copy(update={"digest": digest}), *files[1:]]

    design = bundled.design.model_copy(update={"sources": changed(bundled.design.sources)})
    for update in ({"design": design}, {"bench": changed(bundled.bench)}):
        outcome = execute(bundled.model_copy(update=update), settings, toolchain, Event())
        assert "iverilog cannot be confined" in outcome.result.message


def test_every_bundled_core_is_trusted(direct):
    for core in catalog.core_names(direct.settings.hdl):
        assert all(is_trusted(job.spec, direct.settings.hdl) for job in direct.plan(core).jobs)


def test_workers_that_need_a_router_at_once_install_it_once(tmp_path, monkeypatch):
    steps, run_step = [], WasmTool._step
    monkeypatch.setattr(
        WasmTool, "_step", lambda *given: (steps.append(given[1]), run_step(*given))
    )
    with ThreadPoolExecutor() as pool:
        banners = set(pool.map(Toolchain(tmp_path).banner, ["nextpnr-nexus"] * 3))
    assert steps == ["download", "compile"]
    (banner,) = banners
    assert "Next Generation Place and Route" in banner


def test_a_failed_download_names_the_router_and_leaves_nothing_ready(tmp_path, monkeypatch):
    class Empty(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Empty) as index:
        Thread(target=index.serve_forever, daemon=True).start()
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{index.server_port}")
        monkeypatch.delenv("PIP_EXTRA_INDEX_URL", raising=False)
        with pytest.raises(LutsweepError, match=r"Could not download nextpnr-nexus: .*No matching"):
            Toolchain(tmp_path).command("nextpnr-nexus")
        index.shutdown()
    assert not WasmTool("nextpnr-nexus", tmp_path).ready


def test_the_users_own_tools_are_confined_or_refused(confined, dummy, tmp_path):
    own = tmp_path / "suite/bin"
    own.mkdir(parents=True)
    for tool in ("yosys", "iverilog", "vvp"):
        (own / tool).symlink_to(Toolchain.of(Settings()).server(tool))
    for router, version in {"ecp5": 1, "himbaechel": 1, "ice40": 2}.items():
        (own / f"nextpnr-{router}").write_text(f"#!/bin/sh\necho '{router} (Version {version})'\n")
        (own / f"nextpnr-{router}").chmod(0o755)

    with confined(eda_bin=own) as folder:
        assert "Can't open" in read_with_yosys(folder, f'`include "{dummy}"').output
        assert folder.attempt("nextpnr-himbaechel-gowin").output.startswith("himbaechel")
        with pytest.raises(JobFailedError, match="no nextpnr-ice40 of the same version"):
            folder.attempt("nextpnr-ice40")
    with confined(eda_bin=own, **BLOCKED) as folder:
        with pytest.raises(JobFailedError, match="yosys cannot be confined"):
            folder.attempt("yosys", "-V")
        assert folder.log.read_text() == ""
