"""`videau restore`: a backup in the place of the database."""

from pathlib import Path
from typing import Annotated

import typer

from videau.cli.backup import name_unreadable
from videau.cli.common import Database
from videau.locale import N_, _, ngettext

HELP = N_("Bring a backup back. What the database held is set aside.")
EXAMPLES = (
    "videau restore monday.sqlite",
    "videau restore monday.sqlite --database postgresql:///videau",
)


def restore(
    file: Annotated[Path, typer.Argument(help=N_("A file made by videau backup."))],
    database: Database = None,
) -> None:
    from videau.app import backups
    from videau.store import data_folder

    count, unreadable, aside = backups.restore(file, database or data_folder())
    print(ngettext("{count} match restored.", "{count} matches restored.", count))
    if aside is not None:
        print(_("What the database held before is now in {path}.", path=aside))
    name_unreadable(unreadable)
