import io
import zipfile

import pytest

from videau.pocket.building.lean import lean, lean_library

SOURCE = '''"""Copyright Åsa."""
def line():
    """A docstring
    of two lines, à la française."""
    import sys; "alone"; return sys._getframe().f_lineno
class Été: "short"; kept = """a value
of two lines"""
def nothing():
    ("in"
     "pieces")
'''


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_only_the_docstrings_go_and_lines_keep_their_numbers(ending):
    source, names = lean("a.py", SOURCE.replace("\n", ending).encode()), {}
    exec(source, names)
    assert names["__doc__"] == "Copyright Åsa."
    assert (names["line"](), names["nothing"]()) == (5, None)
    assert names["Été"].kept == "a value\nof two lines"
    assert [word for word in (b"docstring", b"alone", b"short", b"pieces") if word in source] == []


@pytest.mark.parametrize(
    ("name", "data"), [("a.txt", SOURCE.encode()), ("a.py", b"a ?= 1"), ("a.py", b"")]
)
def test_what_this_python_cannot_read_is_left_as_it_is(name, data):
    assert lean(name, data) == data


def test_a_library_keeps_every_file():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as library:
        library.writestr("a/b.py", 'def f(): "words"')
        library.writestr("a/b.txt", "words")
    with zipfile.ZipFile(io.BytesIO(lean_library(archive.getvalue()))) as library:
        files = {name: library.read(name) for name in library.namelist()}
    assert files == {"a/b.py": b'def f(): """"""', "a/b.txt": b"words"}
