"""A match as one visitor sees it. The shape is `View` in `static/match/types.js`.

Nothing here reads more of a seed than its hash, so no view can give away dice to come.
"""

from __future__ import annotations

from videau.app.names import WIN_NAMES, points, rematch_label, stakes_name
from videau.app.narrator import MoveList, Narrator, opening_roll
from videau.app.table import against_computer, held_sides, may_review, may_roll, own_side
from videau.app.table.dice import commitment, next_game_number
from videau.app.table.judge import declined_offer
from videau.locale import N_, Translator
from videau.pages.match.real_dice import can_end, correction
from videau.pages.shared import scenes
from videau.pages.shared.errors import refusal_view
from videau.pages.shared.scenes import Json, colour
from videau.records import DiceSource, StoredMatch
from videau.rules import (
    OFF,
    Action,
    Double,
    Game,
    Phase,
    RollDice,
    RuleError,
    Side,
    TakeBack,
    VideauError,
    Win,
)
from videau.rules.actions import action_name

_DEAD_CUBE = N_(
    "The cube is dead: winning this game already wins you the match, "
    "so a double could only help your opponent."
)


def match_view(
    _: Translator, record: StoredMatch, visitor: str, moves: MoveList | None = None
) -> Json:
    """Whoever asks for one view after another saves work by keeping `moves`."""
    match, game = record.match, record.match.game
    you = own_side(record, visitor)
    narrator = Narrator(_, record.seats, you)
    held = held_sides(record, visitor)
    acting = game.actor in held and not record.abandoned
    moving = acting and game.phase is Phase.MOVE
    turn = scenes.turn(game.position, game.dice) if moving and game.dice else None
    real = record.dice is DiceSource.REAL
    if turn and real and game.dice and turn["forced"] and can_end(game, game.dice):
        turn["forced"] = None  # Played by itself, it would leave no time to correct the roll.
    can = _decisions(record, game, turn is not None) if acting else set()
    if may_roll(record, visitor):
        can.add("roll")
    if match.is_over and held and not record.abandoned:
        can.add("rematch")
    if ready := _readiness(record, you):
        can.add("ready")
    if wrong_roll := correction(_, record, visitor, narrator):
        can.add("correct")
    result = _result(_, narrator, record)
    prompt = _("{title}.", title=result["title"]) if result else narrator.prompt(game, can)
    if record.by_link:
        prompt = _link_prompt(_, record, narrator, prompt)
    return {
        "version": record.version,
        "revision": record.revision,
        "you": scenes.colour_if_any(you),
        "ready": ready,
        "scene": _scene(game, you, "roll" in can),
        "players": scenes.players(narrator, game, match.score),
        "actor": None if game.phase is Phase.OPENING else scenes.colour_if_any(game.actor),
        "opening": game.is_over or game.phase is Phase.OPENING,
        "realDice": real,
        "correction": wrong_roll,
        "rematch": record.rematch,
        "last": _last(game),
        "said": narrator.said(game),
        "prompt": prompt,
        "stakes": stakes_name(_, record, game),
        "can": sorted(can),
        "noDouble": _no_double(_, game) if acting else None,
        "questions": _questions(_, game, can),
        "resignations": _resignations(_, record) if "resign" in can else [],
        "turn": turn,
        "log": list(map(scenes.log_line, (moves or MoveList()).of(game, narrator))),
        "result": result and result | {"reviewed": may_review(record, visitor)},
        "game": max(1, len(match.games)),
    }


def _awaited(record: StoredMatch) -> list[Side]:
    """By link, the sides that have yet to add to the dice of the game that comes next."""
    game = record.match.game
    if game.phase not in (Phase.OPENING, Phase.OVER) or record.match.is_over or record.abandoned:
        return []
    number = next_game_number(record.match)
    return [side for side in Side if record.by_link and (number, side) not in record.parts]


def _readiness(record: StoredMatch, you: Side | None) -> Json | None:
    """The commitment to add to. A first game starts by itself, unless that would start a clock."""
    if you not in _awaited(record):
        return None
    number = next_game_number(record.match)
    at_once = number == 1 and record.clock is None
    return {"game": number, "hash": commitment(record.seeds[number]), "atOnce": at_once}


def _link_prompt(_: Translator, record: StoredMatch, narrator: Narrator, usual: str) -> str:
    you, awaited = narrator.you, _awaited(record)
    if record.abandoned and not record.match.is_over:
        if you is None:
            return _("A player has left this match for good.")
        return _("Your opponent has left this match for good.")
    if you is None:
        return _("Waiting for the players.") if awaited and not record.version else usual
    opponent = narrator.names[you.other]
    if record.rematch and not record.abandoned:
        return " ".join([usual, _("A rematch is waiting.")])
    if awaited == [you.other]:
        return _("Waiting for {name} to be ready…", name=opponent)
    if awaited == [you]:
        return _("{name} is ready to play.", name=opponent)
    if awaited and not record.version:
        return _("The game starts when both players are ready.")
    coming = record.match.next_game
    if record.clock and not awaited and coming and coming.last_event is None:
        return _("The game starts when both players are connected.")
    return usual


def _decisions(record: StoredMatch, game: Game, has_play: bool) -> set[str]:
    """What the side that must act may do, rolling aside."""
    if game.phase is Phase.OPENING or (game.phase is Phase.MOVE and not has_play):
        return set()
    if game.phase is Phase.RESIGNING:
        return {"accept", "decline"}
    can = {"resign"} if not declined_offer(game) or _resignable(record) else set()
    if has_play:
        can |= {"play", "hint"}
    elif game.phase is Phase.DOUBLED:
        can |= {"take", "pass", "hint", *["beaver"] * game.rules.beavers}
    elif game.may_double and not game.stakes.cube_is_dead:
        can |= {"double", "hint"}
    if against_computer(record) and not _refusal(game, TakeBack(game.actor or game.turn)):
        can.add("take_back")
    return can - {"hint"} if record.by_link else can


def _refusal(game: Game, action: Action) -> RuleError | None:
    try:
        game.apply(action)
    except RuleError as error:
        return error
    return None


def _no_double(_: Translator, game: Game) -> Json | None:
    """Why a player who is about to roll is offered no double."""
    if game.phase is not Phase.ROLL:
        return None
    if error := _refusal(game, Double()):
        return refusal_view(_, error)
    return refusal_view(_, VideauError(_DEAD_CUBE)) if game.stakes.cube_is_dead else None


def _scene(game: Game, you: Side | None, may_throw: bool) -> Json:
    scene = scenes.scene(game, you or Side.WHITE)
    if may_throw and not scene["dice"] and not game.is_over:
        sides = list(Side) if game.phase is Phase.OPENING else [game.turn] * 2
        scene["dice"] = [{"value": 0, "side": colour(side)} for side in sides]
    if (latest := scenes.latest_play(game)) and latest[0] is not you:
        scene["marks"] = scenes.drawn_play(*latest)
    if (event := game.last_event) and event.play is not None and event.side is not you:
        scene["dice"] += [
            die | {"used": True, "side": colour(event.side)} for die in scenes.dice(event.before)
        ]
    return scene


def _last(game: Game) -> Json | None:
    event = game.last_event
    if event is None:
        return None
    kind = action_name(event.action)
    if opening_roll(event):
        kind = "opening"
    elif isinstance(event.action, RollDice) and game.is_blocked:
        kind = "blocked"
    moves = scenes.moves_of(event.play.moves if event.play else ())
    return {"kind": kind, "side": colour(event.side), "moves": moves}


def _result(_: Translator, narrator: Narrator, record: StoredMatch) -> Json | None:
    match = record.match
    if match.game.result is None:
        return None
    title, text = narrator.outcome(match.game, match.game.result)
    if match.winner is not None:
        title, text = narrator.match_won(match.winner), f"{_('{title}.', title=title)} {text}"
    elif match.next_game and match.next_game.crawford:
        text += " " + _("Next comes the Crawford game, which is played without the cube.")
    goes_on = match.rules.length and not match.is_over
    next_label = _("Next game") if goes_on else rematch_label(_, record)
    return {"title": title, "text": text, "next": next_label}


def _questions(_: Translator, game: Game, can: set[str]) -> Json:
    if not can & {"double", "take"}:
        return {}
    low, high, twice = (points(_, game.cube * factor) for factor in (1, 2, 4))
    questions = {
        "double": (
            _("Double the stake?"),
            _(
                "Your opponent may take, own the cube and play on for {high}, "
                "or pass and lose {low} at once.",
                high=high,
                low=low,
            ),
            _("Double"),
        ),
        "take": (
            _("Take the double?"),
            _("The game goes on for {high}, and only you may double next.", high=high),
            _("Take"),
        ),
        "pass": (
            _("Pass the double?"),
            _("The game ends, and you lose {low}.", low=low),
            _("Pass"),
        ),
        "beaver": (
            _("Beaver?"),
            _("The game goes on for {high}, and only you may double next.", high=twice),
            _("Beaver"),
        ),
    }
    keys = ("title", "text", "yes")
    return {verb: dict(zip(keys, questions[verb], strict=True)) for verb in can & questions.keys()}


def _resignable(record: StoredMatch) -> list[Win]:
    """The values worth offering: once a checker is off, no gammon can be lost."""
    game = record.match.game
    saved = game.position_for(game.actor or game.turn).mover[OFF]
    gammons = game.rules.gammons and not saved and game.stakes.gammons_count
    least = declined_offer(game) if record.by_link else 0
    return [win for win in (Win if gammons else [Win.SINGLE]) if win > least]


def _resignations(_: Translator, record: StoredMatch) -> list[Json]:
    wins = _resignable(record)

    def label(win: Win) -> str:
        lost = points(_, win * record.match.game.cube)
        alone = _("Resign and lose {points}", points=lost)
        return alone if len(wins) == 1 else f"{_(WIN_NAMES[win])} ({lost})"

    return [{"value": int(win), "label": label(win)} for win in wins]
