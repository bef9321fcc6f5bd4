"""A match as one visitor sees it.

Nothing here reads more of a seed than its hash, so no view can give away dice to come.
"""

from typing import NotRequired

from typing_extensions import TypedDict

from videau.app.names import WIN_NAMES, points, rematch_label, stakes_name
from videau.app.narrator import MoveList, Narrator, opening_roll
from videau.app.table import Choices, Table, may_review
from videau.app.table.choices import EnteredRoll, Verb
from videau.app.table.dice import commitment, next_game_number
from videau.locale import N_, Translator
from videau.pages.shared import scenes
from videau.pages.shared.errors import RefusalView, refusal_view
from videau.pages.shared.scenes import Colour, Scene, colour, colour_if_any
from videau.records import DiceSource, StoredMatch
from videau.rules import Game, Phase, RollDice, Side, Win
from videau.rules.actions import action_name
from videau.rules.display import called


class Readiness(TypedDict):
    """The commitment to add to. A first game starts `atOnce`, unless that would start a clock."""

    game: int
    hash: str
    atOnce: bool


class Correction(TypedDict):
    dice: tuple[int, int]
    opening: bool
    text: str


class LastAction(TypedDict):
    kind: str
    side: Colour
    moves: list[scenes.MoveView]


class Confirmation(TypedDict):
    """Asked before an action that is hard to undo."""

    title: str
    text: str
    yes: str


class ResignationView(TypedDict):
    value: int
    label: str


class ResultView(TypedDict):
    title: str
    text: str
    next: str
    reviewed: bool


class MatchView(TypedDict):
    """`you` is None for a spectator and at one screen; `opening`, whether a game opens next."""

    version: int
    revision: int
    game: int
    you: Colour | None
    actor: Colour | None
    opening: bool
    realDice: bool
    rematch: str | None
    scene: Scene
    turn: scenes.TurnView | None
    players: scenes.PlayersView
    log: list[scenes.LogLineView]
    last: LastAction | None
    said: str
    prompt: str
    stakes: str
    can: list[Verb]
    noDouble: RefusalView | None
    ready: Readiness | None
    correction: Correction | None
    questions: dict[str, Confirmation]
    resignations: list[ResignationView]
    result: ResultView | None


class ClockView(TypedDict):
    """In seconds."""

    left: dict[Colour, float]
    running: Colour | None
    delay: float


class LiveView(TypedDict):
    """What changes by link without an action: who has dropped, and the clocks."""

    away: list[Colour]
    clock: NotRequired[ClockView]


class SocketMessage(TypedDict, total=False):
    """`view.log` continues the first `kept` lines already sent."""

    view: MatchView
    kept: int
    live: LiveView | None
    refusal: RefusalView
    trouble: str


def match_view(
    _: Translator, record: StoredMatch, visitor: str, moves: MoveList | None = None
) -> MatchView:
    """Whoever asks for one view after another saves work by keeping `moves`."""
    match, game, choices = record.match, record.match.game, Choices(record, visitor)
    you, can, no_double = choices.you, choices.can, choices.no_double
    narrator = Narrator(_, record.seats, you)
    turn = scenes.turn(game.position, game.dice) if "play" in can and game.dice else None
    if turn and turn["forced"] and choices.must_confirm:
        turn["forced"] = None
    result = _result(_, narrator, record, visitor)
    prompt = _("{title}.", title=result["title"]) if result else narrator.prompt(game, can)
    if record.by_link:
        prompt = _link_prompt(_, record, narrator, choices.awaited, prompt)
    return {
        "version": record.version,
        "revision": record.revision,
        "game": max(1, len(match.games)),
        "you": colour_if_any(you),
        "actor": None if game.phase is Phase.OPENING else colour_if_any(game.actor),
        "opening": game.is_over or game.phase is Phase.OPENING,
        "realDice": record.dice is DiceSource.REAL,
        "rematch": record.rematch,
        "scene": _scene(game, you, "roll" in can),
        "turn": turn,
        "players": scenes.players(narrator, game, match.score),
        "log": list(map(scenes.log_line, (moves or MoveList()).of(game, narrator))),
        "last": _last(game),
        "said": narrator.said(game),
        "prompt": prompt,
        "stakes": stakes_name(_, record, game),
        "can": sorted(can),
        "noDouble": refusal_view(_, no_double) if no_double else None,
        "ready": _readiness(record) if "ready" in can else None,
        "correction": _correction(_, narrator, choices.entered) if choices.entered else None,
        "questions": _questions(_, game, can),
        "resignations": _resignations(_, game, choices.resignations) if "resign" in can else [],
        "result": result,
    }


def live_view(table: Table) -> LiveView | None:
    if not table.record.by_link:
        return None
    view: LiveView = {"away": [colour(side) for side in Side if side not in table.presence.sides]}
    if reading := table.read_clock():
        left = {colour(side): reading.left[side] for side in Side}
        running = colour_if_any(reading.running)
        view["clock"] = {"left": left, "running": running, "delay": reading.delay}
    return view


def _readiness(record: StoredMatch) -> Readiness:
    number = next_game_number(record.match)
    at_once = number == 1 and record.clock is None
    return {"game": number, "hash": commitment(record.seeds[number]), "atOnce": at_once}


def _correction(_: Translator, narrator: Narrator, entered: EnteredRoll) -> Correction:
    dice, before, played_on = entered
    if opening := before.phase is Phase.OPENING:
        text = _("The opening roll was entered as {dice}.", dice=dice)
    elif before.turn is narrator.you:
        text = _("Your roll was entered as {dice}.", dice=called(dice))
    else:
        name = narrator.names[before.turn]
        text = _("{name}: the roll was entered as {dice}.", name=name, dice=called(dice))
    undone = [_("What was played after it will be taken back.")] * played_on
    return {"dice": dice, "opening": opening, "text": " ".join([text, *undone])}


def _link_prompt(
    _: Translator, record: StoredMatch, narrator: Narrator, awaited: list[Side], usual: str
) -> str:
    you = narrator.you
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


def _scene(game: Game, you: Side | None, may_throw: bool) -> Scene:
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


def _last(game: Game) -> LastAction | None:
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


def _result(
    _: Translator, narrator: Narrator, record: StoredMatch, visitor: str
) -> ResultView | None:
    match = record.match
    if match.game.result is None:
        return None
    title, text = narrator.outcome(match.game, match.game.result)
    if match.winner is not None:
        title, text = narrator.match_won(match.winner), f"{_('{title}.', title=title)} {text}"
    elif match.next_game and match.next_game.crawford:
        text += " " + _("Next comes the Crawford game, which is played without the cube.")
    goes_on = match.rules.length and not match.is_over
    return {
        "title": title,
        "text": text,
        "next": _("Next game") if goes_on else rematch_label(_, record),
        "reviewed": may_review(record, visitor),
    }


def _questions(_: Translator, game: Game, can: set[Verb]) -> dict[str, Confirmation]:
    if not can & {"double", "take"}:
        return {}
    low, high, twice = (points(_, game.cube * factor) for factor in (1, 2, 4))
    goes_on = N_("The game goes on for {high}, and only you may double next.")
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
        "take": (_("Take the double?"), _(goes_on, high=high), _("Take")),
        "pass": (
            _("Pass the double?"),
            _("The game ends, and you lose {low}.", low=low),
            _("Pass"),
        ),
        "beaver": (_("Beaver?"), _(goes_on, high=twice), _("Beaver")),
    }
    return {
        verb: {"title": title, "text": text, "yes": yes}
        for verb, (title, text, yes) in questions.items()
        if verb in can
    }


def _resignations(_: Translator, game: Game, wins: list[Win]) -> list[ResignationView]:
    def label(win: Win) -> str:
        lost = points(_, win * game.cube)
        alone = _("Resign and lose {points}", points=lost)
        return alone if len(wins) == 1 else f"{_(WIN_NAMES[win])} ({lost})"

    return [{"value": int(win), "label": label(win)} for win in wins]
