"""`videau import`: archives, match files and folders into the owner's history."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from videau import locale
from videau.cli.common import AsJson, Database, complain, open_store, progress_bar
from videau.cli.files import files_in
from videau.locale import N_, _
from videau.rules import VideauError

if TYPE_CHECKING:
    from videau.app.importing import Import, ImportedFile

HELP = N_("Add archives, match files and folders to your games. What is already there is skipped.")
EXAMPLES = ("videau import history.zip", "videau import final.mat downloads/ --json")


def import_(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH…", help=N_("Archives, match files or folders of them.")),
    ],
    as_json: AsJson = False,
    database: Database = None,
) -> None:
    from videau.app.importing import Import, ImportStatus
    from videau.records import LOCAL

    files = [file for path in paths for file in files_in(path)]
    known, refused, incomplete = 0, [], []
    with open_store(database) as store, progress_bar(_("Importing…"), len(files)) as advance:
        work = Import(store, LOCAL)
        for number, file in enumerate(files):
            for outcome in _steps(work, file):
                advance(number + work.done / max(work.total, 1))
                if outcome is None:
                    continue
                known += outcome.status is ImportStatus.KNOWN
                if outcome.error is not None:
                    error = locale.current().explain(outcome.error)
                    refused.append({"name": outcome.name, "error": error})
                elif outcome.match is not None and outcome.match.incomplete:
                    incomplete.append(outcome.name)
            if work.stopped:
                break
    cut_short = _("This match is incomplete. Import its whole file to replace it.")
    for each in [{"name": name, "error": cut_short} for name in incomplete] + refused:
        complain("{name}: {error}".format(**each))
    counts = {"added": work.added, "known": known}
    if as_json:
        progress = {"drills": work.drills, "lessons": work.lessons}
        studies = {"notes": work.notes, "looks": work.looks, "transcripts": work.transcripts}
        reports = {"refused": refused, "incomplete": incomplete}
        print(json.dumps(counts | reports | progress | studies))
    else:
        print(
            _(
                "Imported: {added}. Already there: {known}. Refused: {refused}.",
                refused=len(refused),
                **counts,
            )
        )
        for sentence in work.extras(locale.current()):
            print(sentence)
    if refused:
        raise typer.Exit(1)


def _steps(work: Import, path: Path) -> Iterator[ImportedFile | None]:
    from videau.app.importing import ImportedFile, ImportStatus, shown_name

    try:
        with path.open("rb") as file:
            yield from work.steps(str(path), file)
    except OSError as error:
        cause = VideauError(N_("It cannot be read ({cause})."), cause=error.strerror or error)
        yield ImportedFile(shown_name(str(path)), ImportStatus.REFUSED, error=cause)
