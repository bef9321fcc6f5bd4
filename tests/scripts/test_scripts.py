"""Runs the tests of the pages' scripts under Node, and checks the one script that is not ours."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("*.test.js")))
def test_under_node(name):
    if not shutil.which("node"):
        pytest.skip("Node is not installed")
    assert subprocess.run(["node", "--test", HERE / name]).returncode == 0


@pytest.mark.parametrize(
    ("served", "original"),
    [("js-sha256.js", "build/sha256.min.mjs"), ("js-sha256.txt", "LICENSE.txt")],
)
def test_the_library_that_is_served_is_the_pinned_one(served, original):
    package = ROOT / "node_modules/js-sha256"
    if not package.is_dir():
        pytest.skip("js-sha256 is not installed: run npm ci")
    pinned = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]["js-sha256"]
    assert json.loads((package / "package.json").read_bytes())["version"] == pinned
    copy = ROOT / "src/videau/pages/dice/vendor" / served
    assert copy.read_text("utf-8") == (package / original).read_text("utf-8")
