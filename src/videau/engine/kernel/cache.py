"""Keeping compiled code and computed tables between runs.

Whatever cannot be written, or fails its checksum when it is read, is simply made again.
"""

import hashlib
import os
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs


@cache
def _version() -> str:
    """A digest of all the kernel's sources, since a function is compiled with those it calls."""
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]


def root() -> Path:
    return Path(os.environ.get("VIDEAU_CACHE") or platformdirs.user_cache_dir("videau", False))


def _path(name: str) -> Path:
    return root() / f"kernel-{_version()}" / name


def recall(name: str) -> bytes | None:
    try:
        return zlib.decompress(_path(name).read_bytes())
    except (OSError, zlib.error):
        return None


def keep(name: str, data: bytes) -> None:
    path = _path(name)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(zlib.compress(data, level=0))
