"""Schemathesis sends the API what its schema allows, and what it does not."""

import subprocess
import sys
from pathlib import Path

# These would queue whole papers, or hold the connection open.
LEFT_OUT = "/reports/.*/run|/events"


def test_no_request_gives_a_server_error(fresh_service, tmp_path):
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
