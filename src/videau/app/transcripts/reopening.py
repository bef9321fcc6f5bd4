"""A stored match as a draft to correct, and what is left of the match after the correction."""

from collections import Counter, defaultdict
from dataclasses import replace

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
    Position,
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
    draft = draft.following(record)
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
    rules = record.rules
    fields = {
        **rules.to_json(),
        "length": rules.length or TranscriptSetup().length,
        "no_cube": not rules.cube,
        "bottom": "black" if record.seats[Side.BLACK].owner else "white",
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


def moved_games(old: Match, new: Match) -> dict[int, int]:
    """The new number of each game that is still there, from 1. A game is known by its boards."""

    def boards(game: Game) -> set[Position]:
        return {event.before.position for event in game.history}

    homes = defaultdict(list)
    for number, game in enumerate(new.games, 1):
        for board in boards(game):
            homes[board].append(number)
    moved = {}
    for number, game in enumerate(old.games, 1):
        votes = Counter(homes[board][0] for board in boards(game) if len(homes[board]) == 1)
        if votes:
            moved[number] = votes.most_common(1)[0][0]
    free = set(range(1, len(new.games) + 1)) - set(moved.values())
    return {number: number for number in free} | moved


def unchanged_games(old: Match, new: Match) -> list[int]:
    """Those whose reviews still hold, numbered from 1."""

    def course(game: Game) -> list[object]:
        steps = [(_asked(event), event.side, type(event.action)) for event in game.history]
        last_roll = game.dice and frozenset(game.dice)
        return [game.rules, _outcome(game), game.result, last_roll, *steps]

    pairs = enumerate(zip(old.games, new.games, strict=False), 1)
    return [number for number, (was, now) in pairs if course(was) == course(now)]
