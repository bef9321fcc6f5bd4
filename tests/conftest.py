"""Fixtures for every test folder."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from benchmarks.server import postgres
from videau.store import Store

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def _fail_a_skip_in_ci(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure in CI. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))


@pytest.fixture(scope="session", autouse=True)
def _private_home(tmp_path_factory):
    """No test may touch the user's own matches, or depend on their language."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VIDEAU_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("LANGUAGE", "en")
        yield


@pytest.fixture(scope="session")
def shared():
    """Reference positions and real match files, which are not ours to ship."""
    folder = ROOT.parent / "shared"
    if not (folder / "positions").is_dir():
        pytest.skip("the reference data is not in ../shared")
    return folder


@pytest.fixture(scope="session")
def gnubg():
    """The path of GNU Backgammon, which Debian keeps outside most PATHs."""
    program = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
    if program is None:
        pytest.skip("GNU Backgammon is not installed")
    return program


@pytest.fixture(scope="session")
def chromium_path():
    """The path of a Chromium for Playwright to drive."""
    names = ("chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("VIDEAU_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )
    if program is None:
        pytest.skip("Chromium is not on PATH, and VIDEAU_CHROMIUM is not set")
    return program


@pytest.fixture(scope="session")
def cluster():
    if os.name == "nt" or postgres.programs() is None:
        pytest.skip("PostgreSQL is not installed")
    with postgres.running(durable=False) as started:
        yield started


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """What `Store.open` takes, for an empty database of each kind in turn."""
    if request.param == "sqlite":
        return tmp_path
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture
def store(database):
    with closing(Store.open(database)) as opened:
        yield opened


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def fuzz_rounds():
    """How many damaged files each fuzz test tries; VIDEAU_FUZZ asks for a longer hunt."""
    return int(os.environ.get("VIDEAU_FUZZ", "100"))
