import pytest
from table.stand_ins import PlainComputer, ScriptedDice
from web.visitors import Visitors

from videau.table import Tables
from videau.web.site import Site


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
