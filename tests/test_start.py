"""start.py mends its environment. A project of two tiny wheels stands in, so pip needs no index."""

import base64
import hashlib
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the damage is done to POSIX paths")

BACKEND = """
import shutil

def build_editable(folder, *_, **__):
    shutil.copy("wheels/videau-1-py3-none-any.whl", folder)
    return "videau-1-py3-none-any.whl"
"""
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'


def write_wheel(folder, name, files):
    info = f"{name}-1.dist-info"
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n"
    files[f"{info}/WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = f"{info}/RECORD,,\n"
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            digest = base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest())
            record += f"{path},sha256={digest.decode().rstrip('=')},{len(text)}\n"
            wheel.writestr(path, text)
        wheel.writestr(f"{info}/RECORD", record)


def start(clone):
    settings = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(clone / "wheels"), "PYTHONPATH": ""}
    command = [sys.executable, clone / "start.py"]
    ended = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (0, "6\n"), ended.stderr
    return "Installing" in ended.stderr


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    root = tmp_path_factory.mktemp("clone")
    shutil.copy(Path(__file__).parents[1] / "start.py", root)
    for folder in ("wheels", "requirements"):
        (root / folder).mkdir()
    write_wheel(root / "wheels", "two_dice", {"two_dice.py": "FACES = 6\n"})
    write_wheel(root / "wheels", "videau", {"videau.py": "import two_dice; print(two_dice.FACES)"})
    (root / "requirements" / "play.txt").write_text("Two-Dice==1\n")
    (root / "backend.py").write_text(BACKEND)
    (root / "pyproject.toml").write_text(PROJECT)
    assert start(root)
    return root


def interrupted_while_unpacking(site):
    (site.parents[2] / "videau-play.stamp").unlink()
    for name in ("two_dice.py", "two_dice-1.dist-info/RECORD", "two_dice-1.dist-info/INSTALLER"):
        (site / name).unlink()


def zeroed(site):
    (site / "two_dice.py").write_bytes(bytes(len("FACES = 6\n")))


def uninstalled(site):
    (site / "two_dice.py").unlink()
    shutil.rmtree(site / "two_dice-1.dist-info")


def without_pip_or_settings(site):
    (site / "pip" / "__main__.py").unlink()
    (site.parents[2] / "pyvenv.cfg").unlink()


@pytest.mark.parametrize(
    "damage", [interrupted_while_unpacking, zeroed, uninstalled, without_pip_or_settings]
)
def test_a_broken_install_is_mended_once_and_keeps_what_was_added_to_it(clone, damage):
    (site,) = clone.glob(".venv/lib/python*/site-packages")
    (site / "mine.py").touch()
    damage(site)
    assert [start(clone), start(clone), (site / "mine.py").exists()] == [True, False, True]


def test_compiled_code_that_is_cut_short_is_compiled_again(clone):
    (compiled,) = clone.glob(".venv/lib/python*/site-packages/__pycache__/two_dice.*.pyc")
    compiled.write_bytes(compiled.read_bytes()[:30])
    assert not start(clone)
