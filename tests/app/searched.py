"""Reviewed matches to search, and each of their decisions as the rules see it."""

import random
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from app.table.stand_ins import stored_match

from videau.app.reviews import keep, mark_reviewed
from videau.app.spots import NoteSpot, position_key
from videau.coach.review import review_game
from videau.engine import Engine
from videau.formats import Situation
from videau.records import LOCAL, DiceSource, Seat
from videau.rules import (
    Double,
    Game,
    MakePlay,
    Match,
    Pass,
    Phase,
    Roll,
    RollDice,
    Rules,
    Side,
    Take,
)
from videau.store import notes

ANN_AND_BOB = Seat("Ann", LOCAL), Seat("Bób")


class Met(NamedTuple):
    place: tuple[str, int, int]
    side: Side
    before: Game
    loss: float


def _act(game, chance):
    """With no engine, so that another net plays the same games."""
    if game.phase is Phase.DOUBLED:
        return chance.choice([Take(), Take(), Pass()])
    if game.dice is None:
        doubles = game.may_double and game.cube == 1 and chance.random() < 0.05
        return Double() if doubles else RollDice(Roll.random(chance))
    plays = game.position.plays(game.dice)
    safest = min(plays, key=lambda play: play.result.mover[1:].count(1), default=None)
    return MakePlay([(move.start, move.end) for move in safest.moves] if safest else [])


@cache
def played(rules, seed):
    match, chance = Match.new(rules), random.Random(seed)
    while not (match.is_over if rules.length else match.game.is_over):
        match = match.apply(_act(match.next_game, chance))
    engine = Engine(threads=1)
    return match, [review_game(engine, game, depth=0) for game in match.games]


def reviewed(store, rules=None, seed=1, seats=ANN_AND_BOB, **fields):
    """Stores a match with its reviews. Returns it, and its counted decisions."""
    match, reviews = played(rules or Rules.match(5), seed)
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
    note = replace(NoteSpot(Situation.of(game)).note(), text=text, tags=tags)
    with store.editing() as connection:
        notes.write(connection, visitor, note)
    return note


def key_of(game):
    return position_key(Situation.of(game))
