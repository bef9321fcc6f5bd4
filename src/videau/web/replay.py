"""A stored game as frames to step through."""

from __future__ import annotations

from bisect import bisect_left

from videau.formats import Situation
from videau.locale import Translator
from videau.rules import Game, Match, Phase, SetPosition, SetScore, Side
from videau.store import Record
from videau.table import against_computer
from videau.web import scenes
from videau.web.analysis import link
from videau.web.narrator import Narrator
from videau.web.scenes import Json
from videau.web.views import players


def _first_action(match: Match, index: int) -> int:
    """Where a game begins among the match's actions. A score that is set belongs to no game."""
    earlier = sum(len(game.actions) for game in match.games[:index])
    played = [n for n, action in enumerate(match.actions) if not isinstance(action, SetScore)]
    return played[earlier] if earlier < len(played) else 0


def frames(_: Translator, record: Record, index: int, bottom: Side) -> list[Json]:
    """The start, the board after each line of the move list, and any roll that was left unplayed.

    A play is shown with its own dice, on a board numbered for the side that made it.
    """
    you = bottom if against_computer(record) else None
    narrator = Narrator(_, record.seats, you)
    game = (record.match.games or (record.match.game,))[index]
    history, start = game.history, _first_action(record.match, index)

    def frame(state: Game, entry: Json | None, said: str) -> Json:
        return {
            "scene": scenes.scene(state, bottom) | {"dice": []},
            "players": players(narrator, state, game.score),
            "entry": entry,
            "said": said,
            "flaws": [],
            "analysis": link(Situation.of(state)),
        }

    first = history[0].before if history else game
    if history and isinstance(history[0].action, SetPosition):
        first = first.apply(history[0].action)
    found = [frame(first, None, _("Start of the game."))]
    numbers = [-1]
    for number, event in enumerate(history, start):
        if entry := narrator.entry(event):
            numbers.append(number)
            after = event.before.apply(event.action)
            found.append(frame(after, entry, narrator.said(after) or entry["text"].capitalize()))
            if not isinstance(event.action, SetPosition):
                found[-1]["analysis"] = link(Situation.of(event.before))
            if entry["dice"]:
                before = scenes.scene(event.before, bottom)
                found[-1]["scene"] |= {"turn": before["turn"], "dice": before["dice"]}
            if event.play is not None:
                found[-1]["scene"]["marks"] = scenes.drawn_play(event.side, event.play)
    if game.phase is Phase.MOVE:
        found.append(frame(game, None, narrator.said(game)) | {"scene": scenes.scene(game, bottom)})
    for mark in record.marks:
        if mark.game == index:
            at = min(bisect_left(numbers, mark.action), len(found) - 1)
            found[at]["flaws"].append(mark.describe(_))
    if game.result is not None:
        title, text = narrator.outcome(game, game.result)
        found[-1]["outcome"] = f"{_('{title}.', title=title)} {text}"
    return found
