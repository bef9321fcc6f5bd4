"""A stored match as a line in a list."""

from __future__ import annotations

from babel.dates import format_date

from videau.locale import Translator
from videau.store import DiceSource, Summary
from videau.web.names import players_line, setup_name
from videau.web.scenes import Json


def listed(_: Translator, summary: Summary) -> Json:
    imported = summary.dice is DiceSource.IMPORTED
    day = format_date(summary.updated.astimezone(), "long", locale=_.language)
    occasion = [text for key in ("event", "date") if (text := summary.details.get(key))]
    when = [*occasion, _("imported on {day}", day=day)] if imported else [day]
    return {
        "id": summary.id,
        "players": players_line(_, summary.seats),
        "score": "{} – {}".format(*summary.score),
        "details": "\u00a0· ".join([setup_name(_, summary.rules, summary.seats), *when]),
        "reviewable": imported or any(summary.score),
        # A session has no end: between two games it may always go on.
        "playable": not imported and not (summary.finished and summary.rules.length),
    }
