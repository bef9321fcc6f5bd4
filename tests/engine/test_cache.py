"""A damaged cache, or one that cannot be written, costs time and nothing else."""

import errno
from pathlib import Path

import pytest

from videau.engine.kernel.jit import entry
from videau.engine.net import model
from videau.engine.net.file import read_nets
from videau.engine.net.model import shared_model
from videau.engine.net.shipped import SHIPPED

DAMAGES = {
    "emptied": lambda data: b"",
    "halved": lambda data: data[: len(data) // 2],
    "partly zeroed": lambda data: data[:999] + bytes(1000) + data[1999:],
    "all zeroed": lambda data: bytes(len(data)),
    "one bit off": lambda data: data[:-50] + bytes([data[-50] ^ 1]) + data[-49:],
}


@pytest.fixture
def folder(monkeypatch, tmp_path):
    shared_model()
    monkeypatch.setenv("VIDEAU_CACHE", str(tmp_path))
    return tmp_path


def compilations():
    """How many a fresh copy of a small function needs."""

    @entry
    def triple(number):
        return 3 * number

    assert triple(14) == 42
    return triple.stats.cache_misses.total()


@pytest.mark.parametrize("damage", DAMAGES)
def test_damaged_code_is_compiled_again_and_kept(folder, damage):
    assert [compilations(), compilations()] == [1, 0]
    (path,) = folder.glob("*/triple-*")
    path.write_bytes(DAMAGES[damage](path.read_bytes()))
    assert [compilations(), compilations()] == [1, 0]


def test_a_full_disk_only_means_compiling_each_time(folder, monkeypatch):
    write = Path.write_bytes

    def fill_up(path, data):
        write(path, data[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert [compilations(), compilations()] == [1, 1]


def test_damaged_tables_are_built_again(folder):
    model.build_model(read_nets(SHIPPED))
    (path,) = folder.glob("*/bearoff")
    path.write_bytes(DAMAGES["partly zeroed"](path.read_bytes()))
    assert (model.build_model(read_nets(SHIPPED))["finish"] == shared_model()["finish"]).all()
