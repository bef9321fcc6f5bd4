"""A draft as its screen shows it, at one spot. Only that spot's game is spelled out."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from videau.app.names import WIN_NAMES, points, rules_name
from videau.app.narrator import Narrator
from videau.app.transcripts.draft import DraftSpot
from videau.app.transcripts.editing import TIE, Cursor, TypingVerb
from videau.app.transcripts.replay import Misfit, ReplayedDraft, ReplayedGame
from videau.coach.wording import notation, translated
from videau.engine import Candidate
from videau.formats.record import is_incomplete
from videau.locale import Translator
from videau.pages.shared import scenes
from videau.pages.shared.scenes import (
    Checkers,
    Colour,
    LegalStep,
    LogLineView,
    MoveView,
    PlayersView,
    Scene,
)
from videau.rules import Beaver, Game, Phase, Roll, Side, Win
from videau.rules.display import called

SpotView = tuple[int, int]


class ListedPlay(TypedDict):
    """`text` is to be sent back, and `label` to be read. `loss` is against the best."""

    text: str
    label: str
    loss: str
    moves: list[MoveView]


class TypedLineView(LogLineView):
    """A `misfit` waits for the typist; a line that is `accepted` breaks a rule, and stands."""

    mark: Literal["", "misfit", "accepted"]


class ListedResignation(TypedDict):
    value: int
    label: str


class TranscriptView(TypedDict):
    """`choosing` says that the dice are in, so that a digit picks a play.

    `made` is the turn's play among the `plays`, and `left` the checkers after it. `behind` is the
    side likelier to resign. A session is `whole` after any game, and never `won`. `tie` is what to
    say to equal dice, where they would open a game.
    """

    revision: int
    at: SpotView
    previous: SpotView
    next: SpotView
    end: SpotView
    next_misfit: SpotView | None
    misfits: str
    misfit: str
    can: list[TypingVerb]
    scene: Scene
    steps: list[list[LegalStep]] | None
    left: Checkers
    players: PlayersView
    headline: str
    said: str
    tie: str
    prompt: str
    position: str
    choosing: bool
    plays: list[ListedPlay]
    made: int | None
    lines: list[TypedLineView]
    ending: TypedLineView
    games: list[str]
    raccoon: bool
    behind: Colour
    resignations: list[ListedResignation]
    won: bool
    whole: bool


def transcript_view(
    _: Translator,
    whole: ReplayedDraft,
    at: DraftSpot,
    ranked: Sequence[Candidate],
    *,
    choosing: bool,
) -> TranscriptView:
    cursor, played, setup = Cursor(whole, at), whole.games[at.game], whole.draft.setup
    game, line, asked = cursor.game, cursor.line, cursor.question
    narrator = Narrator(_, setup.seats(whole.draft.owner), None)
    choosing = bool(line and asked and (choosing or line.is_unplayed))
    made = played.play_at(at.line) if asked else None
    left = played.stood[at.line + (line is not None)].position_for(Side.WHITE)
    misfits = whole.misfits()
    count = len(misfits)
    white, black = game.position_for(Side.WHITE).pip_counts
    return {
        "revision": whole.draft.revision,
        "at": at,
        "previous": _previous(whole, at),
        "next": _next(whole, at),
        "end": whole.end,
        "next_misfit": next((spot for spot in misfits if spot > at), next(iter(misfits), None)),
        "misfits": _.ngettext("{count} turn to check", "{count} turns to check", count),
        "misfit": _(cursor.misfit.value) if cursor.misfit else "",
        "can": cursor.verbs,
        "scene": _scene(cursor, played, at, Side(setup.bottom == "black")),
        "steps": scenes.legal_steps(*asked) if asked and ranked else None,
        "left": {"white": left.mover, "black": left.opponent},
        "players": scenes.players(
            narrator, game, played.match.score if game.is_over else game.score
        ),
        "headline": _headline(_, game, at.game),
        "said": _said(narrator, game),
        "tie": _(TIE) if game.is_over or game.phase is Phase.OPENING else "",
        "prompt": _prompt(_, narrator, cursor, played, choosing=choosing),
        "position": narrator.position(game),
        "choosing": choosing,
        "plays": [_listed(_, each, ranked[0]) for each in ranked],
        "made": next(
            (n for n, each in enumerate(ranked) if made and each.result == made.result), None
        ),
        "lines": [
            _line(_, whole, DraftSpot(at.game, number)) for number in range(len(played.lines))
        ],
        "ending": _ending(_, narrator, whole, at.game),
        "games": [_game_name(_, whole, number) for number in range(len(whole.games))],
        "raccoon": _was_beavered(game),
        "behind": scenes.colour(Side(black > white)),
        "resignations": _resignations(_, game),
        "won": whole.is_won and not misfits,
        "whole": not is_incomplete(whole.games[-1].match),
    }


def _previous(whole: ReplayedDraft, at: DraftSpot) -> DraftSpot:
    if at.line or not at.game:
        return DraftSpot(at.game, max(at.line - 1, 0))
    return DraftSpot(at.game - 1, len(whole.games[at.game - 1].lines))


def _next(whole: ReplayedDraft, at: DraftSpot) -> DraftSpot:
    following = DraftSpot(at.game, at.line + 1) if whole.line_at(at) else DraftSpot(at.game + 1, 0)
    return min(following, whole.end)


def _scene(cursor: Cursor, played: ReplayedGame, at: DraftSpot, bottom: Side) -> Scene:
    game, line = cursor.game, cursor.line
    side = cursor.roller if game.phase is not Phase.DOUBLED or cursor.question else game.actor
    scene = scenes.scene(game, bottom) | {"dice": [], "turn": scenes.colour(side or bottom)}
    if line and line.dice:
        dice = sorted(line.dice, reverse=True)
        scene["dice"] = [{"value": die, "side": scenes.colour(line.side)} for die in dice]
    elif at.line and (play := played.play_at(at.line - 1)):
        scene["marks"] = scenes.drawn_play(played.lines[at.line - 1].side, play)
    return scene


def _headline(_: Translator, game: Game, number: int) -> str:
    parts = [_("Game {number}", number=number + 1), rules_name(_, game.rules)]
    return "\u00a0· ".join(parts + ["Crawford"] * game.crawford)


def _said(narrator: Narrator, game: Game) -> str:
    return f"{narrator.outcome(game, game.result)[0]}." if game.result else narrator.said(game)


def _was_beavered(game: Game) -> bool:
    return game.last_event is not None and isinstance(game.last_event.action, Beaver)


def _prompt(
    _: Translator, narrator: Narrator, cursor: Cursor, played: ReplayedGame, *, choosing: bool
) -> str:
    game, line, names = cursor.game, cursor.line, narrator.names
    if line and choosing:
        dice = called(Roll.of(line.dice or ()))
        return _("{name} plays {dice}: choose the play.", name=names[line.side], dice=dice)
    if line and cursor.question:
        return _(
            "Correcting {name}’s turn: type its dice, or choose its play.", name=names[line.side]
        )
    if game.phase is Phase.DOUBLED:
        return _("Does {name} take or pass?", name=names[game.turn.other])
    if line:
        return _("Dice typed here add a turn before this one.") if not game.is_over else ""
    if game.is_over and (winner := played.match.winner):
        return f"{narrator.match_won(winner)}."
    if (side := cursor.roller) is None:
        return _("Opening roll: {first}’s die, then {second}’s.", first=names[0], second=names[1])
    if "no_roll" in cursor.verbs:
        return _("{name} is closed out: type the dice, if they were rolled.", name=names[side])
    return _("{name} is on roll: type the dice.", name=names[side])


def _listed(_: Translator, candidate: Candidate, best: Candidate) -> ListedPlay:
    play, comparable = candidate.play, candidate is not best and candidate.depth == best.depth
    return {
        "text": str(play),
        "label": notation(_, play),
        "loss": _.number(candidate.equity - best.equity, signed=True) if comparable else "",
        "moves": scenes.moves_of(play.moves),
    }


def _line(_: Translator, whole: ReplayedDraft, at: DraftSpot) -> TypedLineView:
    played = whole.games[at.game]
    line, flaw = played.lines[at.line], played.flaws.get(at.line)
    is_misfit = at.line in whole.misfits_of(at.game)
    text = _deed(_, played, at.line)
    if flaw is Misfit.ILLEGAL and not is_misfit:
        text = _("{play} (illegal)", play=text)
    return {
        "side": scenes.colour(line.side),
        "dice": called(Roll.of(line.dice)) if line.dice else "",
        "text": text,
        "mark": "misfit" if is_misfit else "accepted" if flaw else "",
    }


def _deed(_: Translator, played: ReplayedGame, number: int) -> str:
    """What a line says, in the words of a move list. A play reads as it was typed."""
    line, before = played.lines[number], played.stood[number]
    if line.play:
        return translated(_, line.play)
    if line.board:
        play = played.play_at(number)
        return notation(_, play) if play and play.moves else _("board as it stood")
    if line.is_unplayed:
        return "…"
    if line.kind == "double" and before.phase is Phase.DOUBLED:
        return _("beavers")
    if line.kind == "double":
        return _("doubles to {cube}", cube=2 * before.cube)
    if line.kind == "resign":
        value = _(WIN_NAMES[Win(line.value)]) if line.value else _("The match")
        return _("resigns ({value})", value=value.lower())
    return {"take": _("takes"), "pass": _("passes")}.get(line.kind) or _("cannot move")


def _ending(_: Translator, narrator: Narrator, whole: ReplayedDraft, number: int) -> TypedLineView:
    """The place after a game's last line."""
    played = whole.games[number]
    game, is_misfit = played.match.game, len(played.lines) in whole.misfits_of(number)
    return {
        "side": scenes.colour(game.result.winner if game.result else game.turn),
        "dice": "",
        "text": narrator.outcome(game, game.result)[0] if game.result else _("Next turn…"),
        "mark": "misfit" if is_misfit else "",
    }


def _game_name(_: Translator, whole: ReplayedDraft, number: int) -> str:
    white, black = whole.games[number].start.score
    name = f"{_('Game {number}', number=number + 1)}\u00a0· {white}\u2013{black}"
    return name + "\u00a0⚠" * bool(whole.misfits_of(number))


def _resignations(_: Translator, game: Game) -> list[ListedResignation]:
    values = list(Win) if game.stakes.gammons_count else [Win.SINGLE]
    found: list[ListedResignation] = [
        {"value": int(win), "label": f"{_(WIN_NAMES[win])}\u00a0· {points(_, win * game.cube)}"}
        for win in values
    ]
    return [*found, {"value": 0, "label": _("The match")}] if game.rules.length else found
