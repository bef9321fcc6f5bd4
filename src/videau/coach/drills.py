"""A mistake as an exercise, and when it should come back."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from videau.coach.decisions import KEPT_PLAYS, CubeVerdict, Grade, Verdict
from videau.engine.limits import MAX_AWAY
from videau.formats import Situation
from videau.rules import Action, Double, Game, MakePlay, Phase, Roll, Side, Take
from videau.rules.position import has_several_plays

WORTH_A_DRILL = Grade.BLUNDER
NEW_A_DAY = 20


def exercise(game: Game) -> Situation:
    """The decision at hand, with White to make it. What cannot change the answer is left out."""
    situation = Situation.of(game)
    dice = situation.dice and Roll(situation.dice.high, situation.dice.low)
    stakes = situation.stakes if game.rules.length else situation.stakes.with_score((0, 0))
    turn = Side.BLACK if situation.doubled else Side.WHITE
    return replace(situation, dice=dice, stakes=stakes, turn=turn)


def has_a_choice(game: Game) -> bool:
    """Whether there is a question to ask here, and one that the engine can answer."""
    if game.is_over or max(game.stakes.away or [0]) > MAX_AWAY:
        return False
    if game.dice is None:
        return game.phase is Phase.DOUBLED or (game.may_double and not game.stakes.cube_is_dead)
    return has_several_plays(game.position, game.dice)


def any_answer(game: Game) -> Action:
    """A legal choice, to have the others ranked."""
    if game.dice is None:
        return Take() if game.phase is Phase.DOUBLED else Double()
    return MakePlay([(move.start, move.end) for move in game.position.plays(game.dice)[0].moves])


def as_solved(verdict: Verdict) -> Verdict:
    """The same verdict, had the best choice been made."""
    if isinstance(verdict, CubeVerdict):
        equities = verdict.equities
        return replace(verdict, action=max(equities, key=equities.__getitem__))
    return replace(verdict, options=verdict.options[:KEPT_PLAYS], chosen=0)


def is_solved(loss: float) -> bool:
    """A doubtful answer passes, but comes back sooner than a good one."""
    return Grade.of(loss) < Grade.ERROR


def reschedule(
    card: dict[str, Any] | None, loss: float, now: datetime, *, clued: bool = False
) -> tuple[dict[str, Any], datetime]:
    """The FSRS card after an answer that loses `loss`, and when it is next due.

    A damaged card starts afresh.
    """
    from fsrs import Card, Rating, Scheduler

    passed = Rating.Hard if clued or Grade.of(loss) else Rating.Good
    rating = passed if is_solved(loss) else Rating.Again
    # One short step: a position just solved is remembered by sight for the rest of the day.
    again = (timedelta(minutes=10),)
    scheduler = Scheduler(learning_steps=again, relearning_steps=again, enable_fuzzing=False)
    known, _log = scheduler.review_card(Card(card_id=1, due=now), rating, now)
    if card:
        with suppress(ValueError, TypeError, KeyError, ArithmeticError, AssertionError):
            known, _log = scheduler.review_card(Card.from_dict(card), rating, now)  # type: ignore[arg-type]
    return dict(known.to_dict()), known.due
