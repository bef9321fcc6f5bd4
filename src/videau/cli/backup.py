"""`videau backup`: the whole database in one file."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from videau.cli.serve import Database, open_store
from videau.locale import N_, ngettext
from videau.rules import VideauError

HELP = N_("Copy everything that is stored into one file. The server may keep running.")
EXAMPLES = (
    "videau backup monday.sqlite",
    "videau backup club.sqlite --database postgresql:///videau",
)


def backup(
    file: Annotated[Path, typer.Argument(help=N_("The file to create."))],
    database: Database = None,
) -> None:
    from videau.store import data_folder
    from videau.store.backup import back_up
    from videau.store.sqlite import FILE_NAME

    if not database and not (data_folder() / FILE_NAME).exists():
        raise VideauError(N_("Nothing is stored in {path}."), path=data_folder())
    with open_store(database) as store:
        count = back_up(store, file)
    print(
        ngettext(
            "{count} match copied to {path}.", "{count} matches copied to {path}.", count, path=file
        )
    )
