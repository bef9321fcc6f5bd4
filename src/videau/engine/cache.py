"""Where compiled code and computed tables are kept between runs."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

import platformdirs


def cache_folder(name: str, sources: Iterable[Path]) -> Path | None:
    """A writable folder whose name changes with `sources`, or None when there can be none."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources)))
    root = os.environ.get("VIDEAU_CACHE") or platformdirs.user_cache_dir("videau", appauthor=False)
    folder = Path(root) / f"{name}-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None
