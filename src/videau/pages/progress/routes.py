"""The progress page: PR over time, and the kinds of position that cost most."""

from __future__ import annotations

import math
from datetime import UTC, datetime

from fastapi import APIRouter
from fastapi.responses import Response

from videau.app import work
from videau.app.allowance import Effort
from videau.coach.progress import Performance, costliest, periods, pooled, recent, unaided
from videau.coach.themes import THEME_NAMES
from videau.locale import Translator
from videau.pages.drills.routes import day, held_back, in_how_long
from videau.pages.review.reviewer import TheReviewer
from videau.pages.shared.context import Language, Render, Visitor
from videau.pages.shared.quotas import costs
from videau.pages.shared.scenes import Json
from videau.store.reviews import Reviews

router = APIRouter()

_LATEST = 10
_THEMES_SHOWN = 5


@router.get("/progress", dependencies=costs(Effort.GLANCE))
async def progress_page(
    render: Render, reviewer: TheReviewer, visitor: Visitor, _: Language
) -> Response:
    pending = await reviewer.catch_up(visitor)
    view = await work.blocking(_view, _, reviewer.stored, visitor)
    # A damaged row that was just met has sent its match back for review.
    pending = pending or await reviewer.catch_up(visitor, patience=0)
    return render("progress/progress.html", pending=pending, ngettext=_.ngettext, **view)


@router.post("/api/progress")
async def reviews_left(reviewer: TheReviewer, visitor: Visitor) -> Json:
    return {"pending": await reviewer.catch_up(visitor, patience=0)}


def _view(_: Translator, stored: Reviews, visitor: str) -> Json:
    reviewed, (agenda, _first) = stored.games(visitor), stored.upcoming(visitor, datetime.now(UTC))
    games, ranked = unaided(reviewed), recent(reviewed)
    dated = [game for game in games if game.played]
    costs = costliest(game.themes for game in ranked)
    lost = sum(cost.loss for cost in costs)
    return {
        "latest": pooled(dated[-_LATEST:]) if dated else None,
        "overall": pooled(games) if len(games) > len(dated[-_LATEST:]) else None,
        "undated": len(games) - len(dated),
        "plot": _plot(_, periods(dated)) if len(dated) > 1 else None,
        "recent": len(ranked),
        "in_order": all(game.performance.played for game in ranked),
        "costs": [
            {
                "theme": cost.theme.value,
                "name": _(THEME_NAMES[cost.theme]),
                "share": cost.loss / lost,
                "width": round(100 * cost.loss / costs[0].loss, 1),
                "decisions": cost.decisions,
                "pr": 500 * cost.loss / cost.decisions,
            }
            for cost in costs[:_THEMES_SHOWN]
        ],
        "waiting": agenda.waiting,
        "held": held_back(_, agenda),
        "later": agenda.later and in_how_long(_, agenda.later),
    }


def _plot(_: Translator, runs: list[Performance]) -> Json:
    """Coordinates are percentages, from the top left."""
    highest = max(run.pr for run in runs)
    tick = next((each for each in (1, 2, 5, 10, 20, 50) if highest <= 5 * each), 100)
    top = tick * max(math.ceil(highest / tick), 1)
    return {
        "ticks": [{"y": 100 * (1 - pr / top), "pr": pr} for pr in range(0, top + 1, tick)],
        "points": [
            {
                "x": round(100 * place / (len(runs) - 1), 2),
                "y": round(100 * (1 - run.pr / top), 2),
                "day": run.played and day(_, run.played),
                "pr": _.number(run.pr, 1),
                "games": run.games,
            }
            for place, run in enumerate(runs)
        ],
    }
