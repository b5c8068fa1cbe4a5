import pytest
from alembic import command

from lutsweep.db.connection import connect
from lutsweep.db.migrate import alembic_config

SMALL = {"width": 200}
ONE_SEED = {"targets": ["ecp5-25k-6"], "seeds": 1}


def error_of(response, status):
    assert response.status_code == status, response.text
    assert set(response.json()) == {"error"}
    return response.json()["error"]


def test_a_sweep_end_to_end(service):
    sweep = service.submit("keccak-f", SMALL, targets=["ecp5-25k-6", "xc6s"], seeds=3)
    routed, synthesised = service.finish(sweep)

    simulation, synthesis, *routes = service.jobs(routed)
    rates = sorted(job["figures"]["fmax_mhz"] for job in routes)
    assert [job["seed"] for job in routes] == [1, 2, 3]
    assert {job["spec"]["netlist"] for job in routes} == {synthesis["figures"]["netlist"]}
    assert [routed[f"fmax{part}_mhz"] for part in ("_min", "", "_max")] == rates
    assert len(set(rates)) > 1
    assert routed["throughput_mbps"] == pytest.approx(200 * rates[1] / 18)
    assert routed["mbps_per_lut"] == pytest.approx(routed["throughput_mbps"] / routed["luts"])
    assert routed["params"] == {"arch": "x1", "width": 200}
    assert (routed["status"], routed["verified"], routed["algorithm"]) == (
        "ok",
        True,
        "keccak-f200",
    )
    assert 200 <= routed["ffs"] < 210

    assert synthesised["status"] == "ok"
    assert synthesised["luts"] < routed["luts"]
    assert synthesised["fmax_mhz"] is synthesised["throughput_mbps"] is None
    assert service.jobs(synthesised)[0]["key"] == simulation["key"]

    assert "Yosys" in synthesis["tools"]["yosys"]
    assert "-chparam WIDTH 200" in service.artifact(synthesis, "1-elaborate.ys")
    assert "--seed 2" in service.artifact(routes[1], "log.txt")
    view = service.get(f"/sweeps/{sweep}")
    assert (view["rows"]["ok"], view["jobs"]) == (2, {"total": 6, "finished": 6, "running": 0})


def test_a_repeated_sweep_is_finished_when_it_is_accepted(service):
    first = service.measure("keccak-f", SMALL, **ONE_SEED)
    respelt = {"core": " Keccak-F", "params": {"WIDTH": ["200", 200], "arch": "X1"}}
    request = {"cores": [respelt, respelt], "targets": ["ECP5-25K-6", "ecp5-25k-6"], "seeds": 1}
    again = service.api.post("/sweeps", json=request).json()
    assert again["state"] == "finished"
    assert service.rows(again["id"]) == first


def test_devices_of_one_family_share_a_synthesis(service):
    slow, fast = service.measure("keccak-f", SMALL, targets=["ecp5-25k-6", "ecp5-25k-8"], seeds=1)
    assert service.jobs(slow, "synthesise") == service.jobs(fast, "synthesise")
    assert fast["fmax_mhz"] > 1.1 * slow["fmax_mhz"]


def test_a_wrong_vector_fails_and_shows_no_throughput(service):
    wrong = {"algorithm": "keccak-f200", "vectors": [{"input": "00" * 25, "output": "00" * 25}]}
    (row,) = service.measure("keccak-f", {"width": [200, 400]}, vectors=wrong, **ONE_SEED)
    assert (row["status"], row["cause"], row["verified"]) == ("failed", "wrong_answer", False)
    assert row["luts"] > 0
    assert "own vectors" in row["warning"]
    assert row["throughput_mbps"] is row["mbps_per_lut"] is row["cycles_per_block"] is None


def test_paging_sorting_and_filtering(service):
    sweep = service.submit("keccak-f", {"width": [200, 400]}, kind="verify")
    rows = service.finish(sweep)
    assert [row["params"]["arch"] for row in rows] == ["x1", "x2", "x5", "ppl2", "ppl5"] * 2

    pages = [
        service.get("/results", sweep=sweep, sort="-latency_cycles", limit=4, offset=offset)
        for offset in (0, 4, 8)
    ]
    assert {page["total"] for page in pages} == {10}
    paged = [row for page in pages for row in page["items"]]
    assert paged == sorted(rows, key=lambda row: -row["latency_cycles"])
    assert service.get("/results", sweep=sweep, status="failed")["total"] == 0
    assert all(row["target"] for row in service.get("/results")["items"])


@pytest.mark.parametrize(
    ("change", "named", "choice"),
    [
        ({"cores": [{"core": "aes"}]}, "core", "aes128"),
        ({"cores": [{"core": "aes128", "params": {"arc": "x1"}}]}, "Did you mean arch", "arch"),
        ({"cores": [{"core": "aes128", "params": {"arch": ["x1", "x3"]}}]}, "x3", "ppl5"),
        ({"cores": [{"core": "keccak-f", "params": {"width": 100}}]}, "width", "1600"),
        ({"cores": [{"core": "aes128", "preset": "best"}]}, "preset", "paper"),
        ({"targets": ["xc7", "ecp5"]}, "target", "ecp5-85k-8"),
        ({"strategies": ["quickest"]}, "strategy", "plain"),
        ({"vectors": {"algorithm": "des", "vectors": [{}]}}, "des", "aes128"),
    ],
)
def test_an_unknown_name_is_refused_with_the_choices(service, change, named, choice):
    before = service.get("/sweeps")["total"]
    request = {"cores": [{"core": "aes128"}], "targets": ["xc7"]} | change
    error = error_of(service.api.post("/sweeps", json=request), 422)
    assert named in error["message"]
    assert choice in error["message"]
    assert choice in error["choices"]
    assert service.get("/sweeps")["total"] == before


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seeds": 0}, "seeds"),
        ({"seeds": 101}, "100"),
        ({"seed": 1}, "seed"),
        ({"targets": []}, "at least one target"),
        ({"name": "nul\0"}, "name"),
        ({"cores": [{"core": "aes128", "params": {"arch": []}}]}, "a value"),
    ],
)
def test_a_malformed_request_names_its_fault(service, change, named):
    request = {"cores": [{"core": "aes128"}], "targets": ["xc7"]} | change
    assert named in error_of(service.api.post("/sweeps", json=request), 422)["message"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/sweeps/987654", None, 404),
        ("POST", "/sweeps/987654/cancel", None, 404),
        ("GET", f"/sweeps/{10**30}", None, 422),
        ("GET", "/results?sweep=987654", None, 404),
        ("GET", "/results?sort=speed", None, 422),
        ("GET", "/results?limit=100000", None, 422),
        ("GET", "/results?target=xc9", None, 422),
        ("GET", "/results?core=aes", None, 422),
        ("GET", "/results/987654", None, 404),
        ("GET", f"/jobs/{'0' * 64}/artifacts/log.txt", None, 404),
        ("GET", "/nothing", None, 404),
        ("DELETE", "/cores", None, 405),
        ("POST", "/sweeps", b"{not json", 422),
        pytest.param("POST", "/sweeps", b"[" * 100_000, 400, id="nested"),
        pytest.param("POST", "/sweeps", b" " * 17 * 2**20, 413, id="large"),
    ],
)
def test_every_error_has_one_shape(service, method, path, body, status):
    headers = {"Content-Type": "application/json"}
    error = error_of(service.api.request(method, path, content=body, headers=headers), status)
    assert error["code"]
    assert error["message"]


def test_a_wrong_token_is_refused(service):
    error_of(service.api.get("/targets", headers={"Authorization": "Bearer wrong"}), 401)


def test_the_targets(service):
    targets = {target["name"]: target["routed"] for target in service.get("/targets")["items"]}
    routed = {f"ecp5-{size}k-{speed}": True for size in (25, 45, 85) for speed in (6, 7, 8)}
    others = ["ice40-hx8k", "ice40-up5k", "gowin-gw1n-9", "gowin-gw2a-18"]
    routed |= dict.fromkeys([*others, *(f"nexus-40k-{speed}" for speed in (7, 8, 9))], True)
    assert targets == routed | dict.fromkeys(["xc3s", "xc6s", "xc5v", "xc6v", "xc7"], False)


def test_the_migrations_build_the_schema_that_the_code_expects(service):
    engine = connect(service.database_url())
    with engine.connect() as connection:
        assert command.check(alembic_config(connection)) is None  # raises on any difference
    engine.dispose()
