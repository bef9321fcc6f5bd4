from typing import Annotated

from fastapi import APIRouter, Query, Response

from videau.app.errors import NotFoundError
from videau.coach import openings
from videau.coach.openings import opening_book
from videau.coach.scores import LONGEST
from videau.pages.reference import grids, rolls
from videau.pages.shared.context import Language, Render
from videau.rules import Roll

router = APIRouter(prefix="/reference")

Away = Annotated[int, Query(ge=min(grids.SIZES), le=LONGEST)]


@router.get("")
async def contents(render: Render) -> Response:
    return render("reference/contents.html")


@router.get("/openings")
async def opening_plays(render: Render, _: Language, score: str = "money") -> Response:
    book = opening_book()
    if score not in book.openings:
        raise NotFoundError
    return render(
        "reference/openings.html",
        score=score,
        scores=rolls.SCORE_NAMES,
        rolls=[
            rolls.roll_view(_, openings.opening(roll, score), ranking)
            for roll, ranking in book.openings[score].items()
        ],
        replies=rolls.reply_links(book),
        method=rolls.method_text(_, book, score),
    )


@router.get("/replies")
async def replies(render: Render, _: Language, roll: str = "", play: str = "") -> Response:
    book = opening_book()
    if not roll:
        return render("reference/usual.html", replies=rolls.reply_links(book))
    first = Roll.of(roll)
    if play not in book.replies.get(first, ()):
        raise NotFoundError
    return render(
        "reference/replies.html",
        roll=first,
        play=play,
        scene=rolls.after_opening(first, play),
        rolls=[
            rolls.roll_view(_, openings.reply(first, play, second), ranking)
            for second, ranking in book.replies[first][play].items()
        ],
        method=rolls.method_text(_, book, "replies"),
    )


@router.get("/equities")
async def match_equities(render: Render, _: Language, away: Away = grids.SIZES[0]) -> Response:
    return render(
        "reference/equities.html",
        away=away,
        sizes=grids.SIZES,
        grid=grids.match_equities(_, away),
        after=grids.post_crawford(_, away),
    )


@router.get("/take-points")
async def take_points(
    render: Render, _: Language, cube: int = 2, away: Away = grids.SIZES[0]
) -> Response:
    if cube not in grids.DOUBLES:
        raise NotFoundError
    dead, live = grids.take_points(_, away, cube)
    values = {"cube": cube, "cubes": grids.DOUBLES, "away": away, "sizes": grids.SIZES}
    return render("reference/take_points.html", dead=dead, live=live, **values)


@router.get("/gammons")
async def gammon_values(
    render: Render, _: Language, cube: int = 1, away: Away = grids.SIZES[0]
) -> Response:
    if cube not in grids.CUBES:
        raise NotFoundError
    values = {"cube": cube, "cubes": grids.CUBES, "away": away, "sizes": grids.SIZES}
    return render("reference/gammons.html", grid=grids.gammon_values(_, away, cube), **values)
