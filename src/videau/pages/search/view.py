"""A search's filters and its boards."""

from itertools import combinations_with_replacement
from typing import NamedTuple

from typing_extensions import TypedDict

from videau.app.decisions import Decided
from videau.app.names import isolated, player_name, players_line
from videau.app.search import Found
from videau.coach.decisions import CubeAction, Grade
from videau.coach.report import ACTION_NAMES, GRADE_NAMES, GRADE_SIGNS
from videau.coach.wording import notation
from videau.locale import Translator
from videau.pages.shared import scenes
from videau.pages.shared.agenda import day
from videau.pages.shared.questions import narrator, standing
from videau.pages.shared.search_link import LOSSES, OPTIONS, SearchLink
from videau.rules import Play, Side
from videau.rules.display import called

_EXCERPT = 200


class Chip(NamedTuple):
    text: str
    link: str
    on: bool = True


class FoundBoard(NamedTuple):
    """`best` is empty where the choice made was as good."""

    link: str
    scene: scenes.Scene
    position: str
    dice: str
    made: str
    best: str
    grade: str
    grade_name: str
    sign: str
    loss: str
    standing: str
    origin: str
    note: str
    tags: list[str]


class DemandView(TypedDict):
    theirs: bool
    point: int
    count: int
    exactly: bool


class PatternView(TypedDict):
    """`words` tell a screen reader what is asked of a place."""

    demands: list[DemandView]
    words: dict[str, str]


def _shortcuts(_: Translator) -> dict[str, list[tuple[str, str, str]]]:
    """By row: the filter, its value and its label."""
    kinds = {"play": _("Checkers"), "cube": _("Cube"), "double": _("Doubling"), "take": _("Taking")}
    return {
        _("Decision"): [("kind", *each) for each in kinds.items()],
        _("Size of the loss"): [("loss", name, _(text)) for name, text in reversed(LOSSES.items())],
        _("Score"): [
            *(("away", str(points), _("{value}-away", value=points)) for points in (2, 3, 4)),
            ("score", "crawford", "Crawford"),
            ("score", "money", _("Money")),
        ],
    }


def shortcuts(_: Translator, search: SearchLink) -> dict[str, list[Chip]]:
    """One tap sets a filter in the place of its row's others, and a second takes it off."""

    def chips(row: list[tuple[str, str, str]]) -> list[Chip]:
        on = {name: value for name, value, _text in row if search.fields.get(name) == value}
        off = {name: "" for name, _value, _text in row}
        return [
            Chip(text, search.to(**{name: ""}))
            if on.get(name) == value
            else Chip(text, search.to(**off | {name: value}), False)
            for name, value, text in row
        ]

    return {label: chips(row) for label, row in _shortcuts(_).items()}


def applied(_: Translator, search: SearchLink, found: Found) -> list[Chip]:
    """The filters that no shortcut shows, each with the search that lacks it."""
    shown = {(name, value) for row in _shortcuts(_).values() for name, value, _text in row}
    told = search.told(_)
    if (line := found.matches.get(search.criteria.match)) and not line.damaged:
        told["match"] = players_line(_, line.seats)
    return [
        Chip(text, search.to(**{name: ""}))
        for name, text in told.items()
        if (name, search.fields[name]) not in shown
    ]


def menus(_: Translator, search: SearchLink, found: Found) -> dict[str, dict[str, str]]:
    """The options of each list in the form, which always has the value that the address gives."""
    rolls = combinations_with_replacement("654321", 2)
    opponents, events, tags = found.choices
    lists = {name: {str(it): _(text) for it, text in OPTIONS[name].items()} for name in OPTIONS} | {
        "cube": {str(2**turns): str(2**turns) for turns in range(7)},
        "dice": {"doubles": _("Any doubles")} | {"".join(it): "-".join(it) for it in rolls},
        "opponent": dict(zip(opponents, opponents, strict=True)),
        "event": dict(zip(events, events, strict=True)),
        "tag": dict(zip(tags, tags, strict=True)),
    }
    for name in lists.keys() & search.fields.keys():
        lists[name].setdefault(search.fields[name], search.fields[name])
    return lists


def typed_loss(_: Translator, search: SearchLink, name: str) -> str:
    text = search.fields.get(name, "")
    return _.number(getattr(search.criteria, name), 2) if text in LOSSES else text


def pattern_view(_: Translator, search: SearchLink) -> PatternView:
    return {
        "demands": [
            {"theirs": theirs, "point": point, "count": count, "exactly": exactly}
            for theirs, point, count, exactly in search.criteria.pattern
            if count or exactly
        ],
        "words": {
            "any": _("anything"),
            "atLeast": _("at least {count} of the decider’s"),
            "exactly": _("exactly {count} of the decider’s"),
            "none": _("none of the decider’s"),
            "atLeastTheirs": _("at least {count} of the opponent’s"),
            "exactlyTheirs": _("exactly {count} of the opponent’s"),
            "noneTheirs": _("none of the opponent’s"),
        },
    }


def boards(_: Translator, found: Found) -> list[FoundBoard]:
    return [_board(_, found, each) for each in found.decisions]


def _board(_: Translator, found: Found, decided: Decided) -> FoundBoard:
    game, grade = decided.asked, Grade.of(decided.loss)
    scene = scenes.scene(game, Side.WHITE)
    if isinstance(decided.made, Play):
        scene["arrows"] = scenes.drawn_play(Side.WHITE, decided.made)
    notes = [note for note in found.notes if note.key == decided.key]
    return FoundBoard(
        link=f"/matches/{decided.match_id}/review?game={decided.game}&action={decided.action}",
        scene=scene,
        position=narrator(_).position(game),
        dice=called(game.dice),
        made=_choice(_, decided.made),
        best=_choice(_, decided.best) if decided.loss >= 0.0005 else "",
        grade=grade.name.lower(),
        grade_name=_(GRADE_NAMES[grade]) if grade else "",
        sign=GRADE_SIGNS[grade],
        loss=_.number(-decided.loss),
        standing=standing(_, game),
        origin=_origin(_, found, decided),
        note=next((note.text[:_EXCERPT] for note in notes if note.text), ""),
        tags=list(dict.fromkeys(tag for note in notes for tag in note.tags)),
    )


def _choice(_: Translator, choice: Play | CubeAction) -> str:
    return notation(_, choice) if isinstance(choice, Play) else _(ACTION_NAMES[choice])


def _origin(_: Translator, found: Found, decided: Decided) -> str:
    line = found.matches[decided.match_id]
    names = [player_name(_, line.seats, side) for side in (decided.side, decided.side.other)]
    event, played = isolated(line.details.get("event", "")), decided.played
    return "\u00a0· ".join(
        filter(None, [" – ".join(names), event, day(_, played) if played else ""])
    )
