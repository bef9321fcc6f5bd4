"""The address of a search, `/search?kind=cube&loss=blunder&away=2`, and the search in words."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Annotated, Any
from urllib.parse import urlencode

from babel.dates import format_date
from fastapi import Depends, Request

from videau.app.names import isolated
from videau.app.search import Criteria, Demand
from videau.coach.decisions import THRESHOLDS
from videau.coach.themes import THEME_NAMES
from videau.formats.record import clean_text
from videau.locale import N_, Translator
from videau.records import Theme
from videau.rules import BAR, VideauError
from videau.rules.moves import CHECKERS
from videau.rules.stakes import check_cube

MOST_KEYS = 100
LONGEST = 200

OPTIONS: dict[str, Mapping[Any, str]] = {
    "kind": {
        "play": N_("Checker plays"),
        "cube": N_("Cube decisions"),
        "double": N_("Doubling"),
        "take": N_("Taking or passing"),
    },
    "theme": THEME_NAMES,
    "score": {
        "match": N_("Match play"),
        "crawford": N_("Crawford game"),
        "post_crawford": N_("Post-Crawford"),
        "money": N_("Outside a match"),
    },
    "holder": {
        "centred": N_("Cube in the centre"),
        "mine": N_("Owning the cube"),
        "theirs": N_("Opponent owns the cube"),
    },
    "whose": {
        "mine": N_("My decisions"),
        "theirs": N_("Other players’ decisions"),
        "all": N_("Everyone’s decisions"),
    },
    "sort": {
        "costliest": N_("Costliest first"),
        "latest": N_("Newest first"),
        "earliest": N_("Oldest first"),
    },
}
LOSSES = {
    "doubtful": N_("Doubtful or worse"),
    "error": N_("Errors or worse"),
    "blunder": N_("Blunders"),
}
PLACES = {"mine": N_("Own checkers"), "theirs": N_("Opponent’s checkers")}


def _option(name: str, text: str) -> str:
    return {str(each): each for each in OPTIONS[name]}[text]  # type: ignore[no-any-return]


def _shaped(shape: str, text: str) -> re.Match[str]:
    if (found := re.fullmatch(shape, text, re.ASCII)) is None:
        raise ValueError(text)
    return found


def _loss(text: str) -> float:
    named = dict(zip(LOSSES, THRESHOLDS, strict=True))
    return named.get(text) or float(_shaped(r"\d{0,3}([.,]\d*)?", text)[0].replace(",", "."))


def _count(text: str) -> int:
    return int(_shaped(r"0*[1-9]\d{0,5}", text)[0])


def _cube(text: str) -> int:
    check_cube(value := _count(text))
    return value


def _rolls(text: str) -> tuple[int, ...]:
    if text == "doubles":
        return tuple(11 * die for die in range(1, 7))
    low, high = sorted(_shaped(r"([1-6])[- ]?([1-6])", text).groups())
    return (int(high + low),)


def _demands(theirs: bool, text: str) -> tuple[Demand, ...]:
    """`6:2-,5:1,bar:0` is two checkers or more on the 6 point, one on the 5, none on the bar."""
    found = []
    for item in text.split(","):
        place, count, more = _shaped(r"(bar|[1-9]|1\d|2[0-4]):(\d\d?)(-?)", item.strip()).groups()
        if int(count) > CHECKERS:
            raise ValueError(item)
        found.append(Demand(theirs, BAR if place == "bar" else int(place), int(count), not more))
    return tuple(found)


def _keys(text: str) -> tuple[str, ...]:
    return tuple(_shaped("[0-9a-f]{32}", key)[0] for key in text.split(","))


# By its name in the address: each filter's name in `Criteria`, and how it is read.
_FILTERS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "whose": ("whose", partial(_option, "whose")),
    "kind": ("kind", partial(_option, "kind")),
    "loss": ("loss", _loss),
    "under": ("under", _loss),
    "theme": ("theme", Theme),
    "score": ("score", partial(_option, "score")),
    "away": ("away", _count),
    "their_away": ("their_away", _count),
    "cube": ("cube", _cube),
    "holder": ("holder", partial(_option, "holder")),
    "dice": ("rolls", _rolls),
    "mine": ("mine", partial(_demands, False)),
    "theirs": ("theirs", partial(_demands, True)),
    "opponent": ("opponent", str),
    "event": ("event", str),
    "from": ("first", date.fromisoformat),
    "to": ("last", date.fromisoformat),
    "match": ("match", str),
    "tag": ("tag", str),
    "note": ("note", str),
    "key": ("keys", _keys),
    "sort": ("sort", partial(_option, "sort")),
}


@dataclass(frozen=True)
class SearchLink:
    """`fields` are the filters that are set, as the address has them."""

    fields: Mapping[str, str]
    criteria: Criteria

    def to(self, path: str = "/search", /, **changes: object) -> str:
        """The same search on that screen. A change to nothing takes its filter off."""
        kept = {name: value for name, value in {**self.fields, **changes}.items() if value}
        return f"{path}?{urlencode(kept, safe=':,')}".removesuffix("?")

    def told(self, _: Translator) -> dict[str, str]:
        """Each filter in a few words."""
        return {name: self._told(_, name) for name in self.fields if name != "sort"}

    def title(self, _: Translator) -> str:
        return " · ".join(self.told(_).values()) or _("My decisions")

    def _told(self, _: Translator, name: str) -> str:
        wanted, text = self.criteria, self.fields[name]
        if name in OPTIONS:
            return _(OPTIONS[name][text])
        if name in PLACES:
            own = [each for each in wanted.pattern if each.theirs == (name == "theirs")]
            return _("{name}: {places}", name=_(PLACES[name]), places=", ".join(_places(_, own)))
        if name == "loss" and text in LOSSES:
            return _(LOSSES[text])
        if name == "dice" and text == "doubles":
            return _("Any doubles")
        value = getattr(wanted, _FILTERS[name][0])
        match value:
            case float():
                value = _.number(value)
            case date():
                value = format_date(value, "medium", locale=_.language)
            case (int() as roll,):
                value = "-".join(str(roll))
            case str():
                value = isolated(value)
        return _(_SENTENCES[name], value=value)


_SENTENCES = {
    "loss": N_("Loses {value} or more"),
    "under": N_("Loses less than {value}"),
    "away": N_("{value}-away"),
    "their_away": N_("Opponent {value}-away"),
    "cube": N_("Cube on {value}"),
    "dice": N_("Rolling {value}"),
    "opponent": N_("Against {value}"),
    "event": N_("Event: {value}"),
    "from": N_("From {value}"),
    "to": N_("Until {value}"),
    "match": N_("One match"),
    "tag": N_("Tag: {value}"),
    "note": N_("Note: {value}"),
    "key": N_("Chosen positions"),
}


def _places(_: Translator, pattern: list[Demand]) -> Iterator[str]:
    for _theirs, point, count, exactly in pattern:
        many = str(count) if exactly else f"{count}+"
        if point == BAR:
            yield _("{count} on the bar", count=many)
        else:
            yield _("{count} on {point}", count=many, point=point)


async def _search(request: Request) -> SearchLink:
    """Empty fields, as a form sends them, ask for nothing."""
    asked = request.query_params
    fields = {name: asked.get(name, "").strip() for name in _FILTERS}
    fields["key"] = ",".join(asked.getlist("key"))
    if fields["key"].count(",") >= MOST_KEYS:
        too_many = N_("“{field}” is too long: the limit is {limit} items.")
        raise VideauError(too_many, field="key", limit=MOST_KEYS)
    values: dict[str, Any] = {}
    for name, (criterion, read) in _FILTERS.items():
        if read is str:
            if len(fields[name]) > LONGEST:
                too_long = N_("“{field}” is too long: the limit is {limit} characters.")
                raise VideauError(too_long, field=name, limit=LONGEST)
            fields[name] = clean_text(fields[name])
        try:
            values |= {criterion: read(fields[name])} if fields[name] else {}
        except (ValueError, KeyError):
            raise VideauError(N_("The value of “{field}” is not valid."), field=name) from None
    pattern = values.pop("mine", ()) + values.pop("theirs", ())
    given = {name: text for name, text in fields.items() if text}
    return SearchLink(given, Criteria(**values, pattern=pattern))


ThisSearch = Annotated[SearchLink, Depends(_search)]
