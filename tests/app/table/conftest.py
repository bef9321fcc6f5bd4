import pytest
from app.table.stand_ins import PlainComputer

from videau.app.table import Tables


@pytest.fixture
def tables(store):
    return Tables(store, PlainComputer())
