"""A name that is searched for finds one thing."""

import ast
from collections import defaultdict
from pathlib import Path

import videau

SOURCE = Path(videau.__file__).parent


def test_no_two_classes_have_one_name():
    places = defaultdict(list)
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                places[node.name.lstrip("_")].append(path.relative_to(SOURCE).as_posix())
    assert places["Position"] == ["rules/position.py"]
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
