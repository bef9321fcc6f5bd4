"""Finds a position in what people paste. IDs are known by their shape, whatever their labels."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from videau.formats import limits
from videau.formats.annotations import clean_comment
from videau.formats.errors import FormatError, at_line
from videau.formats.id_readers import (
    OGID,
    SNOWIE,
    not_an_id,
    read_gnu_id,
    read_ogid,
    read_snowie,
    read_xgid,
)
from videau.formats.ids import Situation
from videau.rules import VideauError
from videau.rules.errors import wrong_type

_Finding = tuple[int, Callable[[], Situation]]

_BASE64 = "A-Za-z0-9+/"
_XGID_LABEL = r"(?i:xgid)\s*+[=:]\s*+"
# As much as could be an XGID, so that a damaged one is refused and not passed over.
_XGID = re.compile(
    rf"(?:{_XGID_LABEL}(?P<board>[-A-Za-z]{{20,}}+)|(?<![-A-Za-z])(?P<bare>[-A-Oa-o]{{26}})(?=:))"
    r"(?P<fields>(?::[-0-9A-Za-z]++)*+)"
)
_OGID = re.compile(rf"(?<![0-9A-Za-z]){OGID.pattern}(?![0-9A-Za-z]|:[0-9A-Za-z:])")
_SNOWIE = re.compile(rf"(?<![0-9;]){SNOWIE.pattern}")
# The last characters of both GNU Backgammon IDs hold spare bits, which sets them apart from words.
_POSITION_ID = re.compile(rf"(?<![{_BASE64}])[{_BASE64}]{{13}}[AQgw](?![{_BASE64}])")
_MATCH_ID = re.compile(rf"(?<![{_BASE64}])[{_BASE64}]{{10}}[AQgw][AEIMQUYc](?![{_BASE64}])")
_DAMAGED_MATCH_ID = re.compile(rf"(?<![{_BASE64}])[{_BASE64}]{{1,12}}AA[{_BASE64}]*")
_BARE_GNU_ID = re.compile(rf"([{_BASE64}]{{14}})(?:[\s:=]+([{_BASE64}]{{12}}))?")
_LABEL_END = re.compile(r"(?i)(?:[:=\uff1a]|id|gnubg|backgammon)\s*\Z")
_ANY_ID = re.compile(
    rf"(?<!\S)\S{{0,200}}?/analysis\?\S++|(?:{_XGID_LABEL})?+[-A-Oa-o]{{26}}(?::[-0-9A-Z]++){{8,9}}+"
    rf"|{_OGID.pattern}|{_SNOWIE.pattern}|(?P<gnu>{_POSITION_ID.pattern}:?|{_MATCH_ID.pattern})"
)
_LABEL = re.compile(r"[^\n.!?]*(?:ID\b|(?i:identif))[^\n:=\uff1a]*[:=\uff1a]\s*\Z")
# The lines in which GNU Backgammon and eXtreme Gammon show the position again.
_RESTATES = re.compile(
    r"[v^]?[|+][-\d| XO].{30,}[|+]|.{0,30}\bX ?:.{0,100}\bO ?:|(?:Cube|Videau) ?: \d"
    r"|[XO] (?:on roll|to play|à jouer)[^.!?]{0,20}\??\Z|eXtreme Gammon Version"
)


def parse_id(text: str) -> Situation:
    """Read a position as people paste it. Raises `FormatError`.

    It may be an XGID, a GNU Backgammon ID, an OpenGammon ID or a Snowie line, alone or among other
    text; of several, the first is taken. A Position ID alone stands for money play with a centred
    cube, White to roll.
    """
    if not isinstance(text, str):
        raise wrong_type("text", "a str", text)
    limits.check(len(text), limits.MAX_PASTED, limits.TEXT_TOO_LONG)
    try:
        return _read(_plain(text))
    except FormatError:
        raise
    except VideauError as error:
        raise at_line(None, error) from None


def remark_of(text: str) -> str:
    """What was written around the first ID: not its labels, nor a board drawn in characters."""
    text = clean_comment(text)
    ids = [found for found in _ANY_ID.finditer(text) if not _is_word(found["gnu"] or "")]
    halves = [found for found in ids[:2] if found["gnu"]]
    first = halves if ids and ids[0]["gnu"] else ids[:1]
    # Later IDs are part of what is said, if anything is.
    if not (ids and re.search(r"[^\W\d_]", _without(text, ids))):
        return ""
    return clean_comment(re.sub(r"\n\s*\n", "\n\n", _without(text, first)))


def _without(text: str, ids: list[re.Match[str]]) -> str:
    parts, start = [], 0
    for found in ids:
        before = text[start : found.start()]
        parts.append(before[:-100] + _LABEL.sub("", before[-100:]))
        start = found.end()
    lines = "".join([*parts, text[start:]]).split("\n")
    return "\n".join(line for line in lines if not _RESTATES.match(line.strip()))


def _is_word(text: str) -> bool:
    return text.isalpha() and text[1:].islower()


def awaits_match_id(line: str) -> bool:
    """Whether a line has a labelled Position ID and no more, as above GNU Backgammon's board."""
    found = _POSITION_ID.search(line)
    return bool(found and _is_labelled(line, found.start()) and not _MATCH_ID.search(line))


def holds_match_id_alone(line: str) -> bool:
    return bool(_MATCH_ID.search(line)) and not any(_findings(line))


def _plain(text: str) -> str:
    """Word processors turn hyphens into dashes, and chats add quotes and invisible marks."""
    plain = re.sub("[\ufeff\u200b-\u200f\u2060]", "", text).strip().strip("\"'`“”«»").strip()
    return plain.replace("\u2212", "-").replace("\u2011", "-")


def _read(text: str) -> Situation:
    if bare := _BARE_GNU_ID.fullmatch(text):
        return read_gnu_id(bare[1], bare[2])
    first = min(_findings(text), key=lambda finding: finding[0], default=None)
    # An XGID alone may have been wrapped or spaced out, but a roll typed after it is not a remark.
    alone = re.fullmatch(
        r"(?:xgid[=:]?)?([^:=]*+(?::[-0-9dbr]*+){2,}+)", "".join(text.split()), re.I
    )
    if alone and (first is None or (_XGID.match(text) and "\n\n" not in text)):
        try:
            return read_xgid(alone[1])
        except FormatError:
            if first is None or "\n" not in text:
                raise
    if first is not None:
        return first[1]()
    if label := re.match(_XGID_LABEL, text):
        return read_xgid(text[label.end() :])
    raise not_an_id(text)


def _findings(text: str) -> Iterator[_Finding]:
    """The first ID of each kind, with where it starts."""
    if found := _XGID.search(text):
        yield found.start(), partial(read_xgid, (found["board"] or found["bare"]) + found["fields"])
    if found := _OGID.search(text):
        yield found.start(), partial(read_ogid, found)
    if found := _SNOWIE.search(text):
        yield found.start(), partial(read_snowie, found)
    for found in _POSITION_ID.finditer(text):
        if finding := _gnu_finding(text, found):
            yield finding
            break


def _gnu_finding(text: str, position: re.Match[str]) -> _Finding | None:
    try:
        read_gnu_id(position[0])
    except VideauError:
        return None  # A word of fourteen letters.
    before, after = text[: position.start()], text[position.end() :]
    # The Match ID comes before any other position, and may even come first.
    following = next((one for one in _POSITION_ID.finditer(after) if not one[0].istitle()), None)
    after = after[: following.start() if following else None]
    if match := _MATCH_ID.search(after) or _MATCH_ID.search(before):
        return position.start(), partial(read_gnu_id, position[0], match[0])
    if _DAMAGED_MATCH_ID.search(" ".join(after.strip().splitlines()[:2])):
        raise not_an_id(text[position.start() :])
    return None if _is_word(position[0]) else (position.start(), partial(read_gnu_id, position[0]))


def _is_labelled(text: str, start: int) -> bool:
    return _LABEL_END.search(text[max(start - 40, 0) : start]) is not None
