"""A stored match as a line in a list."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from babel.dates import format_date

from videau.app.names import isolated, players_line, setup_name
from videau.app.table import review_waits
from videau.locale import Translator
from videau.records import Mode, Summary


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


def occasion(_: Translator, details: Mapping[str, str]) -> list[str]:
    """The event, the round, the place and the day: those that are known."""
    event, stage, site, played = (details.get(it, "") for it in ("event", "round", "site", "date"))
    with suppress(ValueError, OverflowError):
        played = format_date(date.fromisoformat(played), "long", locale=_.language)
    if stage.isdecimal():
        stage = _("round {number}", number=stage) if int(stage) else ""
    return list(map(isolated, filter(None, [event, stage, site, played])))


def listed(_: Translator, summary: Summary) -> MatchLine:
    if summary.damaged:
        details = _("Match {id} cannot be read. You can delete it.", id=summary.id)
        return MatchLine(summary.id, _("Damaged match"), details, damaged=True)
    imported = summary.imported
    day = format_date(summary.updated.astimezone(), "long", locale=_.language)
    when = occasion(_, summary.details)
    if summary.mode is Mode.TRANSCRIBED:
        when.append(_("transcribed on {day}", day=day))
    elif imported:
        when.append(_("imported on {day}", day=day))
    elif not summary.details.get("date"):
        when.append(day)
    if summary.incomplete:
        when.insert(0, _("incomplete"))
    invitation = summary.free_side is not None and not summary.version
    # A session has no end: between two games it may always go on.
    has_end = summary.rules.length > 0 or summary.from_position
    over = summary.abandoned or (summary.finished and has_end)
    # A position may come with a score, before any game has ended.
    scored = summary.finished if summary.from_position else any(summary.score)
    setup = setup_name(_, summary.rules, summary.seats, from_position=summary.from_position)
    return MatchLine(
        id=summary.id,
        players=_("Invitation") if invitation else players_line(_, summary.seats),
        score="{} – {}".format(*summary.score),
        details="\u00a0· ".join([setup, *when]),
        invitation=invitation,
        imported=imported,
        shared=summary.by_link and summary.free_side is None,
        reviewable=imported or (scored and not review_waits(summary)),
        playable=not (imported or over),
    )
