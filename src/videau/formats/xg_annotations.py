"""The comments and the rollouts that the records of an eXtreme Gammon file point to."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager

from videau.formats import limits
from videau.formats.annotations import NO_DOUBLE, PASS, TAKE, FileRollout, RolledChoice
from videau.formats.rtf import plain_text
from videau.formats.xg_container import XgContainer, board, integer
from videau.rules import Position, Roll

_ROLLOUT_SIZE = 2184
_CANDIDATES = 32
_ROLLED_OUT = 100  # among the levels of analysis


class XgAnnotations:
    """Each is given once, however many records name it. One that is damaged is left out."""

    def __init__(self, container: XgContainer) -> None:
        self.is_damaged = False
        self._comments: dict[int, bytes] = {}
        self._rollouts: dict[int, bytes] = {}
        with self._forgiving():
            texts = b"".join(container.pieces(b"temp.xgc", limits.MAX_TEXT_BYTES))
            self._comments = dict(enumerate(texts.split(b"\r\n", limits.MAX_ENTRIES)))
        with self._forgiving():
            rolled = container.pieces(b"temp.xgr", limits.MAX_FILE_BYTES, _ROLLOUT_SIZE)
            self._rollouts = dict(enumerate(rolled))

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except limits.ReadingLimitError:
            raise
        except (ValueError, LookupError):
            self.is_damaged = True

    def comments(self, record: bytes, *offsets: int) -> list[str]:
        found = []
        for offset in offsets:
            if text := self._comments.pop(integer(record, offset), None):
                with self._forgiving():
                    found.append(plain_text(text.replace(b"\1\2", b"\r\n")))
        return found

    def of_cube(self, record: bytes) -> FileRollout | None:
        if integer(record, 92) != _ROLLED_OUT:
            return None
        if rolled := self._rollouts.pop(integer(record, 224), None):
            no_double, take, passed = struct.unpack_from("<3f", record, 152)
            margins = struct.unpack_from("<2f", rolled, 2020)
            with self._forgiving():
                choices = (
                    _choice(NO_DOUBLE, no_double, rolled, margins[0], _outputs(record, 124)),
                    _choice(TAKE, take, rolled, margins[1], _outputs(record, 168)),
                    RolledChoice(PASS, round(passed, 4)),
                )
                return _rollout(rolled, choices)
        return None

    def of_play(self, record: bytes, position: Position, dice: Roll) -> FileRollout | None:
        """`position` is seen by the side that plays, as the candidates' boards are."""
        if not self._rollouts:
            return None
        choices, last = [], b""
        for at in range(min(integer(record, 120), _CANDIDATES)):
            (level,) = struct.unpack_from("<h", record, 1280 + 4 * at)
            index = integer(record, 2344 + 4 * at)
            if level == _ROLLED_OUT and (rolled := self._rollouts.pop(index, None)):
                with self._forgiving():
                    play = position.play_to(board(record, 192 + 26 * at) or position, dice)
                    outputs = _outputs(record, 1408 + 28 * at)
                    (margin,) = struct.unpack_from("<f", rolled, 2020)
                    choices.append(_choice(str(play), outputs[6], rolled, margin, outputs))
                    last = rolled
        with self._forgiving():
            best_first = tuple(sorted(choices, key=lambda choice: -choice.equity))
            return _rollout(last, best_first) if choices else None
        return None


def _outputs(record: bytes, offset: int) -> tuple[float, ...]:
    """The chances from a lost backgammon to a won one, then an equity."""
    return struct.unpack_from("<7f", record, offset)


def _choice(
    name: str, equity: float, rolled: bytes, margin: float, outputs: tuple[float, ...]
) -> RolledChoice:
    # Reducing the variance can take a small chance below zero.
    chances = tuple(round(min(max(outputs[at], 0.0), 1.0), 4) for at in (3, 4, 1))
    return RolledChoice(name, round(equity, 4), integer(rolled, 84), round(margin, 4), chances)


def _rollout(rolled: bytes, choices: tuple[RolledChoice, ...]) -> FileRollout:
    major, minor = struct.unpack_from("<2H", rolled, 2170)
    program = "eXtreme Gammon" + f" {major}.{minor:02}" * bool(major)
    return FileRollout(program, choices, integer(rolled, 4) if rolled[0] else 0)
