"""Python's sources without their docstrings, which nobody reads on a phone."""

from __future__ import annotations

import ast
import io
import warnings
import zipfile
from collections.abc import Iterator


def _docstrings(node: ast.AST) -> Iterator[ast.Expr]:
    """Every string that stands alone as a statement, in order."""
    for child in ast.iter_child_nodes(node):
        match child:
            case ast.Expr(ast.Constant(str())):
                yield child
            case ast.stmt():
                yield from _docstrings(child)


def lean(name: str, data: bytes) -> bytes:
    """Lines keep their numbers, and a module its heading, where its copyright may be."""
    if not name.endswith(".py"):
        return data
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(data)
    except SyntaxError:  # The browser's Python is newer than this one.
        return data
    lines = data.splitlines(keepends=True)
    for text in reversed([each for each in _docstrings(module) if each is not module.body[0]]):
        first, last = text.lineno - 1, text.end_lineno or text.lineno
        before, after = lines[first][: text.col_offset], lines[last - 1][text.end_col_offset :]
        blank = b'"""' + b"\n" * (last - text.lineno) + b'"""'
        lines[first:last] = (before + blank + after).splitlines(keepends=True)
    return b"".join(lines)


def lean_library(archive: bytes) -> bytes:
    """Its files are stored, not deflated: they pack better together than one by one."""
    written = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as old, zipfile.ZipFile(written, "w") as new:
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name), lean(name, old.read(name)))
    return written.getvalue()
