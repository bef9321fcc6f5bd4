"""Plays as text: written the standard way, read the way people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from videau.rules.errors import N_, NotationError, excerpt
from videau.rules.moves import BAR, OFF, Move, point_name

Hop: TypeAlias = tuple[int, int]
"""Where one checker starts and ends, by one die or several."""

MAX_LENGTH = 200

_WORDS = dict.fromkeys(("bar", "barre", "b"), BAR) | dict.fromkeys(
    ("off", "out", "o", "sortie", "sorti", "sortir", "sort", "s"), OFF
)
_NO_PLAY = {"", "-", "cannot move", "can't move", "no move", "no play", "aucun coup"}
_SEPARATOR = re.compile(r"\s*(?:->|[-/>\u2010-\u2015\u2192\u2212])\s*")
_SUFFIX = re.compile(r"\s*(\*?)\s*(?:\(\s*([1-4])\s*\)|[x\u00d7]([1-4])(?![0-9/]))(\*?)")
_POINT = r"(?:[0-9]{1,2}|[a-z]+)\*{0,2}"
_CHAIN = re.compile(rf"({_POINT}(?:/{_POINT})+)(?:\(([1-4])\))?")


class Written(NamedTuple):
    """What a text says, before any rule is applied."""

    hops: tuple[Hop, ...]
    stars: frozenset[int] = frozenset()


def read_notation(text: str) -> Written:
    """Split text such as `bar/22 24/18*/13 6/off(2)` into hops. Raises `NotationError`."""
    if len(text) > MAX_LENGTH:
        raise NotationError(
            N_("The text is longer than the limit of {limit} characters."), limit=MAX_LENGTH
        )
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if plain in _NO_PLAY:
        return Written(())
    plain = _SEPARATOR.sub("/", plain).replace(" *", "*")
    plain = _SUFFIX.sub(lambda m: f"{m[1] or m[4]}({m[2] or m[3]}) ", plain)
    hops: list[Hop] = []
    stars: set[int] = set()
    for word in re.findall(r"[^\s,;.]+", plain):
        chain = _CHAIN.fullmatch(word)
        if chain is None:
            raise _unreadable(text)
        points = []
        for name in chain[1].split("/"):
            bare = name.rstrip("*")
            point = int(bare) if bare.isdigit() else _WORDS.get(bare)
            if point is None or point > BAR:
                raise _unreadable(text)
            points.append(point)
            if bare != name:
                stars.add(point)
        hops += list(pairwise(points)) * int(chain[2] or 1)
    if not hops:
        raise _unreadable(text)
    return Written(tuple(hops), frozenset(stars))


def _unreadable(text: str) -> NotationError:
    return NotationError(
        N_("“{text}” is not a play. Write it like 8/5 6/5, bar/22 or 6/off(2)."), text=excerpt(text)
    )


def write_notation(moves: Iterable[Move]) -> str:
    """Standard notation: rearmost checker first, touch-downs shown only where they hit."""
    chains: list[list[int]] = []
    hits = set()
    for move in sorted(moves, reverse=True):
        chain = next((chain for chain in chains if chain[-1] == move.start), None)
        if chain is None:
            chains.append([move.start, move.end])
        else:
            chain.append(move.end)
        if move.hit:
            hits.add(move.end)
    in_passing = hits - {chain[-1] for chain in chains}
    paths = Counter(
        (chain[0], *(point for point in chain[1:-1] if point in in_passing), chain[-1])
        for chain in chains
    )
    words = []
    for path, count in sorted(paths.items(), reverse=True):
        names = [point_name(point) + "*" * (point in hits) for point in path[1:]]
        hits -= set(path[1:])
        words.append("/".join([point_name(path[0]), *names]) + (f"({count})" if count > 1 else ""))
    return " ".join(words)


def write_hops(hops: Iterable[Hop]) -> str:
    return " ".join(f"{point_name(start)}/{point_name(end)}" for start, end in hops)
