"""`videau export`: the owner's whole history as one archive."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from videau.cli.common import complain, progress_bar
from videau.cli.serve import Database, open_store
from videau.locale import N_, _
from videau.rules import VideauError

HELP = N_("Write your matches, lessons and drills into one archive, for videau import.")
EXAMPLES = ("videau export history.zip", "videau export history.zip --json")


def export(
    file: Annotated[Path, typer.Argument(help=N_("The file to create."))],
    as_json: Annotated[bool, typer.Option("--json", help=N_("Print the counts as JSON."))] = False,
    database: Database = None,
) -> None:
    from videau.app.exporting import Export
    from videau.records import LOCAL
    from videau.store.scratch import scratch_folder

    if file.exists():
        raise VideauError(N_("{path} already exists. Choose another name."), path=file)
    if not file.parent.is_dir():
        raise VideauError(N_("There is no folder {path}."), path=file.parent)
    with open_store(database) as store, scratch_folder(file.parent) as folder:
        work, draft = Export(store, LOCAL), folder / "archive"
        draft.touch(0o600)
        with draft.open("wb") as written, progress_bar(_("Exporting…"), 1) as advance:
            for chunk in work.chunks():
                written.write(chunk)
                advance(work.done / max(work.total, 1))
            written.flush()
            os.fsync(written.fileno())
        draft.rename(file)
    for match_id in work.unreadable:
        complain(_("Match {id} is damaged, and was left out.", id=match_id))
    counts = {"matches": work.matches, "drills": work.drills, "lessons": work.lessons}
    if as_json:
        print(json.dumps(counts | {"unreadable": work.unreadable}))
    else:
        print(_("Written to {path}. Matches: {matches}.", path=file, matches=work.matches), end=" ")
        print(
            _(
                "Drills: {drills}. Exercises solved: {lessons}.",
                drills=work.drills,
                lessons=work.lessons,
            )
        )
