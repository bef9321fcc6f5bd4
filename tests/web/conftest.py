from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from table.stand_ins import PlainComputer, ScriptedDice

from videau.store import Store
from videau.table import Tables
from videau.web.app import create_app


@pytest.fixture
def store(tmp_path):
    with closing(Store.open(tmp_path)) as opened:
        yield opened


@pytest.fixture
def tables(store):
    return Tables(store, PlainComputer(), ScriptedDice())


@pytest.fixture
def client(tables):
    """Calls the app in this process; no socket is opened."""
    with TestClient(create_app(tables), base_url="http://127.0.0.1:2415") as opened:
        yield opened
