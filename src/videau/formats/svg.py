"""A board as a self-contained SVG picture."""

import math
from collections.abc import Iterable, Iterator
from html import escape

from videau.formats.captions import Showable, situation_of, stakes_line, turn_line
from videau.formats.ids import Situation
from videau.locale import current
from videau.rules import BAR, OFF, Move, Position, Roll, Side

# Everything is measured in checker widths, from the top left corner of the felt.
_UNIT = 36
_HEIGHT = 11
_BAR_X, _TRAY_X, _CUBE_X = 6.5, 13.8, -0.8
_FRAME, _FELT, _LABEL = "#4a3222", "#1f5c4a", "#eadfc8"
_ARROW = "#ffcf4a"
_POINTS = ("#e3d3ab", "#b5533c")
_COLOURS = {Side.WHITE: ("#faf6ec", "#23201d"), Side.BLACK: ("#23201d", "#faf6ec")}
_PIPS = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def to_svg(subject: Showable, *, viewer: Side | None = None) -> str:
    """Draw the board from the side of `viewer`, by default the side on roll."""
    _, situation = current(), situation_of(subject)
    caption = f"{turn_line(_, situation)} {stakes_line(_, situation)}"
    return drawing(situation, viewer or situation.turn, caption)


def drawing(
    situation: Situation, viewer: Side, caption: str = "", moves: Iterable[Move] = ()
) -> str:
    """The viewer's `moves` are drawn as arrows."""
    position = situation.position if viewer is situation.turn else situation.position.flipped()
    height = _HEIGHT + (2.3 if caption else 1.6)
    shapes = [
        _box(-1.6, -0.8, 16.2, height, _FRAME, radius=0.25),
        _box(0, 0, 6, _HEIGHT, _FELT),
        _box(7, 0, 6, _HEIGHT, _FELT),
        *_points(),
        *_checkers(position, viewer, near=True),
        *_checkers(position.flipped(), viewer.other, near=False),
        *_cube(situation, viewer),
        *(_dice(situation.dice, situation.turn, viewer) if situation.dice else ()),
        *_arrows(position, moves),
    ]
    if caption:
        line = _text(_BAR_X, _HEIGHT + 1.05, caption, _LABEL, size=min(0.36, 30 / len(caption)))
        shapes = [f"<title>{escape(caption)}</title>", *shapes, line]
    box = " ".join(_scaled(value) for value in (-1.6, -0.8, 16.2, height))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" width="{_scaled(16.2)}" '
        f'role="img" font-family="sans-serif" text-anchor="middle">\n'
        + "\n".join(shapes)
        + "\n</svg>"
    )


def _scaled(value: float) -> str:
    return f"{round(value * _UNIT, 1):g}"


def _shape(tag: str, paint: str, **lengths: float) -> str:
    attributes = " ".join(f'{name}="{_scaled(value)}"' for name, value in lengths.items())
    return f"<{tag} {attributes} {paint}/>"


def _box(x: float, y: float, width: float, height: float, fill: str, radius: float = 0) -> str:
    return _shape("rect", f'fill="{fill}"', x=x, y=y, width=width, height=height, rx=radius)


def _text(x: float, y: float, text: object, fill: str, size: float = 0.36) -> str:
    return (
        f'<text x="{_scaled(x)}" y="{_scaled(y + 0.35 * size)}" font-size="{_scaled(size)}" '
        f'fill="{fill}">{escape(str(text))}</text>'
    )


def _column(point: int) -> float:
    index = point - 13 if point > 12 else 12 - point
    return index + 0.5 + (index >= 6)


def _from_edge(distance: float, top: bool) -> float:
    return distance if top else _HEIGHT - distance


def _points() -> Iterator[str]:
    for point in range(1, BAR):
        x, top = _column(point), point > 12
        corners = ((x - 0.48, 0.0), (x + 0.48, 0.0), (x, 4.6))
        path = " ".join(f"{_scaled(a)},{_scaled(_from_edge(b, top))}" for a, b in corners)
        yield f'<polygon points="{path}" fill="{_POINTS[point % 2]}"/>'
        yield _text(x, _from_edge(-0.38, top), point, _LABEL, size=0.48)


def _checkers(position: Position, side: Side, *, near: bool) -> Iterator[str]:
    fill, ink = _COLOURS[side]
    paint = f'fill="{fill}" stroke="#8c8272" stroke-width="1.5"'
    for point, count in enumerate(position.mover[1:], 1):
        if point == BAR:
            x, rows = _BAR_X, [_from_edge(4.5 - row, near) for row in range(min(count, 3))]
        else:
            seen = point if near else 25 - point
            x = _column(seen)
            rows = [_from_edge(row + 0.5, seen > 12) for row in range(min(count, 5))]
        for y in rows:
            yield _shape("circle", paint, cx=x, cy=y, r=0.47)
        if count > len(rows):
            yield _text(x, rows[-1], count, ink, size=0.5)
    yield _box(_TRAY_X - 0.5, 6.4 if near else 0, 1, 4.6, "#6b4c35", radius=0.08)
    for row in range(position.mover[OFF]):
        y = _from_edge(0.2 + 0.3 * row, not near)
        yield _box(_TRAY_X - 0.44, y - 0.12, 0.88, 0.24, fill, radius=0.06)
    yield _text(_TRAY_X, _from_edge(5, not near), position.pip_counts[0], _LABEL, size=0.48)


def _arrows(position: Position, moves: Iterable[Move]) -> Iterator[str]:
    counts = list(position.mover)

    def top(place: int) -> tuple[float, float]:
        if place == OFF:
            return _TRAY_X, _from_edge(0.3 * counts[OFF], False)
        if place == BAR:
            return _BAR_X, 5.5 - min(counts[BAR], 3)
        return _column(place), _from_edge(min(counts[place], 5) - 0.5, place > 12)

    for move in moves:
        counts[move.end] += 1
        (x, y), (to_x, to_y) = top(move.start), top(move.end)
        counts[move.start] -= 1
        tip, angle = math.hypot(to_x - x, to_y - y), math.atan2(to_y - y, to_x - x)
        half = ((0, 0.08), (tip - 0.5, 0.08), (tip - 0.5, 0.27))
        corners = (*half, (tip, 0), *((along, -across) for along, across in reversed(half)))
        path = " ".join(f"{_scaled(along)},{_scaled(across)}" for along, across in corners)
        placed = f"translate({_scaled(x)} {_scaled(y)}) rotate({math.degrees(angle):.1f})"
        yield f'<polygon points="{path}" transform="{placed}" fill="{_ARROW}" stroke="{_FRAME}"/>'


def _cube(situation: Situation, viewer: Side) -> Iterator[str]:
    if situation.stakes.crawford:
        return
    owner, value = situation.cube_owner, situation.stakes.cube
    x, y = _CUBE_X, _HEIGHT / 2 if owner is None else _from_edge(0.55, owner is not viewer)
    if situation.doubled:
        x, y, value = 3 if situation.turn is viewer else 10, _HEIGHT / 2, 2 * value
    yield _box(x - 0.5, y - 0.5, 1, 1, _LABEL, radius=0.14)
    yield _text(x, y, value, _FRAME, size=min(0.56, 1.4 / len(str(value))))


def _dice(dice: Roll, side: Side, viewer: Side) -> Iterator[str]:
    fill, ink = _COLOURS[side]
    for index, die in enumerate(dice):
        x, y = (9.4 if side is viewer else 2.4) + 1.2 * index, _HEIGHT / 2
        yield _box(x - 0.44, y - 0.44, 0.88, 0.88, fill, radius=0.15)
        for row, column in (divmod(pip, 3) for pip in _PIPS[die]):
            centre = {"cx": x + 0.23 * (column - 1), "cy": y + 0.23 * (row - 1)}
            yield _shape("circle", f'fill="{ink}"', r=0.08, **centre)
