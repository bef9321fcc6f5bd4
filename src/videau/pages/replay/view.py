"""A stored game as frames to step through."""

from bisect import bisect_left
from typing import NotRequired

from typing_extensions import TypedDict

from videau.app.narrator import Narrator
from videau.app.table import against_computer
from videau.formats import Situation
from videau.locale import Translator
from videau.pages.shared import scenes
from videau.pages.shared.analysis_link import link
from videau.pages.shared.scenes import LogLineView, PlayersView, Scene, players
from videau.records import StoredMatch
from videau.rules import Event, Game, Phase, SetPosition, SetScore, Side


class ReplayFrame(TypedDict):
    """`analysis` is a link to the decision, which is that `action` of the game.

    The last frame of a finished game has its `outcome`.
    """

    scene: Scene
    players: PlayersView
    entry: LogLineView | None
    said: str
    flaws: list[str]
    analysis: str
    action: int
    outcome: NotRequired[str]


def _first_action(record: StoredMatch, index: int) -> int:
    """Where a game begins among the match's actions. A score that is set belongs to no game."""
    match, earlier = record.match, record.actions_in_first(index)
    played = [n for n, action in enumerate(match.actions) if not isinstance(action, SetScore)]
    return played[earlier] if earlier < len(played) else 0


def _decided_at(event: Event, action: int) -> int:
    """The state worth analysing: the one before the event, unless that set a position up."""
    return action + (isinstance(event.action, SetPosition) and not event.before.dice)


def frames(_: Translator, record: StoredMatch, index: int, bottom: Side) -> list[ReplayFrame]:
    """The start, the board after each line of the move list, and any roll that was left unplayed.

    A play is shown with its own dice, on a board numbered for the side that made it.
    """
    you = bottom if against_computer(record) else None
    narrator = Narrator(_, record.seats, you)
    game = (record.match.games or (record.match.game,))[index]
    history, start = game.history, _first_action(record, index)

    states = [*(event.before for event in history), game]

    def frame(board: Game, action: int, said: str, entry: LogLineView | None = None) -> ReplayFrame:
        """The checkers of `board`, with the dice and the numbering of that action's decision."""
        decision = states[action]
        scene: Scene = scenes.scene(board, bottom) | {"dice": []}
        if decision.dice:
            scene |= {"turn": scenes.colour(decision.turn), "dice": scenes.dice(decision)}
        return {
            "scene": scene,
            "players": players(narrator, board, game.score),
            "entry": entry,
            "said": said,
            "flaws": [],
            "analysis": link(Situation.of(decision)),
            "action": action,
        }

    first = _decided_at(history[0], 0) if history else 0
    found, numbers = [frame(states[first], first, _("Start of the game."))], [-1]
    for number, event in enumerate(history, start):
        if entry := narrator.entry(event):
            numbers.append(number)
            after = event.before.apply(event.action)
            said = narrator.said(after) or entry.text.capitalize()
            found.append(
                frame(after, _decided_at(event, number - start), said, scenes.log_line(entry))
            )
            if event.play is not None:
                found[-1]["scene"]["marks"] = scenes.drawn_play(event.side, event.play)
    if game.phase is Phase.MOVE:
        found.append(frame(game, len(history), narrator.said(game)))
    for mark in record.marks:
        if mark.game == index:
            at = min(bisect_left(numbers, mark.action), len(found) - 1)
            found[at]["flaws"].append(mark.describe(_))
    if game.result is not None:
        title, text = narrator.outcome(game, game.result)
        found[-1]["outcome"] = f"{_('{title}.', title=title)} {text}"
    return found
