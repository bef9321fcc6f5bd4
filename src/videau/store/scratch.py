"""Room to prepare a file in, so that it gets its name only once it is whole."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from videau.locale import N_
from videau.store.database import StoreError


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


@contextmanager
def new_file(path: Path, draft_name: str = "draft") -> Iterator[Path]:
    """Where to write a private file, which is then moved to `path`."""
    if path.exists():
        raise StoreError(N_("{path} already exists. Choose another name."), path=path)
    if not path.parent.is_dir():
        raise StoreError(N_("There is no folder {path}."), path=path.parent)
    with scratch_folder(path.parent) as folder:
        yield (draft := folder / draft_name)
        draft.chmod(0o600)
        draft.rename(path)
