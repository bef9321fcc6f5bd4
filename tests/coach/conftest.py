import pytest

from videau.engine import Engine


@pytest.fixture(scope="session")
def engine():
    return Engine(threads=1)
