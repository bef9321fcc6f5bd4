"""`videau restore`: a backup into an empty database."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from videau.cli.serve import Database, open_store
from videau.locale import N_, ngettext

HELP = N_("Fill an empty database from a backup.")
EXAMPLES = (
    "VIDEAU_HOME=~/restored videau restore monday.sqlite",
    "videau restore monday.sqlite --database postgresql:///videau",
)


def restore(
    file: Annotated[Path, typer.Argument(help=N_("A file made by videau backup."))],
    database: Database = None,
) -> None:
    from videau.store import backup

    with open_store(database) as store:
        count = backup.restore(file, store)
    print(ngettext("{count} match restored.", "{count} matches restored.", count))
