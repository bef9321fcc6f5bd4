"""Fixtures for every test folder."""

import os
import shutil
from contextlib import closing
from inspect import signature
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from benchmarks.server import postgres
from videau.store import Store
from videau.store.sqlite import FILE_NAME

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


# Each worker starts with an equal run of the tests, and takes from the end of another's when it is
# done. So the long ones come first, and a second worker starts among those that need no kernel
# while the first compiles it.
ORDER = (
    "engine",
    "training",
    "test_start.py",
    "browser",
    "cli",
    "coach",
    "app",
    "formats",
    "rules",
)
NO_SHARED = "the reference data is not in ../shared"


def _folder(item):
    return item.path.relative_to(ROOT / "tests").parts[0]


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: (*ORDER, _folder(item)).index(_folder(item)))
    for item in items:
        if "VIDEAU_FUZZ" in os.environ and "fuzz_rounds" in item.fixturenames:
            item.add_marker(pytest.mark.timeout(0), append=False)  # A hunt takes what it takes.


def pytest_generate_tests(metafunc):
    """A test of pages is about HTTP: it meets PostgreSQL only if it asks to."""
    if "database" in metafunc.fixturenames:
        test = metafunc.definition
        asks = test.get_closest_marker("postgres") or "database" in signature(test.obj).parameters
        kinds = ["sqlite", "postgresql"] if asks or _folder(test) != "pages" else ["sqlite"]
        metafunc.parametrize("database", kinds, indirect=True)


def _fail_a_skip_in_ci(report):
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if skipped and os.environ.get("CI") and NO_SHARED not in report.longrepr[-1]:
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
        pytest.skip(NO_SHARED)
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
    """The path of a Chromium for Playwright to drive. The shell opens a page in half the time."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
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


@pytest.fixture
def database(request, tmp_path):
    """What `Store.open` takes, for an empty database of each kind in turn."""
    if request.param == "sqlite":
        return tmp_path
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture(scope="session")
def open_store(tmp_path_factory):
    """`Store.open`, where a new SQLite database is a copy of one that is already migrated."""
    template = tmp_path_factory.mktemp("migrated")
    Store.open(template).close()

    def opened(where):
        if isinstance(where, Path) and not (where / FILE_NAME).exists():
            shutil.copytree(template, where, dirs_exist_ok=True)
        return closing(Store.open(where))

    return opened


@pytest.fixture
def store(database, open_store):
    with open_store(database) as opened:
        yield opened


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def fuzz_rounds():
    """How many damaged files each fuzz test tries; VIDEAU_FUZZ asks for a longer hunt."""
    return int(os.environ.get("VIDEAU_FUZZ", "100"))
