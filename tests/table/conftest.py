import pytest
from table.stand_ins import PlainComputer

from videau.table import Tables


@pytest.fixture
def tables(store):
    return Tables(store, PlainComputer())
