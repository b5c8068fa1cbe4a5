import os
import re
import shutil
from pathlib import Path

import pytest
from direct import Direct
from hypothesis import settings as hypothesis_settings
from rich.console import Console
from service import Service

from lutsweep import resources
from lutsweep.local.provision import provision
from lutsweep.settings import Settings

pytest_plugins = ["browser"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="also those in thorough.txt")


def pytest_collection_modifyitems(config, items):
    lines = Path(__file__).with_name("thorough.txt").read_text().splitlines()
    thorough = re.compile("|".join(line for line in lines if not line.startswith("#")))
    if not config.getoption("--thorough"):
        config.hook.pytest_deselected(items=[i for i in items if thorough.search(i.name)])
        items[:] = [item for item in items if not thorough.search(item.name)]


@pytest.fixture(scope="session", autouse=True)
def tools():
    provision(Settings(), Console(stderr=True))


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """Shared by many tests, so its database is not empty."""
    with Service(tmp_path_factory.mktemp("shared") / "home") as running:
        yield running


@pytest.fixture(scope="session")
def area_sweep(service):
    """Two finished rows, on a family that is only synthesised."""
    sweep = service.submit("keccak-f", {"arch": ["x1", "x2"], "width": 200}, targets=["xc6s"])
    service.finish(sweep)
    return sweep


@pytest.fixture
def home(tmp_path):
    return tmp_path / "my data"


@pytest.fixture
def fresh_service(home):
    with Service(home) as running:
        yield running


@pytest.fixture
def hdl(tmp_path):
    """A copy of the cores, to break."""
    return shutil.copytree(resources.HDL, tmp_path / "hdl")


@pytest.fixture(scope="session")
def chromium():
    """None leaves it to Playwright, whose own build `make test` installs if there is no other."""
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, filter(None, names))), None)


@pytest.fixture
def direct(home, hdl):
    return Direct(home, hdl=hdl)
