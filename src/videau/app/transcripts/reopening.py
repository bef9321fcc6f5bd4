"""A stored match as a draft to correct, and what is left of the match after the correction."""

from dataclasses import replace
from difflib import SequenceMatcher

from pydantic import ValidationError

from videau.app.transcripts.draft import MOST_GAMES, MOST_LINES, Draft, TranscriptSetup, TypedLine
from videau.app.transcripts.replay import replayed, signature
from videau.locale import N_
from videau.records import StoredMatch
from videau.rules import (
    Beaver,
    Double,
    Ending,
    Event,
    Game,
    MakePlay,
    Match,
    Pass,
    Phase,
    Result,
    RollDice,
    SetPosition,
    Side,
    Take,
    VideauError,
)

_CANNOT = N_("This match cannot be corrected here: its games do not follow from one another.")
_TOO_LONG = N_("This match is too long to be corrected here.")


def draft_of(record: StoredMatch) -> Draft:
    """Raises `VideauError` unless the draft gives that match again. Its flaws stand accepted."""
    games = record.match.games or (record.match.game,)
    typed = tuple(map(_lines, games))
    if len(typed) > MOST_GAMES or max(map(len, typed)) > MOST_LINES:
        raise VideauError(_TOO_LONG)
    try:
        setup = _setup(record, games[0])
    except ValidationError:
        raise VideauError(_TOO_LONG) from None
    draft = Draft(owner=record.owner, setup=setup, games=typed, corrects=record.id)
    again = replayed(draft)
    vouched = tuple(
        tuple(
            line.but(accepted=signature(game.stood[at])) if at in game.flaws else line
            for at, line in enumerate(game.lines)
        )
        for game in again.games
    )
    draft = replace(draft, games=vouched)
    ends = [_outcome(game.match.game) for game in again.games]
    if replayed(draft).misfits() or ends != list(map(_outcome, games)):
        raise VideauError(_CANNOT)
    return draft


def _setup(record: StoredMatch, first: Game) -> TranscriptSetup:
    (white, black), rules = record.seats, record.rules
    me = "white" if white.owner else "black" if black.owner else "neither"
    fields = {
        **rules.to_json(),
        **record.details,
        "length": rules.length or TranscriptSetup().length,
        "no_cube": not rules.cube,
        "white": white.name,
        "black": black.name,
        "me": me,
        "bottom": "black" if me == "black" else "white",
        "white_score": first.score[0],
        "black_score": first.score[1],
        "after_crawford": rules.length > 1
        and rules.length - 1 in first.score
        and not first.crawford,
    }
    return TranscriptSetup.model_validate(fields)


def _needed(game: Game, result: Result) -> int:
    """What the result counts for: points beyond the end of the match do not."""
    length = game.rules.length
    return min(result.points, length - game.score[result.winner]) if length else result.points


def _outcome(game: Game) -> tuple[object, ...]:
    won = game.result and (game.result.winner, _needed(game, game.result))
    return game.score, game.crawford, game.position_for(Side.WHITE), game.cube, won


def _lines(game: Game) -> tuple[TypedLine, ...]:
    lines: list[TypedLine] = []
    for event in game.history:
        match event.action:
            case RollDice(dice) if (rolled := event.before.roll(dice)).phase is Phase.MOVE:
                lines.append(TypedLine(kind="turn", side=rolled.turn, dice=dice))
            case MakePlay():
                lines[-1] = lines[-1].but(play=str(event.play))
            case Double() | Beaver():
                lines.append(TypedLine(kind="double", side=event.side))
            case Take():
                lines.append(TypedLine(kind="take", side=event.side))
            case Pass():
                lines.append(TypedLine(kind="pass", side=event.side))
            case SetPosition() as setting:
                _add_setting(lines, event.before, setting)
    if (result := game.result) and result.ending not in (Ending.BORNE_OFF, Ending.PASSED):
        loser, (value, odd) = result.winner.other, divmod(result.points, game.cube)
        if 2 * result.points == game.cube and lines and lines[-1].kind == "double":
            lines.append(TypedLine(kind="pass", side=loser))
        else:
            lines.append(
                TypedLine(kind="resign", side=loser, value=value * (value < 4 and not odd))
            )
    return tuple(lines)


def _add_setting(lines: list[TypedLine], before: Game, setting: SetPosition) -> None:
    """The replay sets positions for illegal plays, raccoons and missed turns: it will again."""
    after, side, last = before.apply(setting), setting.turn, before.last_event
    board, cube = after.position_for(Side.WHITE), (after.cube, after.cube_owner)
    same_board = board == before.position_for(Side.WHITE)
    same_cube = cube == (before.cube, before.cube_owner)
    if before.phase is Phase.MOVE and side is not before.turn and same_cube:
        lines[-1] = lines[-1].but(board=board.board)
    elif same_board and last and isinstance(last.action, Beaver) and after.cube == 2 * before.cube:
        lines.append(TypedLine(kind="double", side=side))
    elif not (same_board and same_cube):
        changed = None if same_cube else cube
        lines.append(TypedLine(kind="board", side=side, board=board.board, cube=changed))
    if setting.dice:
        lines.append(TypedLine(kind="turn", side=side, dice=setting.dice))


def _asked(event: Event) -> tuple[object, ...]:
    game = event.before
    return game.phase, game.turn, game.position, game.dice and frozenset(game.dice), game.cube


def moved_decisions(old: Match, new: Match) -> dict[tuple[int, int], tuple[int, int]]:
    """Where each decision that still arises now stands, as a game from 1 and an action."""

    def decisions(match: Match) -> dict[tuple[int, int], tuple[object, ...]]:
        games = enumerate(match.games, 1)
        return {
            (n, at): _asked(event) for n, game in games for at, event in enumerate(game.history)
        }

    was, now = decisions(old), decisions(new)
    before, after = list(was), list(now)
    runs = SequenceMatcher(None, [*was.values()], [*now.values()], autojunk=False)
    return {
        before[run.a + step]: after[run.b + step]
        for run in runs.get_matching_blocks()
        for step in range(run.size)
    }


def unchanged_games(old: Match, new: Match) -> list[int]:
    """Those whose reviews still hold, numbered from 1."""

    def course(game: Game) -> list[object]:
        steps = [(_asked(event), event.side, type(event.action)) for event in game.history]
        last_roll = game.dice and frozenset(game.dice)
        return [game.rules, _outcome(game), game.result, last_roll, *steps]

    pairs = enumerate(zip(old.games, new.games, strict=False), 1)
    return [number for number, (was, now) in pairs if course(was) == course(now)]
