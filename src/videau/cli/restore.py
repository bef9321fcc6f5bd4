"""`videau restore`: a backup into an empty database."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from videau.cli.serve import Database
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
    from videau.store import backup, data_folder

    count = backup.restore(file, database or data_folder())
    print(ngettext("{count} match restored.", "{count} matches restored.", count))
