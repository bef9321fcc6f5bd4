from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response
from typing_extensions import TypedDict

from videau.app import work
from videau.app.allowance import Effort
from videau.app.names import player_name, stakes_name
from videau.app.reviews import check_may_review, game_to_review, reviewable
from videau.app.table import own_side
from videau.coach import stored
from videau.coach.decisions import THRESHOLDS
from videau.coach.report import figures
from videau.coach.review import Totals
from videau.formats import Situation
from videau.formats.record import is_one_position
from videau.pages.review.view import ReviewPage, SummaryView, way_on
from videau.pages.shared.analysis_link import link
from videau.pages.shared.context import Language, Render, TheApp, ThisAllowance, ThisTable, Visitor
from videau.pages.shared.quotas import costs, unless_abandoned
from videau.pages.shared.reasons import reasons_view
from videau.rules import Side

router = APIRouter()


class BacklogView(TypedDict):
    done: int
    total: int
    text: str


@router.get("/matches/{match_id}/review", dependencies=costs(Effort.REVIEW))
async def review_page(
    request: Request,
    render: Render,
    table: ThisTable,
    app: TheApp,
    visitor: Visitor,
    _: Language,
    game: int | None = None,
    action: int | None = None,
) -> Response:
    """It opens on the decision that is that `action` of the game, or else on the next."""
    check_may_review(record := table.record, visitor)
    number = game_to_review(record, game)
    if is_one_position(record.match):
        return RedirectResponse(link(Situation.of(record.match.game)), 303)
    review, looks = await unless_abandoned(request, app.reviews.corrected(visitor, record, number))
    view = ReviewPage(_, record, number, review, own_side(record, visitor))
    steps, worst = await work.blocking(view.steps, looks), view.worst()
    for place in worst:  # The page asks for the reasons of the others as it shows them.
        step = review.steps[place]
        before, yours = view.history[step.number].before, step.side is view.you
        said = await app.replies.explain(visitor, _, before, step.verdict, yours=yours)
        if said:
            steps[place]["text"] = said.text
            steps[place]["reasons"] = reasons_view(_, before, step.verdict, said, yours=yours)
    return render(
        "review/review.html",
        match_id=record.id,
        game=number,
        games=reviewable(record),
        way=way_on(_, record, visitor),
        stakes=stakes_name(_, record, view.game),
        score=view.game.score if view.game.rules.length else None,
        names=view.narrator.names,
        summary=view.summary(),
        steps=steps,
        first=None if action is None else view.place_of(action),
        looked=len(looks),
        provisional=review.provisional,
        net=stored.net(),
        imported=record.imported,
        worst=worst,
        drilled=view.has_drills(),
        marks=[_.number(loss, 2) for loss in THRESHOLDS],
        helped=record.helped_in(number),
        graph=view.graph(),
        seated=view.you is not None,
        figures=figures(_, [Totals.of([review], side) for side in Side]),
    )


@router.get("/matches/{match_id}/review/totals", dependencies=costs(Effort.DEEP))
async def match_totals(
    request: Request, render: Render, table: ThisTable, app: TheApp, visitor: Visitor, _: Language
) -> Response:
    """A part of the review page, asked for once that shows: it needs every game reviewed."""
    totals = await unless_abandoned(request, app.reviews.totals(visitor, table.record))
    names = [player_name(_, table.record.seats, side) for side in Side]
    return render("review/figures.html", names=names, figures=figures(_, totals))


@router.post("/api/reviews/pending")
async def reviews_left(
    app: TheApp, visitor: Visitor, allowance: ThisAllowance, _: Language
) -> BacklogView:
    pending = await app.reviews.backlog.catch_up(visitor, allowance)
    text = _("Matches reviewed: {done} of {total}.", done=pending.done, total=pending.total)
    return {"done": pending.done, "total": pending.total, "text": text}


@router.post("/api/matches/{match_id}/review/{game}", dependencies=costs(Effort.REVIEW))
async def summary(
    request: Request, game: int, table: ThisTable, app: TheApp, visitor: Visitor, _: Language
) -> SummaryView:
    record = table.record
    review = await unless_abandoned(request, app.reviews.game(visitor, record, game))
    return ReviewPage(_, record, game, review, own_side(record, visitor)).summary()
