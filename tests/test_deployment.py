"""A team's processes, started by the commands of docker-compose.yml."""

import json
import subprocess
import sys
from pathlib import Path

import noop_tools
import pytest
import yaml
from browser import accessibility_violations
from deployment import TOOLCHAIN, Deployment
from playwright.sync_api import expect
from prometheus_client.parser import text_string_to_metric_families
from s3_server import bucket_on
from service import environment

ROOT = Path(__file__).parents[1]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    folder = tmp_path_factory.mktemp("team")
    with bucket_on("127.0.0.1") as bucket:
        settings = {f"s3_{field}": value for field, value in bucket.items()}
        settings["eda_bin"] = noop_tools.install(folder / "tools", TOOLCHAIN)
        with Deployment(folder / "data", folder, **settings) as deployed:
            yield deployed


def passes_health_check(team, service, process):
    check = SERVICES[service]["healthcheck"]["test"].replace("$$", "$")
    check = check.replace("http://127.0.0.1:8420", team.url).replace("python", sys.executable, 1)
    return subprocess.run(check, shell=True, env=team.environment(process)).returncode == 0


def test_only_the_api_is_published_and_nothing_runs_as_root():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["api"]
    for service in SERVICES.values():
        assert service["user"] not in ("root", "0") and service["cap_drop"] == ["ALL"]
        assert "healthcheck" in service or service["restart"] == "no"


def test_secrets_are_made_once_and_become_settings(tmp_path):
    def database_url(folder):
        folder.mkdir(exist_ok=True)
        subprocess.run([ROOT / "deploy/make-secrets", folder], check=True)
        show = "import lutsweep.settings as s; print(s.Settings().database_url.get_secret_value())"
        settings = environment(tmp_path, secrets=folder)
        return subprocess.check_output([sys.executable, "-c", show], env=settings, text=True)

    url, password = database_url(tmp_path / "a"), (tmp_path / "a/postgres-password").read_text()
    assert url == f"postgresql://lutsweep:{password}@postgres:5432/lutsweep\n"
    assert database_url(tmp_path / "a") == url != database_url(tmp_path / "b")


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"database_url": ""}, "Set LUTSWEEP_DATABASE_URL"),
        ({"broker_url": ""}, "Set LUTSWEEP_BROKER_URL"),
        ({"s3_prefix": "other"}, "is not where this database's API keeps"),
        ({"s3_bucket": ""}, "LUTSWEEP_S3_BUCKET"),
    ],
)
def test_a_worker_with_wrong_settings_does_not_join(team, settings, reason):
    refused = team.run("worker", **settings)
    assert refused.returncode and reason in " ".join(refused.stderr.split())


def test_a_job_waits_for_a_worker_that_can_run_it_and_is_accounted_for(team, page):
    assert passes_health_check(team, "api", "api")
    team.post("/cores", files={"files": ("counter.v", noop_tools.COUNTER)})
    request = {"cores": [{"core": "counter"}], "targets": ["ecp5-25k-6"], "strategies": ["plain"]}
    sweep = team.post("/sweeps", json=request)["id"]
    page.goto(f"{team.url}/#token={team.settings['token']}")
    page.get_by_role("link", name="Workers").click()
    expect(page.get_by_role("alert")).to_contain_text("No worker is running")

    small = team.add_worker("small", jobs=1, job_memory_mb=800)
    team.until(lambda: team.get("/workers")["totals"]["queued"] == 3)
    expect(page.get_by_role("alert")).to_contain_text("small, lacks 1,024 MB of memory")
    assert passes_health_check(team, "worker", "small")
    assert not passes_health_check(team, "worker", "large")
    assert accessibility_violations(page) == []

    team.add_worker("large", jobs=1, job_memory_mb=2000)
    team.until(lambda: team.get(f"/sweeps/{sweep}")["state"] == "finished")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_role("row", name="small")).to_contain_text("Live")
    expect(page.get_by_role("row", name="large").get_by_role("cell").nth(3)).to_have_text("3")
    expect(page.get_by_role("row", name="local").get_by_role("cell").nth(3)).to_have_text("4")

    metrics = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(team.api.get("/metrics").text)
        for sample in family.samples
    }
    assert (metrics["lutsweep_workers", "live"], metrics["lutsweep_recent_jobs", "done"]) == (2, 4)
    assert metrics["lutsweep_recent_cpu_seconds", "local"] > 0

    small.group.process.terminate()
    assert small.group.process.wait(30) == 0
    assert [worker["name"] for worker in team.get("/workers")["workers"]] == ["large"]
    celerys_farewell = "\nworker: Warm shutdown (MainProcess)\n"  # on standard output
    logged = map(json.loads, small.log.read_text().replace(celerys_farewell, "").splitlines())
    assert [line["stage"] for line in logged if line["message"] == "A job ended"] == ["synthesise"]
    requests = [json.loads(line) for line in team.parts["api"].log.read_text().splitlines()]
    assert ("/api/v1/sweeps", 201) in [(line.get("path"), line.get("status")) for line in requests]
