"""The player's own mistakes, asked again until they are learnt."""

from __future__ import annotations

import asyncio
from datetime import UTC, datetime

from babel.dates import format_date, format_timedelta
from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from videau.coach.decisions import Verdict, explain, judge
from videau.coach.drills import is_solved, reschedule
from videau.coach.report import choice_made
from videau.coach.themes import THEME_NAMES, Theme
from videau.locale import Translator
from videau.rules import Action, Game, Phase, Side
from videau.store import Seat
from videau.store.reviews import Drill
from videau.table import Refusal, TableError, Tables
from videau.web import scenes
from videau.web.coach.reviewer import Reviewer, TheReviewer
from videau.web.coach.tutor import NO_DOUBLE
from videau.web.coach.verdicts import verdict_view
from videau.web.context import AllTables, Language, Render, ThisCaller, Visitor
from videau.web.names import rules_name
from videau.web.narrator import Narrator
from videau.web.play import ActionRequest, Attempt, why_refused
from videau.web.quotas import Cost, costs
from videau.web.scenes import Json
from videau.web.views import players

router = APIRouter()


class Answer(ActionRequest):
    clued: bool = False


def day(_: Translator, moment: datetime) -> str:
    return format_date(moment.astimezone().date(), "medium", locale=_.language)


def in_how_long(_: Translator, moment: datetime) -> str:
    wait = moment - datetime.now(UTC)
    return format_timedelta(wait, "minute", threshold=0.95, add_direction=True, locale=_.language)


@router.get("/drills", dependencies=costs(Cost.GLANCE))
async def drills_page(
    render: Render,
    reviewer: TheReviewer,
    caller: ThisCaller,
    _: Language,
    theme: Theme | None = None,
) -> Response:
    pending, stored, visitor = await reviewer.catch_up(caller), reviewer.stored, caller.visitor
    agenda = await asyncio.to_thread(stored.agenda, visitor, datetime.now(UTC), theme)
    drill = await asyncio.to_thread(stored.drill, visitor, agenda.first) if agenda.first else None
    if drill is None:
        later = agenda.later and in_how_long(_, agenda.later)
        return render("coach/no_drills.html", later=later, pending=pending, narrowed=bool(theme))
    game = drill.situation.game()
    narrator = Narrator(_, (Seat(_("You")), Seat(_("Opponent"))), Side.WHITE)
    turn = game.dice and scenes.turn(game.position, game.dice)
    if game.dice:
        verbs = ["play"]
        question = _("How do you play {high}-{low}?", high=game.dice.high, low=game.dice.low)
    elif game.phase is Phase.DOUBLED:
        verbs = ["pass", "take", *["beaver"] * game.rules.beavers]
        question = _("You are doubled to {cube}. Take or pass?", cube=2 * game.cube)
    else:
        verbs, question = ["roll", "double"], _("You are on roll. Do you double?")
    about = [rules_name(_, game.rules), *[_("Crawford game, no cube")] * game.crawford]
    view = {
        "key": drill.key,
        "scene": scenes.scene(game, Side.WHITE),
        "players": players(narrator, game, game.score),
        "steps": turn["steps"] if turn else None,
        "question": question,
        "about": "\u00a0· ".join(about),
        "position": narrator.position(game),
    }
    return render(
        "coach/drill.html",
        match_id="",
        length=game.rules.length,
        view=view,
        verbs=verbs,
        waiting=agenda.waiting,
        kind=theme and _(THEME_NAMES[theme]),
        played=day(_, drill.played),
    )


async def _drill(reviewer: Reviewer, visitor: str, key: str) -> Drill:
    drill = await asyncio.to_thread(reviewer.stored.drill, visitor, key)
    if drill is None:
        raise HTTPException(404)
    return drill


async def _judged(tables: Tables, game: Game, action: Action) -> Verdict:
    game.apply(action)
    verdict = await asyncio.to_thread(judge, await tables.advisor.engine(), game, action)
    if verdict is None:
        raise TableError(Refusal.NO_HINT)
    return verdict


@router.post("/api/drills/{key}/clue", dependencies=costs(Cost.GLANCE))
async def clue(
    key: str, tables: AllTables, reviewer: TheReviewer, visitor: Visitor, _: Language
) -> Json:
    drill = await _drill(reviewer, visitor, key)
    game = drill.situation.game()
    said = explain(_, game, await _judged(tables, game, drill.action), yours=True)
    return {"clue": said.clue if said else _("Try the other ways to play this roll.")}


@router.post("/api/drills/{key}/why")
async def why(
    key: str, attempt: Attempt, reviewer: TheReviewer, visitor: Visitor, _: Language
) -> Json:
    return why_refused(_, (await _drill(reviewer, visitor, key)).situation.game(), attempt)


@router.post("/api/drills/{key}/answer", dependencies=costs(Cost.GLANCE))
async def answer(
    key: str, given: Answer, tables: AllTables, reviewer: TheReviewer, visitor: Visitor, _: Language
) -> Json:
    """An answer to a drill that is not due, such as one sent twice, leaves its schedule alone."""
    drill, now = await _drill(reviewer, visitor, key), datetime.now(UTC)
    game = drill.situation.game()
    action = NO_DOUBLE if given.verb == "roll" else given.choice(game, Side.WHITE)
    verdict, due = await _judged(tables, game, action), drill.due
    if due is None or due <= now:
        card, due = await asyncio.to_thread(
            reschedule, drill.card, verdict.loss, now, clued=given.clued
        )
        await asyncio.to_thread(reviewer.stored.schedule, visitor, key, card, due, now)
    then = choice_made(_, game, await _judged(tables, game, drill.action))
    return {
        "title": _("Well played.") if is_solved(verdict.loss) else _("Not this time."),
        "verdict": verdict_view(_, game, verdict, yours=True),
        "note": _(
            "In the game: {choice}. This drill comes back {when}.",
            choice=then,
            when=in_how_long(_, due),
        ),
    }
