"""Room to prepare a file in, so that it gets its name only once it is whole."""

from __future__ import annotations

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A new folder, removed afterwards. Raises `OSError` at once where none can be made.

    On Windows `tempfile` takes a refusal for a name that is in use, and tries others for hours.
    """
    folder = parent / f".videau-{secrets.token_hex(8)}"
    try:
        folder.mkdir(mode=0o700)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(parent)) from None
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
