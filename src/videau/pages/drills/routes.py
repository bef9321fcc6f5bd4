"""The player's own mistakes, asked again until they are learnt."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Annotated

from babel.dates import format_date, format_timedelta
from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import Response

from videau.app import work
from videau.app.allowance import Effort
from videau.app.names import rules_name
from videau.app.narrator import Narrator
from videau.app.table import Refusal, TableError, Tables
from videau.coach.decisions import Grade, Verdict, explain, judge
from videau.coach.drills import NEW_A_DAY, is_solved, reschedule
from videau.coach.report import choice_made
from videau.coach.themes import THEME_NAMES, Theme
from videau.locale import Translator
from videau.pages.match.tutor import NO_DOUBLE
from videau.pages.review.reviewer import Reviewer, TheReviewer
from videau.pages.shared import scenes
from videau.pages.shared.context import AllTables, Language, Render, Visitor
from videau.pages.shared.moves import ActionRequest, Attempt, why_refused
from videau.pages.shared.quotas import costs
from videau.pages.shared.scenes import Json, players
from videau.pages.shared.verdicts import verdict_view
from videau.records import Seat
from videau.rules import Action, Game, Phase, Side
from videau.store.reviews import Agenda, Drill

router = APIRouter()


class Answer(ActionRequest):
    clued: bool = False


def day(_: Translator, moment: datetime) -> str:
    return format_date(moment.astimezone().date(), "medium", locale=_.language)


def in_how_long(_: Translator, moment: datetime) -> str:
    wait = moment - datetime.now(UTC)
    return format_timedelta(wait, "minute", threshold=0.95, add_direction=True, locale=_.language)


def held_back(_: Translator, agenda: Agenda) -> str:
    if not agenda.held:
        return ""
    return _.ngettext(
        "{count} more is kept for later: you get {limit} new drills a day at most.",
        "{count} more are kept for later: you get {limit} new drills a day at most.",
        agenda.held,
        limit=NEW_A_DAY,
    )


@router.get("/drills", dependencies=costs(Effort.GLANCE))
async def drills_page(
    render: Render,
    reviewer: TheReviewer,
    visitor: Visitor,
    _: Language,
    theme: Theme | None = None,
    key: Annotated[str | None, Query(pattern="^[0-9a-f]{32}$")] = None,
) -> Response:
    """Shows the first drill that waits, unless `key` names another."""
    pending, now = await reviewer.catch_up(visitor), datetime.now(UTC)
    agenda, drill = await work.blocking(reviewer.stored.upcoming, visitor, now, theme)
    if key is not None:
        drill = await work.blocking(reviewer.stored.drill, visitor, key) or drill
    # A damaged row that was just met has sent its match back for review.
    pending = pending or await reviewer.catch_up(visitor, patience=0)
    if drill is None:
        return render(
            "drills/no_drills.html",
            later=agenda.later and in_how_long(_, agenda.later),
            held=held_back(_, agenda),
            pending=pending,
            narrowed=bool(theme),
        )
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
        "drills/drill.html",
        match_id="",
        length=game.rules.length,
        view=view,
        verbs=verbs,
        waiting=agenda.waiting,
        following=f"/drills?theme={theme}" if theme else "/drills",
        kind=theme and _(THEME_NAMES[theme]),
        played=drill.played and day(_, drill.played),
    )


async def _drill(reviewer: Reviewer, visitor: str, key: str) -> Drill:
    drill = await work.blocking(reviewer.stored.drill, visitor, key)
    if drill is None:
        raise HTTPException(404)
    return drill


async def _judged(tables: Tables, game: Game, action: Action) -> Verdict:
    game.apply(action)
    verdict = await work.blocking(judge, await tables.advisor.engine(), game, action)
    if verdict is None:
        raise TableError(Refusal.NO_HINT)
    return verdict


@router.post("/api/drills/{key}/clue", dependencies=costs(Effort.GLANCE))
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


@router.post("/api/drills/{key}/answer", dependencies=costs(Effort.GLANCE))
async def answer(
    key: str, given: Answer, tables: AllTables, reviewer: TheReviewer, visitor: Visitor, _: Language
) -> Json:
    """An answer to a drill that is not due, such as a second try, leaves its schedule alone."""
    drill, now = await _drill(reviewer, visitor, key), datetime.now(UTC)
    game = drill.situation.game()
    action = NO_DOUBLE if given.verb == "roll" else given.choice(game, Side.WHITE)
    verdict, due = await _judged(tables, game, action), drill.due
    if due is None or due <= now:
        card, due = await work.blocking(
            reschedule, drill.card, verdict.loss, now, clued=given.clued
        )
        await work.blocking(reviewer.stored.schedule, visitor, key, card, due, now)
    then = choice_made(_, game, await _judged(tables, game, drill.action))
    if drill.stopped:
        origin = _("The tutor stopped this choice: {choice}.", choice=then)
    else:
        origin = _("In the game: {choice}.", choice=then)
    if not is_solved(verdict.loss):
        title = _("Not this time.")
    else:
        title = _("Close enough.") if Grade.of(verdict.loss) else _("Well played.")
    back = _("This drill comes back {when}.", when=in_how_long(_, due))
    return {
        "title": title,
        "verdict": verdict_view(_, game, verdict, yours=True),
        "note": f"{origin} {back}",
    }
