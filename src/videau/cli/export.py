"""`videau export`: the owner's whole history as one archive."""

import json

from videau.cli.common import AsJson, Database, NewFileArgument, complain, open_store, progress_bar
from videau.locale import N_, _

HELP = N_("Write your matches, notes, lessons and drills into one archive, for videau import.")
EXAMPLES = ("videau export history.zip", "videau export history.zip --json")


def export(
    file: NewFileArgument,
    as_json: AsJson = False,
    database: Database = None,
) -> None:
    from videau.app.archive import ArchiveShelf
    from videau.app.exporting import Export
    from videau.records import LOCAL

    with open_store(database) as store, progress_bar(_("Exporting…"), 1) as advance:
        work = Export(store, LOCAL)
        for _step in work.write(file):
            advance(work.done / max(work.total, 1))
    for match_id in work.unreadable:
        complain(_("Match {id} is damaged, and was left out.", id=match_id))
    progress = {"drills": work.drills, "lessons": work.lessons}
    if as_json:
        counts = {
            "matches": work.matches,
            **progress,
            **{s.value: work.shelved[s] for s in ArchiveShelf},
        }
        print(json.dumps(counts | {"unreadable": work.unreadable}))
    else:
        print(_("Written to {path}. Matches: {matches}.", path=file, matches=work.matches), end=" ")
        print(_("Drills: {drills}. Exercises solved: {lessons}.", **progress))
        if notes := work.shelved[ArchiveShelf.NOTES]:
            print(_("Notes: {count}.", count=notes))
