"""The progress page: PR over time, and the kinds of position that cost most."""

from __future__ import annotations

import asyncio
import math
from datetime import UTC, datetime

from fastapi import APIRouter
from fastapi.responses import Response

from videau.coach.progress import Performance, costliest, periods, pooled
from videau.coach.themes import THEME_NAMES
from videau.locale import Translator
from videau.store.reviews import Reviews
from videau.web.coach.drills import day, in_how_long
from videau.web.coach.reviewer import TheReviewer
from videau.web.context import Language, Render, ThisCaller
from videau.web.quotas import Cost, costs
from videau.web.scenes import Json

router = APIRouter()

_LATEST = 10
_THEMES_SHOWN = 5


@router.get("/progress", dependencies=costs(Cost.GLANCE))
async def progress_page(
    render: Render, reviewer: TheReviewer, caller: ThisCaller, _: Language
) -> Response:
    pending = await reviewer.catch_up(caller)
    view = await asyncio.to_thread(_view, _, reviewer.stored, caller.visitor)
    return render("coach/progress.html", pending=pending, ngettext=_.ngettext, **view)


@router.post("/api/progress")
async def reviews_left(reviewer: TheReviewer, caller: ThisCaller) -> Json:
    return {"pending": await reviewer.catch_up(caller, patience=0)}


def _view(_: Translator, stored: Reviews, visitor: str) -> Json:
    games, recent = stored.unaided(visitor), stored.recent_themes(visitor)
    agenda, costs = stored.agenda(visitor, datetime.now(UTC)), costliest(recent)
    lost = sum(cost.loss for cost in costs)
    return {
        "latest": pooled(games[-_LATEST:]) if games else None,
        "overall": pooled(games) if len(games) > _LATEST else None,
        "plot": _plot(_, periods(games)) if len(games) > 1 else None,
        "recent": len(recent),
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
                "day": day(_, run.played),
                "pr": _.number(run.pr, 1),
                "games": run.games,
            }
            for place, run in enumerate(runs)
        ],
    }
