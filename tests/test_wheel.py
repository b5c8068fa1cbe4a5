import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx
from service import Service

CHECKOUT = Path(__file__).parents[1]


def test_the_wheel_serves_the_ui_and_runs_a_sweep_outside_the_checkout(tmp_path, home):
    # A copy, because the build rewrites the UI that other tests are serving.
    left_out = shutil.ignore_patterns(".venv", ".git", "node_modules", "static", "*_cache")
    source = shutil.copytree(CHECKOUT, tmp_path / "source", ignore=left_out)
    (source / "frontend/node_modules").symlink_to(CHECKOUT / "frontend/node_modules")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=source, check=True, timeout=600)
    shutil.rmtree(source)

    # The new environment borrows this one's libraries, but not its link to the checkout.
    prefix = tmp_path / "environment"
    venv.create(prefix)
    install = [sys.executable, "-m", "pip", "--python", prefix / "bin/python", "install"]
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([*install, "--no-deps", "--no-index", wheel], check=True, timeout=600)
    (libraries,) = prefix.glob("lib/python*/site-packages")
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    with Service(home, command=[prefix / "bin/lutsweep"]) as service:
        page = httpx.get(
            f"{service.url}/sweeps/1", headers={"Accept": "text/html"}, trust_env=False
        )
        script = re.search(r'src="(/assets/[^"]+)"', page.text)[1]
        assert httpx.get(service.url + script, trust_env=False).status_code == 200
        (row,) = service.measure("keccak-f", {"width": 200}, targets=["ecp5-25k-6"], seeds=1)
        assert row["status"] == "ok"
        assert row["throughput_mbps"] > 0
