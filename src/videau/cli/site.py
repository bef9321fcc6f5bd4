"""`videau site`: write Videau as static files, which run in a browser with no server."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from videau import locale
from videau.locale import N_, _

HELP = N_("Write Videau as a site that any static host can publish, and that works offline.")
EXAMPLES = ("videau site public",)


def site(folder: Annotated[Path, typer.Argument(help=N_("The folder to write it in."))]) -> None:
    from videau.pocket.building.site import write_site

    print(_("Building the site. The first time, this takes a minute or two."), flush=True)
    size = locale.current().number(write_site(folder) / 1e6, 1)
    print(_("The site is in {path} ({size} MB).", path=folder, size=size))
