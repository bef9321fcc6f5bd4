"""Where the shipped net is, and what tells one net from another. It loads no NumPy."""

import hashlib
from functools import cache
from pathlib import Path

SHIPPED = Path(__file__).parents[1] / "data" / "net.npz"


def name_of(weights: Path) -> str:
    return hashlib.sha256(weights.read_bytes()).hexdigest()[:16] if weights.is_file() else ""


@cache
def net_name() -> str:
    return name_of(SHIPPED)
