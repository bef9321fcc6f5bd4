import io
import json
import sys
from typing import NamedTuple

import pytest

from videau import locale
from videau.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def videau(capsys, monkeypatch):
    """Run the command in this process, with bytes or text on its standard input."""

    def run(*words, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        with pytest.raises(SystemExit) as exit_:
            main([str(word) for word in words])
        return Run(exit_.value.code, *capsys.readouterr())

    yield run
    locale.use(locale.DEFAULT)
