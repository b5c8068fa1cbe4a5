"""Schemathesis sends the API what its schema allows, and what it does not."""

import subprocess
import sys
from pathlib import Path

import noop_tools
import tomlkit

# These would queue whole papers, or hold the connection open.
LEFT_OUT = "/reports/.*/run|/events"


def real_names(service):
    """Settings by which most requests name something that exists, and so get past the 404."""
    service.api.post("/cores", files={"files": ("counter.v", noop_tools.COUNTER)})
    sweep = service.submit("counter", targets=["ecp5-25k-6"], seeds=1)
    (row,) = service.finish(sweep)
    names = {
        **dict.fromkeys(["result_id", "other_id"], (row["id"],)),
        **dict.fromkeys(["before", "after"], (row["revision"],)),
        "sweep_id": [sweep],
        "seed": [1],
        "key": [job["key"] for job in service.jobs(row)],
        "name": ["counter", "log.txt"],
        "subject": ["counter", str(sweep)],
        "path": ["counter.v"],
    }
    return {
        "dictionaries": {name: {"values": values} for name, values in names.items()},
        "parameters": {f"path.{name}": {"dictionary": name, "probability": 0.7} for name in names},
    }


def test_no_request_gives_a_server_error(fresh_service, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(tomlkit.dumps(real_names(fresh_service)))
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run"),
        f"{fresh_service.url}/api/v1/openapi.json",
        *("--header", f"Authorization: Bearer {fresh_service.token}"),
        *("--checks", "not_a_server_error", "--phases", "fuzzing"),
        *("--max-examples", "15", "--seed", "1", "--generation-database", "none"),
        *("--exclude-path-regex", LEFT_OUT, "--suppress-health-check", "all", "--no-shrink"),
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
