"""Reviewed matches to search, and each of their decisions as the rules see it."""

import random
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from app.table.stand_ins import stored_match

from videau.app.reviews import keep, mark_reviewed
from videau.app.spots import Spot
from videau.coach.review import review_game
from videau.engine import Computer, Engine
from videau.formats import Situation
from videau.records import LOCAL, DiceSource, Seat
from videau.rules import Game, Match, Phase, Roll, RollDice, Rules, Side
from videau.store import notes

ANN_AND_BOB = Seat("Ann", LOCAL), Seat("Bób")


class Met(NamedTuple):
    place: tuple[str, int, int]
    side: Side
    before: Game
    loss: float


@cache
def _played(rules, seed):
    match, dice, player = Match.new(rules), random.Random(seed), Computer(1, seed=seed)
    while not (match.is_over if rules.length else match.game.is_over):
        action = None if match.next_game.phase is Phase.OPENING else player.act(match.game)
        match = match.apply(action or RollDice(Roll.random(dice)))
    engine = Engine(threads=1)
    return match, [review_game(engine, game, depth=0) for game in match.games]


def reviewed(store, rules=None, seed=1, seats=ANN_AND_BOB, **fields):
    """Stores a beginners' match with its reviews. Returns it, and its counted decisions."""
    match, reviews = _played(rules or Rules.match(5), seed)
    fields |= {"rules": match.rules, "seats": seats, "dice": DiceSource.IMPORTED}
    record, met = stored_match(store, *match.actions, **fields), []
    for number, (game, review) in enumerate(zip(match.games, reviews, strict=True), 1):
        keep(store, record, number, review)
        met += [
            Met((record.id, number, at), side, game.history[at].before, verdict.loss)
            for at, side, verdict, _cost in review.steps
            if verdict.counted
        ]
    mark_reviewed(store, record)
    return record, met


def save(store, game, text="", *tags, visitor=LOCAL):
    note = replace(Spot(Situation.of(game)).note(), text=text, tags=tags)
    with notes.editing(store) as connection:
        notes.write(connection, visitor, note)
    return note
