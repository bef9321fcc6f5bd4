import pytest

from videau import Engine


@pytest.fixture(scope="session")
def engine():
    return Engine(threads=1)
