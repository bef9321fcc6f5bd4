"""Reads GNU Backgammon's `.sgf` files: the main line of each game, without the analysis."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from videau.formats import limits
from videau.formats.errors import FormatError, at_line
from videau.formats.transcript import (
    CubeEntry,
    CubeWord,
    Entry,
    PositionEntry,
    Transcript,
    TurnEntry,
    Unreadable,
    WinEntry,
    iso_date,
    other_game,
)
from videau.rules import BAR, OFF, Position, Roll, Side, VideauError
from videau.rules.errors import N_, excerpt
from videau.rules.notation import Written

TREE_START = re.compile(r"\(\s*+;\s*+[A-Za-z]{1,8}\s*+\[")
_VALUE = r"\[((?:[^\]\\]++|\\.)*+)"
_TOKEN = re.compile(
    r"\s*+(?:(?P<mark>[();])|(?P<name>[A-Za-z]++)(?P<values>(?:\s*+\[(?:[^\]\\]++|\\.)*+\])++))",
    re.DOTALL,
)
_UNCLOSED = re.compile(rf"\s*+[A-Za-z]*+\s*+{_VALUE}\\?\Z", re.DOTALL)
_ROOT = re.compile(r"\s*+;\s*+(?:FF\[[0-9]\]\s*+)?GM\[")
_MOVE = re.compile(r";\s*+[WB]\[")
_NEXT_MARK = re.compile(r"[();]|\Z")
_DETAILS = {"DT": "date", "EV": "event", "RO": "round", "PC": "site"}
_WANTED = {"GM", "MI", "PW", "PB", "RU", "RE", "W", "B", "AE", "AW", "AB", "PL", "DI", "CV", "CP"}
_COMMENTS = {"C", "GC"}
_SIDES = {"w": Side.WHITE, "b": Side.BLACK}
_CUBE_WORDS = {"double": CubeWord.DOUBLE, "take": CubeWord.TAKE, "drop": CubeWord.PASS}
_LETTERS = "zabcdefghijklmnopqrstuvwxy"


def letter(point: int, side: Side) -> str:
    """Letters name White's points, whoever moves; `y` is the bar and `z` is off."""
    return _LETTERS[25 - point if side is Side.BLACK and OFF < point < BAR else point]


_POINTS = {side: {letter(point, side): point for point in range(26)} for side in Side}


@dataclass(slots=True)
class _Node:
    line: int
    is_root: bool
    properties: dict[str, list[str]] = field(default_factory=dict)
    stray: str | None = None
    ends_file: bool = False  # in the middle of its game

    def word(self, name: str) -> str:
        return "".join(self.properties.get(name, [""])[0].split()).lower()


def read_sgf(text: str) -> Transcript:
    """Raises `FormatError` past a limit, or for another game than backgammon."""
    reader = _SgfReader()
    for node in _nodes(text):
        try:
            reader.read(node)
        except VideauError as error:
            raise at_line(node.line, error) from None
        if reader.transcript.left_out:
            break
    return reader.transcript


def _nodes(text: str) -> Iterator[_Node]:
    """The nodes of each tree, following the first branch wherever there are variations."""
    depth = count = counted = 0
    line, at = 1, 0
    node: _Node | None = None
    on_main_line = at_root = False
    while True:
        if depth == 0:
            tree = TREE_START.search(text, at)
            skipped = _MOVE.search(text, at, tree.start() if tree else len(text))
            if skipped and at:
                line, counted = line + text.count("\n", counted, skipped.start()), skipped.start()
                yield _Node(line, False, stray=text[counted : counted + 100])
            if tree is None:
                return
            at, on_main_line, at_root = tree.start(), True, True
        token = _TOKEN.match(text, at)
        if token is None:
            stop = _NEXT_MARK.search(text, at + 1)
            cut = stop is None or not stop[0] or _UNCLOSED.match(text, at) is not None
            end = len(text) if cut or stop is None else stop.start()
            if on_main_line:
                node = node or _Node(line, False)
                node.stray, node.ends_file = text[at : min(end, at + 100)], cut
            if cut:
                yield from [node] if node else []
                return
            at, count = end, count + 1
            continue
        at, count = token.end(), count + 1
        limits.check(count, limits.MAX_PROPERTIES, limits.TOO_MANY_ITEMS)
        if token["mark"] is None:
            name = token["name"].upper()
            if node is not None and name in _COMMENTS:
                values = re.findall(_VALUE, token["values"], re.DOTALL)
                count += len(values)
                # A backslash before a line break joins the two lines.
                texts = (re.sub(r"(?s)\\(?:\n|(.))", r"\1", one) for one in values)
                node.properties.setdefault(name, []).extend(texts)
            elif node is not None and (name in _WANTED or name in _DETAILS):
                values = re.findall(_VALUE, token["values"][:10_000], re.DOTALL)
                count += len(values)
                node.properties[name] = [re.sub(r"(?s)\\(.)", r"\1", one) for one in values] or [""]
            continue
        if node is not None:
            yield node
            node = None
        if token["mark"] == "(":
            if _ROOT.match(text, at):  # A new game, even if a bracket of the last one is missing.
                depth, on_main_line, at_root = 0, True, True
            depth += 1
            limits.check(depth, limits.MAX_NESTING, limits.TOO_DEEP)
        elif token["mark"] == ")":
            depth, on_main_line = depth - 1, False
        elif on_main_line:
            line, counted = line + text.count("\n", counted, at), at
            node, at_root = _Node(line, at_root), False


def _unreadable(text: str) -> FormatError:
    return FormatError(N_("“{text}” is not valid in an SGF file."), text=excerpt(text, 30))


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text.strip()):
        raise _unreadable(text)
    return int(text)


def _count(info: dict[str, str], key: str) -> int | None:
    text = info.get(key, "").strip()
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


class _SgfReader:
    def __init__(self) -> None:
        self.transcript = Transcript(jacoby=False)
        self._turn = Side.WHITE
        self._owner: Side | None = None
        self._cube = 1
        self._setup: PositionEntry | None = None
        self._unplayed: TurnEntry | None = None

    def read(self, node: _Node) -> None:
        transcript = self.transcript
        if node.is_root and not (node.ends_file and transcript.games):
            self._read_root(node)
        if transcript.left_out:
            return
        if node.properties.keys() & {"AW", "AB", "PL", "DI", "CV", "CP"}:
            try:
                self._read_setup(node)
            except VideauError:
                node.stray = " ".join(node.properties)
        for name, side in (("W", Side.WHITE), ("B", Side.BLACK)):
            if name in node.properties:
                self._read_move(node.word(name), side, node.line)
        if node.properties.keys() & _COMMENTS:
            self._read_comments(node)
        if node.stray is not None:
            transcript.add(Unreadable(line=node.line, text=node.stray))
        if node.ends_file and not node.is_root:
            # The result is written first: it must not make a game that was cut look resigned.
            transcript.games[-1].outcome = None

    def _read_comments(self, node: _Node) -> None:
        """GNU Backgammon gives the match's comment as that of its first game."""
        transcript = self.transcript
        whole = transcript if len(transcript.games) == 1 else transcript.games[-1]
        whole.comments += node.properties.get("GC", [])
        for text in node.properties.get("C", []):
            transcript.remark(text)

    def _read_root(self, node: _Node) -> None:
        transcript = self.transcript
        if node.word("GM") != "6" and not transcript.games:
            if node.ends_file and "GM" not in node.properties:
                raise FormatError(N_("The file stops in the middle of a game."))
            raise FormatError(N_("This SGF file records another game than backgammon."))
        rules = node.word("RU").split(":")
        for name in rules:
            if name.startswith("hypergammon"):
                raise other_game(name.capitalize())
        pairs = (item.lower().partition(":") for item in node.properties.get("MI", []))
        info = {key.strip(): value for key, _, value in pairs}
        length = (
            _number(info.get("length", "0")) if not transcript.games else _count(info, "length")
        )
        if not transcript.games:
            transcript.length, transcript.cube = length or 0, False
            transcript.jacoby, transcript.classic = "jacoby" in rules, "classic" in rules
            transcript.beavers, transcript.nackgammon = "beavers" in rules, "nackgammon" in rules
            white, black = (node.properties.get(name, [""])[0] for name in ("PW", "PB"))
            transcript.players = white, black
            for name in _DETAILS.keys() & node.properties.keys():
                value = node.properties[name][0]
                transcript.details[_DETAILS[name]] = iso_date(value) if name == "DT" else value
        elif length not in (None, transcript.length) or node.word("GM") not in ("", "6"):
            transcript.left_out = Entry(side=Side.WHITE, line=node.line)
            return
        transcript.cube |= "nocube" not in rules
        game = transcript.open_game(node.line)
        white_score, black_score = _count(info, "ws"), _count(info, "bs")
        if white_score is not None and black_score is not None:
            game.score = white_score, black_score
        elif "ws" in info or "bs" in info:
            node.stray = " ".join(node.properties["MI"])
        if "RU" in node.properties:
            game.crawford = "crawfordgame" in rules
        result = re.match(r"([wb])\+([0-9]{0,9})", node.word("RE"))
        if result and not node.ends_file:
            points = int(result[2] or 0) or None
            transcript.add(WinEntry(side=_SIDES[result[1]], points=points, line=node.line))
        self._turn, self._owner, self._cube = Side.WHITE, None, 1
        self._setup = self._unplayed = None

    def _read_setup(self, node: _Node) -> None:
        """GNU Backgammon spreads one set-up over several nodes, so they are gathered here."""
        self._turn = _SIDES.get(node.word("PL"), self._turn)
        entries, rolled = self.transcript.games[-1].entries, self._unplayed
        if self._setup is None:
            self._setup = PositionEntry(side=self._turn, line=node.line, sure=False)
            self.transcript.add(self._setup)
        self._setup.side = self._turn
        self._setup.sure |= "PL" in node.properties
        if "AW" in node.properties or "AB" in node.properties:
            self._setup.position = Position.from_points(
                _checkers(node.properties.get("AW", []), Side.WHITE),
                _checkers(node.properties.get("AB", []), Side.BLACK),
            )
        if rolled is not None and rolled.side is not self._turn:
            self._unplayed = None
        elif rolled is not None and entries[-2] is rolled:
            # The dice of a pasted ID are saved before its cube and its board.
            entries[-2:] = [self._setup, rolled]
        if "CV" in node.properties:
            self._cube = _number(node.word("CV"))
        if "CP" in node.properties:
            self._owner = _SIDES.get(node.word("CP"))
        if "CV" in node.properties or "CP" in node.properties:
            self._setup.cube = self._cube, self._owner
        if "DI" in node.properties:
            dice = Roll.of(node.word("DI"))
            if entries[-1] is rolled and rolled.side is self._turn:
                rolled.dice = dice
            else:
                rolled = TurnEntry(side=self._turn, dice=dice, play=None, line=node.line)
                self.transcript.add(rolled)
            self._unplayed = rolled
            self._setup = None

    def _read_move(self, text: str, side: Side, line: int) -> None:
        self._setup = None
        if text in _CUBE_WORDS:
            self.transcript.add(CubeEntry(side=side, word=_CUBE_WORDS[text], line=line, text=text))
            if text == "double":
                self._cube *= 2
                limits.check_cube(self._cube)
            else:
                self._owner = side
            return
        if not re.fullmatch("[1-6]{2}(?:[a-z]{2}){0,8}", text):
            roll = Roll.of(text[:2]) if re.match("[1-6]{2}", text) else None
            hops = re.fullmatch("..((?:[a-z]{2}){0,4})", text)
            read = _written(hops[1] if hops else "", side)
            self.transcript.add(
                TurnEntry(side=side, dice=roll, play=read, garbled=True, line=line, text=text)
            )
            self._unplayed, self._turn = None, side.other
            return
        dice, play = Roll.of(text[:2]), _written(text[2:], side)
        rolled, self._unplayed, self._turn = self._unplayed, None, side.other
        if rolled is not None and (rolled.side, sorted(rolled.dice or ())) == (side, sorted(dice)):
            rolled.play = play
        else:
            self.transcript.add(TurnEntry(side=side, dice=dice, play=play, line=line, text=text))


def _written(letters: str, side: Side) -> Written:
    points = [_POINTS[side][char] for char in letters]
    hops = zip(points[::2], points[1::2], strict=True)
    return Written(tuple(hop for hop in hops if hop != (OFF, OFF)))


def _checkers(values: list[str], side: Side) -> Counter[int]:
    points = [_POINTS[side].get(value.strip().lower()) for value in values if value]
    if None in points:
        raise _unreadable("".join(values))
    return Counter(point for point in points if point is not None)
