import pytest
from app.table.stand_ins import PlainComputer, ScriptedDice
from pages.visitors import Visitors

from videau.app.table import Tables
from videau.server.site import Site


@pytest.fixture
def tables(store):
    return Tables(store, PlainComputer(), ScriptedDice())


@pytest.fixture
def site():
    return Site()


@pytest.fixture
def visitors(tables, site):
    with Visitors(tables, site) as opened:
        yield opened


@pytest.fixture
def client(visitors):
    return visitors.owner()
