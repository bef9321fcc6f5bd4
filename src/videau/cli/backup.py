"""`videau backup`: the whole database in one file."""

from videau.cli.common import Database, NewFileArgument, complain, open_store
from videau.locale import N_, _, ngettext
from videau.rules import VideauError

HELP = N_("Copy everything that is stored into one file. The server may keep running.")
EXAMPLES = (
    "videau backup monday.sqlite",
    "videau backup club.sqlite --database postgresql:///videau",
)


def backup(
    file: NewFileArgument,
    database: Database = None,
) -> None:
    from videau.app.backups import back_up
    from videau.store import data_folder
    from videau.store.sqlite import FILE_NAME

    if not database and not (data_folder() / FILE_NAME).exists():
        raise VideauError(N_("Nothing is stored in {path}."), path=data_folder())
    with open_store(database) as store:
        count, unreadable, _aside = back_up(store, file)
    print(
        ngettext(
            "{count} match copied to {path}.", "{count} matches copied to {path}.", count, path=file
        )
    )
    name_unreadable(unreadable)


def name_unreadable(match_ids: list[str]) -> None:
    for match_id in match_ids:
        complain(_("Match {id} is damaged, and was copied as it is.", id=match_id))
