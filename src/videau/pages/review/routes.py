"""The review of a game, and a deeper look at one of its decisions."""

from __future__ import annotations

import threading
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel

from videau.app import work
from videau.app.allowance import Effort
from videau.app.names import player_name, stakes_name
from videau.app.table import own_side
from videau.coach.decisions import THRESHOLDS, judge
from videau.coach.deeper import method, rolled_out
from videau.coach.report import figures
from videau.coach.review import Totals
from videau.engine import Engine
from videau.engine.limits import MAX_DEPTH
from videau.formats import Situation
from videau.formats.record import is_one_position
from videau.locale import N_
from videau.pages.analysis import links as analysis
from videau.pages.review.reviewer import TheReviewer, UnderReview, reviewable
from videau.pages.review.view import GameView
from videau.pages.shared.context import Language, Render, Visitor
from videau.pages.shared.quotas import Job, costs
from videau.pages.shared.scenes import Json
from videau.pages.shared.verdicts import verdict_view
from videau.pages.shared.way_on import way_on
from videau.records import StoredMatch
from videau.rules import Side, VideauError

router = APIRouter()


class Look(BaseModel):
    number: int
    how: Literal["deeper", "rollout"]


def _checked(record: StoredMatch, game: int | None) -> int:
    """By default, the first game of an imported match and the latest of one played here."""
    numbers = reviewable(record)
    if game in numbers:
        return game
    if game is None and numbers:
        return numbers[0 if record.imported else -1]
    if game is None or game == len(record.match.games):
        raise VideauError(N_("A game is reviewed once it has ended."))
    raise HTTPException(404)


@router.get("/matches/{match_id}/review", dependencies=costs(Effort.REVIEW))
async def review_page(
    render: Render,
    record: UnderReview,
    reviewer: TheReviewer,
    visitor: Visitor,
    _: Language,
    game: Annotated[int | None, Query()] = None,
) -> Response:
    number = _checked(record, game)
    if is_one_position(record.match):
        return RedirectResponse(analysis.link(Situation.of(record.match.game)), 303)
    review = await reviewer.game(record, number)
    view = GameView(_, record, number, review, own_side(record, visitor))
    steps = await work.blocking(view.steps)
    return render(
        "review/review.html",
        match_id=record.id,
        game=number,
        games=reviewable(record),
        way=way_on(_, record, visitor),
        stakes=stakes_name(_, record, view.game),
        names=view.narrator.names,
        summary=view.summary(),
        steps=steps,
        worst=view.worst(),
        drilled=view.has_drills(),
        marks=[_.number(loss, 2) for loss in THRESHOLDS],
        helped=record.helped_in(number),
        graph=view.graph(),
        figures=figures(_, [Totals.of([review], side) for side in Side]),
    )


@router.get("/matches/{match_id}/review/totals", dependencies=costs(Effort.DEEP))
async def match_totals(
    render: Render, record: UnderReview, reviewer: TheReviewer, _: Language
) -> Response:
    """A part of the review page, asked for once that shows: it needs every game reviewed."""
    reviews = await reviewer.match(record)
    return render(
        "review/figures.html",
        names=[player_name(_, record.seats, side) for side in Side],
        figures=figures(_, [Totals.of(reviews, side) for side in Side]),
    )


@router.post("/api/matches/{match_id}/review/{game}", dependencies=costs(Effort.REVIEW))
async def summary(
    game: int, record: UnderReview, reviewer: TheReviewer, visitor: Visitor, _: Language
) -> Json:
    review = await reviewer.game(record, _checked(record, game))
    return GameView(_, record, game, review, own_side(record, visitor)).summary()


@router.post("/api/matches/{match_id}/review/{game}/look")
async def look(
    game: int,
    wanted: Look,
    record: UnderReview,
    reviewer: TheReviewer,
    visitor: Visitor,
    charge: Job,
    _: Language,
) -> Json:
    charge(Effort.DEEP if wanted.how == "deeper" else Effort.ROLLOUT)
    review = await reviewer.game(record, _checked(record, game))
    step = next((step for step in review.steps if step.number == wanted.number), None)
    if step is None or not step.verdict.counted:
        raise HTTPException(404)
    event = record.match.games[game - 1].history[step.number]
    yours = step.side is own_side(record, visitor)

    def deeper(engine: Engine, cancel: threading.Event) -> Json:
        verdict = judge(engine, event.before, event.action, MAX_DEPTH, cancel) or step.verdict
        return verdict_view(_, event.before, verdict, yours=yours)

    def roll_out(engine: Engine, cancel: threading.Event) -> Json:
        verdict, error = rolled_out(engine, event.before, step.verdict, cancel)
        return verdict_view(_, event.before, verdict, yours=yours) | {"method": method(_, error)}

    return await reviewer.look(deeper if wanted.how == "deeper" else roll_out)
