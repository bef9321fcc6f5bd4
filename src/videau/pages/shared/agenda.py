"""When games were played and drills come back, in words."""

from datetime import UTC, datetime

from babel.dates import format_date, format_timedelta
from typing_extensions import TypedDict

from videau.app.drills import MOST_HELD, Agenda
from videau.coach.drills import NEW_A_DAY
from videau.locale import Translator


class AgendaView(TypedDict):
    waiting: int
    later: str | None
    held: str


def day(_: Translator, moment: datetime) -> str:
    return format_date(moment.astimezone().date(), "medium", locale=_.language)


def in_how_long(_: Translator, moment: datetime) -> str:
    wait = moment - datetime.now(UTC)
    return format_timedelta(wait, "minute", threshold=0.95, add_direction=True, locale=_.language)


def agenda_view(_: Translator, agenda: Agenda) -> AgendaView:
    held = _.ngettext(
        "{count} more is kept for later: you get {limit} new drills a day at most.",
        "{count} more are kept for later: you get {limit} new drills a day at most.",
        agenda.held,
        limit=NEW_A_DAY,
    )
    if agenda.held == MOST_HELD:
        many = _("Many more are kept for later: you get {limit} new drills a day at most.")
        held = many.format(limit=NEW_A_DAY)
    later = in_how_long(_, agenda.later) if agenda.later else None
    return {"waiting": agenda.waiting, "later": later, "held": held if agenda.held else ""}
