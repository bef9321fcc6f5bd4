"""Writes `.mat` and `.sgf` files that GNU Backgammon imports, and says what they cannot hold."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from videau.formats.annotations import Comment, clean_comment
from videau.formats.record import Record, clean_text, is_one_position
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
from videau.rules.position import is_closed_out
from videau.rules.stakes import crawford_possible

_CELL = 28


def losses(record: Record, extension: str) -> Iterator[str]:
    """An English sentence, ready for translation, for each thing that the format drops."""
    match = record.match
    if match.rules.kind is Kind.CLASSIC:
        yield N_(
            "This format has no classic scoring: other programs will read money play, and count "
            "gammons. Videau reads it back as classic."
        )
    if extension == "mat" and not match.rules.cube:
        yield N_("Other programs may not see that this match has no cube.")
    kinds = {type(action) for action in match.actions}
    if kinds & {TakeBack, TakeBackRoll}:
        yield N_("Plays that were taken back are left out.")
    if TimeOut in kinds:
        yield N_("A loss on time is written as a resignation.")
    if DeclineResignation in kinds:
        yield N_("Resignations that were declined are left out.")
    if any(game.result and not any(_steps(game)) for game in match.games):
        yield N_("GNU Backgammon ignores a game that ends before its first roll.")
    if extension == "mat" and any(map(_ends_on_a_roll, match.games)) and not is_one_position(match):
        yield N_("A last roll that was never played is left out.")
    if any(_skipped_turn(event) for game in match.games for event in game.history):
        yield N_("A player who was closed out and did not roll is given a blocked 2-1.")
    if extension == "mat" and len(_on_match(record)) < len(record.comments):
        yield N_("Notes on games and decisions are left out.")
    if record.rollouts:
        yield N_("Rollouts are left out.")


def _on_match(record: Record) -> list[str]:
    whole = is_one_position(record.match)
    return [comment.text for comment in record.comments if whole or comment.game is None]


def _steps(game: Game) -> Iterator[Event]:
    return (event for _action, event in _numbered_steps(game))


def _numbered_steps(game: Game) -> Iterator[tuple[int, Event]]:
    """What a file records: plays, cube actions, set positions, and rolls that were not played.

    Each comes with the last `action` whose comments are its own.
    """
    rolled: tuple[int, Event] | None = None
    for number, event in enumerate(game.history):
        action = event.action
        if isinstance(action, RollDice):
            if event.before.phase is not Phase.OPENING or not action.dice.is_double:
                rolled = number + 1, event
        elif skipped := _skipped_turn(event):
            yield number, skipped
            rolled = None
        elif isinstance(action, MakePlay | Double | Take | Pass | Beaver | SetPosition):
            if rolled is not None and isinstance(action, SetPosition):
                yield rolled
            yield number, event
            rolled = None
            if isinstance(action, SetPosition) and action.dice is not None:
                rolled = number + 1, Event(action.turn, RollDice(action.dice), event.before)
    if rolled is not None:
        yield rolled


def _skipped_turn(event: Event) -> Event | None:
    """The blocked turn that a record left out. GNU Backgammon loses its way without it."""
    game = event.before
    if not (isinstance(event.action, SetPosition) and is_closed_out(game.position)):
        return None
    passed = SetPosition(game.position.flipped(), game.turn.other)
    if event.action != passed or game.phase not in (Phase.ROLL, Phase.MOVE):
        return None
    rolled = game if game.dice else game.apply(RollDice(Roll(2, 1)))
    return rolled.apply(MakePlay(())).last_event


def _ends_on_a_roll(game: Game) -> bool:
    return any(isinstance(event.action, RollDice) for event in list(_steps(game))[-1:])


def _digits(dice: Roll | None) -> str:
    return "".join(map(str, sorted(dice or (), reverse=True)))


def write_mat(record: Record) -> str:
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
        "Variation": "NackGammon" if rules.nackgammon else "Backgammon",
        "CubeLimit": "" if rules.cube else "1",
    }
    if rules.length:
        headers["Crawford"] = "On" if _follows_crawford_rule(match) else "Off"
    else:
        headers["Jacoby"] = "On" if rules.jacoby else "Off"
        headers["Beaver"] = "On" if rules.beavers else "Off"
        headers["Rules"] = "classic" if rules.kind is Kind.CLASSIC else ""
    quoted = {key: clean_text(value).replace('"', "'") for key, value in headers.items()}
    lines = [f'; [{key} "{value}"]' for key, value in quoted.items() if value]
    if comment := clean_comment("\n\n".join(_on_match(record))):
        lines += ["", *map(_mat_comment, comment.split("\n"))]
    lines += ["", f" {rules.length} point match"]
    games = match.games or (match.game,)
    for number, game in enumerate(games, 1):
        left, right = (f"{names[side]} : {game.score[side]}" for side in Side)
        lines += ["", f" Game {number}", f" {left:<{_CELL + 2}}  {right}"]
        cells = _mat_cells(game, names)
        if _ends_on_a_roll(game) and not is_one_position(match):
            cells.pop()  # GNU Backgammon would make up a play for it, and perhaps another result.
        if cells and cells[-1][0] is None and game.turn is Side.BLACK and not game.is_over:
            cells.append((Side.BLACK, "00: ????"))  # Only a cell can show who is on roll.
        rows = _mat_rows(cells)
        if (result := game.result) is not None:
            wins = f" Wins {result.points} point{'s' * (result.points > 1)}"
            wins += " and the match" * (number == len(games) and match.is_over)
            # GNU Backgammon counts a pass twice unless the result shares its line.
            beside = result.winner is Side.BLACK and result.ending is Ending.PASSED
            row = rows.pop() if beside else ""
            rows.append(f"{row:<{5 + _CELL * result.winner}}{wins}")
        lines += rows
    return "\n".join(lines) + "\n"


def _mat_comment(line: str) -> str:
    """A second semicolon keeps it from being read as a header or a position."""
    marker = ";;" if line.lstrip().lower().startswith(("[", "set", "xgid")) else ";"
    return f"{marker} {line}".rstrip()


def _follows_crawford_rule(match: Match) -> bool:
    return all(
        later.crawford or crawford_possible(match.rules, earlier.score)
        for earlier, later in pairwise(match.games)
        if crawford_possible(match.rules, later.score)
    )


def _mat_cells(game: Game, names: list[str]) -> list[tuple[Side | None, str]]:
    """Each cell with its column, or with None for a line of its own."""
    cells: list[tuple[Side | None, str]] = []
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
            case SetPosition(cube=cube) if _is_raccoon(event):
                cells.append((side, f" Raccoons => {cube}"))
            case SetPosition() as setting:
                after = before.apply(setting)
                same_cube = (after.cube, after.cube_owner) == (before.cube, before.cube_owner)
                if same_cube and setting.position == before.position_for(side):
                    continue
                if same_cube and before.phase is Phase.MOVE and before.turn is not side:
                    play = _illegal_play(before, setting, names)
                    cells[-1] = side.other, f"{_digits(before.dice)}: {play}"
                else:
                    cells.append((None, _set_position(after)))
    return cells


def _is_raccoon(event: Event) -> bool:
    """The rules have no such action: a record that holds one sets the cube after the beaver."""
    before = event.before
    raised = SetPosition(before.position, before.turn, None, 2 * before.cube, before.cube_owner)
    last = before.last_event
    return event.action == raised and last is not None and isinstance(last.action, Beaver)


def _set_position(game: Game) -> str:
    """eXtreme Gammon's line. Its suffix cannot give a value to a centred cube, so that follows."""
    exponent = game.cube.bit_length() - 1
    suffix = {Side.WHITE: -exponent, Side.BLACK: exponent, None: 0}[game.cube_owner]
    centred = f" Cube={game.cube}" if exponent and not suffix else ""
    return f"; Set Pos={game.position_for(Side.WHITE).board}/{suffix}{centred}"


def _illegal_play(before: Game, setting: SetPosition, names: list[str]) -> str:
    side = setting.turn
    owner = 0 if before.cube_owner is None else 1 if before.cube_owner is side else -1
    counts = signed_counts(setting.position)
    fields = (
        *(before.rules.length, int(before.rules.jacoby), 1, 0, int(side is Side.WHITE)),
        *(names[one].replace(")", "").replace("(", "") for one in (side, side.other)),
        *(int(before.crawford), before.score[side], before.score[side.other], before.cube, owner),
        *(*counts, 0, 0),
    )
    return f"Illegal play ({';'.join(map(str, fields))};)"


def _mat_rows(cells: list[tuple[Side | None, str]]) -> list[str]:
    lines: list[str] = []
    number, previous = 0, None
    for side, text in cells:
        if side is None:
            lines.append(text)
        elif side is Side.BLACK and previous is Side.WHITE:
            lines[-1] = f"{lines[-1]:<{4 + _CELL}} {text}"
        else:
            number += 1
            lines.append(f"{number:3}) {'':<{_CELL * side}}{text}")
        previous = side
    return lines


def write_sgf(record: Record) -> str:
    match, rules = record.match, record.match.rules
    crawford_rule = rules.length > 0 and _follows_crawford_rule(match)
    trees = []
    comments: dict[int | None, list[Comment]] = defaultdict(list)
    for comment in record.comments:
        comments[comment.game].append(comment)
    for number, game in enumerate(match.games or (match.game,)):
        options = {
            "NoCube": not rules.cube,
            "Crawford": crawford_rule,
            "CrawfordGame": game.crawford,
            "Jacoby": rules.jacoby,
            "Beavers": rules.beavers,
            "Classic": rules.kind is Kind.CLASSIC,
            "Nackgammon": rules.nackgammon,
        }
        texts = {"PW": record.players[0], "PB": record.players[1]}
        if not number:
            texts |= {"DT": record.date, "EV": record.event, "RO": record.round, "PC": record.site}
        texts = {name: clean_text(text) for name, text in texts.items()}
        root = (
            f"FF[4]GM[6]CA[UTF-8]AP[Videau]MI[length:{rules.length}][game:{number}]"
            f"[ws:{game.score[0]}][bs:{game.score[1]}]"
            + "".join(f"{name}[{_escaped(text)}]" for name, text in texts.items() if text)
            + f"RU[{':'.join(name for name, on in options.items() if on)}]"
        )
        if (result := game.result) is not None:
            resigned = result.ending not in (Ending.BORNE_OFF, Ending.PASSED)
            root += f"RE[{'WB'[result.winner]}+{result.points}{'R' * resigned}]"
        if not number:
            root += _sgf_comment("GC", comments[None])
        trees.append("(;" + "\n;".join(_commented(root, game, comments[number + 1])) + ")\n")
    return "".join(trees)


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace("]", "\\]")


def _sgf_comment(name: str, comments: Iterable[Comment]) -> str:
    text = clean_comment("\n\n".join(comment.text for comment in comments))
    return f"{name}[{_escaped(text)}]" if text else ""


def _commented(root: str, game: Game, comments: list[Comment]) -> list[str]:
    """A game's nodes. The choice not to double has none, so its comment joins the play's."""
    nodes, ends, numbers = [root], [], []
    for number, event in _numbered_steps(game):
        _add_nodes(nodes, event)
        ends.append(len(nodes) - 1 - isinstance(event.action, Beaver))
        numbers.append(number)
    said: dict[int, list[Comment]] = defaultdict(list)
    for comment in sorted(comments, key=lambda each: each.action or 0):
        if comment.action is None or not ends:
            said[0].append(comment)
        else:
            said[ends[min(bisect_left(numbers, comment.action), len(ends) - 1)]].append(comment)
    return [node + _sgf_comment("C", said.get(at, ())) for at, node in enumerate(nodes)]


def _add_nodes(nodes: list[str], event: Event) -> None:
    side, colour = event.side, "WB"[event.side]
    match event.action:
        case MakePlay() if event.play is not None:
            hops = "".join(letter(m.start, side) + letter(m.end, side) for m in event.play.moves)
            nodes.append(f"{colour}[{_digits(event.before.dice)}{hops}]")
        case RollDice(dice):
            nodes.append(f"PL[{colour}]DI[{_digits(dice)}]")
        case Double() | Beaver():
            nodes.append(f"{colour}[double]")
            if isinstance(event.action, Beaver):
                nodes.append(f"{'WB'[side.other]}[take]")
        case Take() | Pass():
            nodes.append(f"{colour}[{'take' if isinstance(event.action, Take) else 'drop'}]")
        case SetPosition() if _is_raccoon(event):
            nodes[-1:] = [f"{colour}[double]", f"{'WB'[side.other]}[take]"]
        case SetPosition(position, _, _, cube, owner):
            own = {side: position.mover, side.other: position.opponent}
            checkers = "".join(_sgf_checkers(own[each], each) for each in Side)
            nodes.append(f"PL[{colour}]AE[a:y]{checkers}")
            if cube is not None:
                nodes.append(f"CV[{cube}]")
                nodes.append(f"CP[{'c' if owner is None else 'wb'[owner]}]")


def _sgf_checkers(counts: tuple[int, ...], side: Side) -> str:
    values = "".join(f"[{letter(point, side)}]" * counts[point] for point in range(1, 26))
    return f"A{'WB'[side]}{values}" if values else ""
