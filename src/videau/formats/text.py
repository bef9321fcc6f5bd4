"""A board in plain text."""

from videau.formats.captions import Showable, side_name, situation_of, stakes_line, turn_line
from videau.locale import Translator, current
from videau.rules import BAR, OFF, Position, Side

_LETTERS = {Side.WHITE: "X", Side.BLACK: "O"}
_ROWS = 5
_Stack = tuple[str, int]


def to_text(subject: Showable, *, viewer: Side | None = None) -> str:
    """Draw the board from the side of `viewer`, by default the side on roll.

    The point numbers are the viewer's, so they agree with the notation of the viewer's plays.
    """
    _, situation = current(), situation_of(subject)
    viewer = viewer or situation.turn
    position = situation.position if viewer is situation.turn else situation.position.flipped()
    near, far = _LETTERS[viewer], _LETTERS[viewer.other]

    def stack(point: int) -> _Stack:
        if position.mover[point]:
            return near, position.mover[point]
        return far, position.opponent[25 - point]

    top, bottom = range(13, 25), range(12, 0, -1)
    # A checker on the bar waits beside the board that it must enter.
    upper = _half([stack(point) for point in top], (near, position.mover[BAR]))
    lower = _half([stack(point) for point in bottom], (far, position.opponent[BAR]))[::-1]
    upper[0] += _summary(_, position.flipped(), viewer.other)
    lower[-1] += _summary(_, position, viewer)
    edge = "+" + "-" * 18 + "+---+" + "-" * 18 + "+"
    middle = "|" + " " * 18 + "|   |" + " " * 18 + "|"
    lines = [_numbers(top), edge, *upper, middle, *lower, edge, _numbers(bottom)]
    return "\n".join([*lines, stakes_line(_, situation), turn_line(_, situation)])


def _numbers(points: range) -> str:
    cells = [f"{point:>2} " for point in points]
    return f" {''.join(cells[:6])}     {''.join(cells[6:])}".rstrip()


def _half(stacks: list[_Stack], bar: _Stack) -> list[str]:
    rows = []
    for row in range(_ROWS):
        cells = [_cell(stack, row, empty="." if row == 0 else "") for stack in stacks]
        rows.append(f"|{''.join(cells[:6])}|{_cell(bar, _ROWS - 1 - row)}|{''.join(cells[6:])}|")
    return rows


def _cell(stack: _Stack, row: int, empty: str = "") -> str:
    letter, count = stack
    if row == _ROWS - 1 and count > _ROWS:
        return f"{count:>2} "
    return f"{letter if count > row else empty:>2} "


def _summary(_: Translator, position: Position, side: Side) -> str:
    pips, off = position.pip_counts[0], position.mover[OFF]
    counts = _.ngettext("{count} pip, {off} off", "{count} pips, {off} off", pips, off=off)
    return f"  {_LETTERS[side]} {side_name(_, side)}, {counts}"
