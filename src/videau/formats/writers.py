"""Writes `.mat` and `.sgf` files that GNU Backgammon imports, and says what they cannot hold."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from videau.formats.errors import FormatError
from videau.formats.record import Record, clean_text
from videau.formats.sgf_reader import letter
from videau.formats.transcript import signed_counts
from videau.rules import (
    Beaver,
    DeclineResignation,
    Double,
    Ending,
    Event,
    Game,
    Kind,
    MakePlay,
    Match,
    Pass,
    Phase,
    Position,
    Roll,
    RollDice,
    SetPosition,
    Side,
    Take,
    TakeBack,
    TakeBackRoll,
    TimeOut,
)
from videau.rules.errors import N_
from videau.rules.stakes import crawford_possible

_CELL = 28


def losses(match: Match, extension: str) -> Iterator[str]:
    """An English sentence, ready for translation, for each thing that the format drops."""
    if match.rules.kind is Kind.CLASSIC:
        yield N_(
            "This format has no classic scoring: other programs will read money play, and count "
            "gammons. Videau reads it back as classic."
        )
    kinds = {type(action) for action in match.actions}
    if kinds & {TakeBack, TakeBackRoll}:
        yield N_("Plays that were taken back are left out.")
    if TimeOut in kinds:
        yield N_("A loss on time is written as a resignation.")
    if DeclineResignation in kinds:
        yield N_("Resignations that were declined are left out.")
    if any(game.result and not any(_steps(game)) for game in match.games):
        yield N_("GNU Backgammon ignores a game that ends before its first roll.")
    if extension == "mat" and any(map(_ends_on_a_roll, match.games)):
        yield N_("A last roll that was never played is left out.")


def _steps(game: Game) -> Iterator[Event]:
    """What a file records: plays, cube actions, set positions, and rolls that were not played."""
    rolled: Event | None = None
    for event in game.history:
        action = event.action
        if isinstance(action, RollDice):
            if event.before.phase is not Phase.OPENING or not action.dice.is_double:
                rolled = event
        elif isinstance(action, MakePlay | Double | Take | Pass | Beaver | SetPosition):
            if rolled is not None and isinstance(action, SetPosition):
                yield rolled
            yield event
            rolled = None
            if isinstance(action, SetPosition) and action.dice is not None:
                rolled = Event(action.turn, RollDice(action.dice), event.before)
    if rolled is not None:
        yield rolled


def _ends_on_a_roll(game: Game) -> bool:
    return any(isinstance(event.action, RollDice) for event in list(_steps(game))[-1:])


def _digits(dice: Roll | None) -> str:
    return "".join(map(str, sorted(dice or (), reverse=True)))


def write_mat(record: Record) -> str:
    """Raises `FormatError` for a game that starts from a set position, which has no form here."""
    match, rules = record.match, record.match.rules
    names = [
        clean_text(name.replace(":", " ").replace(";", " ")).lstrip("# ") for name in record.players
    ]
    names = [name or str(side) for name, side in zip(names, Side, strict=True)]
    headers = {
        "Site": record.site,
        "Event": record.event,
        "Round": record.round,
        "Player 1": names[0],
        "Player 2": names[1],
        "EventDate": record.date.replace("-", "."),
        "Variation": "Backgammon",
    }
    if rules.length:
        headers["Crawford"] = "On" if _follows_crawford_rule(match) else "Off"
    else:
        headers["Jacoby"] = "On" if rules.jacoby else "Off"
        headers["Beaver"] = "On" if rules.beavers else "Off"
        headers["Rules"] = "classic" if rules.kind is Kind.CLASSIC else ""
    quoted = {key: clean_text(value).replace('"', "'") for key, value in headers.items()}
    lines = [f'; [{key} "{value}"]' for key, value in quoted.items() if value]
    lines += ["", f" {rules.length} point match"]
    games = match.games or (match.game,)
    for number, game in enumerate(games, 1):
        left, right = (f"{names[side]} : {game.score[side]}" for side in Side)
        lines += ["", f" Game {number}", f" {left:<{_CELL + 2}}  {right}"]
        rows = _mat_rows(_mat_cells(game, names))
        if (result := game.result) is not None:
            wins = f" Wins {result.points} point{'s' * (result.points > 1)}"
            wins += " and the match" * (number == len(games) and match.is_over)
            # GNU Backgammon counts a pass twice unless the result shares its line.
            beside = result.winner is Side.BLACK and result.ending is Ending.PASSED
            row = rows.pop() if beside else ""
            rows.append(f"{row:<{5 + _CELL * result.winner}}{wins}")
        lines += rows
    return "\n".join(lines) + "\n"


def _follows_crawford_rule(match: Match) -> bool:
    return all(
        later.crawford or crawford_possible(match.rules, earlier.score)
        for earlier, later in pairwise(match.games)
        if crawford_possible(match.rules, later.score)
    )


def _mat_cells(game: Game, names: list[str]) -> list[tuple[Side, str]]:
    cells: list[tuple[Side, str]] = []
    for event in _steps(game):
        side, before = event.side, event.before
        match event.action:
            case MakePlay() if event.play is not None:
                hops = [f"{m.start}/{m.end}{'*' * m.hit}" for m in event.play.moves]
                cells.append((side, " ".join([_digits(before.dice) + ":", *hops])))
            case RollDice(dice):
                cells.append((side, f"{_digits(dice)}: ???"))
            case Double():
                cells.append((side, f" Doubles => {2 * before.cube}"))
            case Beaver():
                cells.append((side, f" Beavers => {4 * before.cube}"))
            case Take() | Pass():
                cells.append((side, " Takes" if isinstance(event.action, Take) else " Drops"))
            case SetPosition() as setting:
                same_cube = setting.cube in (None, before.cube)
                if same_cube and setting.position == before.position_for(side):
                    continue
                if not same_cube or before.phase is not Phase.MOVE or before.turn is side:
                    raise FormatError(
                        N_("A .mat file cannot hold a set position: choose sgf or json.")
                    )
                cells[-1] = (
                    side.other,
                    f"{_digits(before.dice)}: {_illegal_play(before, setting, names)}",
                )
    if _ends_on_a_roll(game):
        cells.pop()  # GNU Backgammon would make up a play for it, and perhaps another result.
    return cells


def _illegal_play(before: Game, setting: SetPosition, names: list[str]) -> str:
    side = setting.turn
    owner = 0 if before.cube_owner is None else 1 if before.cube_owner is side else -1
    counts = signed_counts(setting.position)
    fields = (
        *(before.rules.length, int(before.rules.jacoby), 1, 0, 0),
        *(names[one].replace(")", "").replace("(", "") for one in (side, side.other)),
        *(int(before.crawford), before.score[side], before.score[side.other], before.cube, owner),
        *(*counts, 0, 0),
    )
    return f"Illegal play ({';'.join(map(str, fields))};)"


def _mat_rows(cells: list[tuple[Side, str]]) -> list[str]:
    rows: list[list[str]] = []
    for side, text in cells:
        if side is Side.WHITE or not rows or rows[-1][Side.BLACK]:
            rows.append(["", ""])
        rows[-1][side] = text
    return [
        f"{number:3}) {left:<{_CELL - 1}} {right}".rstrip()
        for number, (left, right) in enumerate(rows, 1)
    ]


def write_sgf(record: Record) -> str:
    match, rules = record.match, record.match.rules
    crawford_rule = rules.length > 0 and _follows_crawford_rule(match)
    trees = []
    for number, game in enumerate(match.games or (match.game,)):
        options = {
            "Crawford": crawford_rule,
            "CrawfordGame": game.crawford,
            "Jacoby": rules.jacoby,
            "Beavers": rules.beavers,
            "Classic": rules.kind is Kind.CLASSIC,
        }
        texts = {"PW": record.players[0], "PB": record.players[1]}
        if not number:
            texts |= {"DT": record.date, "EV": record.event, "RO": record.round, "PC": record.site}
        root = (
            f"FF[4]GM[6]CA[UTF-8]AP[Videau]MI[length:{rules.length}][game:{number}]"
            f"[ws:{game.score[0]}][bs:{game.score[1]}]"
            + "".join(f"{name}[{_escaped(text)}]" for name, text in texts.items() if text)
            + f"RU[{':'.join(name for name, on in options.items() if on)}]"
        )
        if (result := game.result) is not None:
            resigned = result.ending not in (Ending.BORNE_OFF, Ending.PASSED)
            root += f"RE[{'WB'[result.winner]}+{result.points}{'R' * resigned}]"
        trees.append("(;" + "\n;".join([root, *_sgf_nodes(game)]) + ")\n")
    return "".join(trees)


def _escaped(text: str) -> str:
    return clean_text(text).replace("\\", "\\\\").replace("]", "\\]")


def _sgf_nodes(game: Game) -> Iterator[str]:
    for event in _steps(game):
        side, colour = event.side, "WB"[event.side]
        match event.action:
            case MakePlay() if event.play is not None:
                hops = "".join(
                    letter(m.start, side) + letter(m.end, side) for m in event.play.moves
                )
                yield f"{colour}[{_digits(event.before.dice)}{hops}]"
            case RollDice(dice):
                yield f"PL[{colour}]DI[{_digits(dice)}]"
            case Double() | Beaver():
                yield f"{colour}[double]"
                if isinstance(event.action, Beaver):
                    yield f"{'WB'[side.other]}[take]"
            case Take() | Pass():
                yield f"{colour}[{'take' if isinstance(event.action, Take) else 'drop'}]"
            case SetPosition(position, _, _, cube, owner):
                white = position if side is Side.WHITE else position.flipped()
                checkers = _sgf_checkers(white, Side.WHITE) + _sgf_checkers(
                    white.flipped(), Side.BLACK
                )
                yield f"PL[{colour}]AE[a:y]{checkers}"
                if cube is not None:
                    yield f"CV[{cube}]"
                    yield f"CP[{'c' if owner is None else 'wb'[owner]}]"


def _sgf_checkers(position: Position, side: Side) -> str:
    values = "".join(f"[{letter(point, side)}]" * position.mover[point] for point in range(1, 26))
    return f"A{'WB'[side]}{values}" if values else ""
