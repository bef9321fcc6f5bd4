"""A stored match as a line in a list."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from babel.dates import format_date

from videau.app.names import isolated, players_line, setup_name
from videau.app.table import review_waits
from videau.locale import Translator
from videau.records import Summary


class MatchLine(NamedTuple):
    id: str
    players: str
    details: str
    score: str = ""
    damaged: bool = False
    invitation: bool = False
    imported: bool = False
    shared: bool = False
    reviewable: bool = False
    playable: bool = False


def listed(_: Translator, summary: Summary) -> MatchLine:
    if summary.damaged:
        details = _("Match {id} cannot be read. You can delete it.", id=summary.id)
        return MatchLine(summary.id, _("Damaged match"), details, damaged=True)
    imported = summary.imported
    day = format_date(summary.updated.astimezone(), "long", locale=_.language)
    played = summary.details.get("date", "")
    with suppress(ValueError, OverflowError):
        played = format_date(date.fromisoformat(played), "long", locale=_.language)
    occasion = map(isolated, filter(None, [summary.details.get("event"), played]))
    when = [*occasion, _("imported on {day}", day=day)] if imported else [day]
    if summary.incomplete:
        when.insert(0, _("incomplete"))
    invitation = summary.free_side is not None and not summary.version
    # A session has no end: between two games it may always go on.
    over = summary.abandoned or (summary.finished and summary.rules.length > 0)
    return MatchLine(
        id=summary.id,
        players=_("Invitation") if invitation else players_line(_, summary.seats),
        score="{} – {}".format(*summary.score),
        details="\u00a0· ".join([setup_name(_, summary.rules, summary.seats), *when]),
        invitation=invitation,
        imported=imported,
        shared=summary.by_link and summary.free_side is None,
        reviewable=imported or (any(summary.score) and not review_waits(summary)),
        playable=not (imported or over),
    )
