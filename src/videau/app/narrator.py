"""A match in words: what has just happened, what comes next, and how a game ended."""

from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from videau.app.names import WIN_NAMES, player_name, points
from videau.coach.wording import notation
from videau.locale import Translator
from videau.records import Seat
from videau.rules import (
    BAR,
    OFF,
    AcceptResignation,
    Beaver,
    DeclineResignation,
    Double,
    Ending,
    Event,
    Game,
    MakePlay,
    Pass,
    Phase,
    Resign,
    Result,
    Roll,
    RollDice,
    SetPosition,
    Side,
    Take,
    TakeBack,
    TakeBackRoll,
    TimeOut,
    Win,
)
from videau.rules.display import called


def opening_roll(event: Event | None) -> Roll | None:
    """The dice of an event that is an opening roll, tied or not."""
    if event and isinstance(event.action, RollDice) and event.before.phase is Phase.OPENING:
        return event.action.dice
    return None


def numbered_for(game: Game) -> Side:
    """Whose numbers the points show: the side on roll, or the one that must answer an offer."""
    return game.actor or game.turn


def events_backwards(game: Game) -> Iterator[Event]:
    """`game.history` from its end, at the cost of what is read of it."""
    while (event := game.last_event) and not isinstance(event.action, TakeBack | TakeBackRoll):
        yield event
        game = event.before
    yield from reversed(game.history)


class LogLine(NamedTuple):
    side: Side
    dice: str
    text: str


class Narrator:
    """Says "you" to the side `you`, and names the others."""

    def __init__(self, _: Translator, seats: tuple[Seat, Seat], you: Side | None) -> None:
        self._ = _
        self.you = you
        self.names = [player_name(_, seats, side) for side in Side]

    def _about(self, side: Side, to_you: str, of_them: str, **values: object) -> str:
        return (to_you if side is self.you else of_them).format(name=self.names[side], **values)

    def said(self, game: Game) -> str:
        """The game's last action."""
        _, event = self._, game.last_event
        if event is None:
            return ""
        if opening := opening_roll(event):
            return self._opening(opening, game.turn)
        values: dict[str, Any] = {"dice": called(game.dice), "cube": game.cube}
        match event.action:
            case RollDice():
                forms = _("You roll {dice}."), _("{name} rolls {dice}.")
            case MakePlay() if event.play and event.play.moves:
                values = {"dice": called(event.before.dice), "play": notation(_, event.play)}
                forms = _("You play {dice}: {play}."), _("{name} plays {dice}: {play}.")
                if any(move.hit for move in event.play.moves):
                    forms = _("You hit with {dice}: {play}."), _("{name} hits with {dice}: {play}.")
            case MakePlay():
                values = {"dice": called(event.before.dice)}
                forms = _("You could not play {dice}."), _("{name} could not play {dice}.")
            case Double():
                values = {"cube": 2 * game.cube}
                forms = _("You double to {cube}."), _("{name} doubles to {cube}.")
            case Take():
                forms = (
                    _("You take, and own the cube at {cube}."),
                    _("{name} takes, and owns the cube at {cube}."),
                )
            case Beaver():
                forms = (
                    _("You beaver, and own the cube at {cube}."),
                    _("{name} beavers, and owns the cube at {cube}."),
                )
            case Pass():
                forms = _("You pass the double."), _("{name} passes the double.")
            case Resign(value=value):
                values = {"points": points(_, value * game.cube)}
                forms = (
                    _("You offer to resign for {points}."),
                    _("{name} offers to resign for {points}."),
                )
            case AcceptResignation():
                forms = _("You accept the resignation."), _("{name} accepts the resignation.")
            case DeclineResignation():
                forms = _("You decline the resignation."), _("{name} declines the resignation.")
            case TimeOut():
                forms = _("You ran out of time."), _("{name} ran out of time.")
            case TakeBack():
                return _("Taken back. The rolls to come will be new ones.")
            case TakeBackRoll():
                return _("The roll is erased.")
            case _:
                return ""
        return self._about(event.side, *forms, **values)

    def _opening(self, dice: Roll, starter: Side) -> str:
        _ = self._
        if dice.is_double:
            return _("One die each: {die} all, so they are rolled again.", die=dice.high)
        return self._about(
            starter,
            _("One die each. You start, with {high} against {low}."),
            _("One die each. {name} starts, with {high} against {low}."),
            high=dice.high,
            low=dice.low,
        )

    def prompt(self, game: Game, can: Container[str]) -> str:
        """What the reader should do, or wait for."""
        _, side = self._, game.actor
        if side is None:
            return ""
        if game.phase is Phase.OPENING:
            return _("Each side rolls one die, and the higher starts.")
        if game.is_blocked:
            if game.position.mover[BAR]:
                return _("No way in from the bar: the turn passes.")
            return _("No legal move: the turn passes.")
        if "play" in can:
            text = self._how_to_move(game)
        elif "take" in can:
            text = _(
                "Take and play on for {high}, or pass and lose {low}.",
                high=points(_, 2 * game.cube),
                low=points(_, game.cube),
            )
        elif "accept" in can:
            text = _("Accept and win now, or play on.")
        elif "double" in can:
            text = _("Roll the dice, or double.")
        elif "roll" in can and self.you not in (None, side):
            return _("Roll the dice for the computer.")
        elif "roll" in can:
            text = _("Roll the dice.")
        elif game.phase in (Phase.DOUBLED, Phase.RESIGNING):
            return _("{name} is deciding…", name=self.names[side])
        else:
            return _("{name} is playing…", name=self.names[side])
        return self._about(side, "{text}", _("Your turn, {name}. {text}"), text=text)

    def _how_to_move(self, game: Game) -> str:
        _ = self._
        if game.position.mover[BAR]:
            return _("Your checker on the bar must enter first.")
        if game.position.all_home:
            return _("All your checkers are home: you may bear off.")
        if game.dice and game.dice.is_double:
            return _("Doubles: play the {die} four times.", die=game.dice.high)
        return _("Tap a ringed checker or drag it, from 24 towards 1.")

    def outcome(self, game: Game, result: Result) -> tuple[str, str]:
        """Who won the game, and why it is worth what it is."""
        _ = self._
        title = self._about(
            result.winner,
            _("You win {points}"),
            _("{name} wins {points}"),
            points=points(_, result.points),
        )
        cube = [_("The cube was on {cube}.", cube=game.cube)] * (game.cube > 1)
        return title, " ".join([self._reason(game, result), *cube]).strip()

    def match_won(self, winner: Side) -> str:
        _ = self._
        return self._about(winner, _("You win the match"), _("{name} wins the match"))

    def _reason(self, game: Game, result: Result) -> str:
        _ = self._
        if result.ending is Ending.PASSED:
            return _("The double was passed.")
        if result.ending is Ending.RESIGNED:
            return self._about(result.winner.other, _("You resigned."), _("{name} resigned."))
        if result.ending is Ending.TIMED_OUT:
            forms = _("You ran out of time."), _("{name} ran out of time.")
            return self._about(result.winner.other, *forms)
        if result.ending is not Ending.BORNE_OFF:
            return ""
        if not game.rules.gammons:
            return _("All fifteen checkers are off.")
        if result.win is Win.BACKGAMMON:
            return _(
                "A backgammon counts three times: the loser has borne off nothing, "
                "and is still on the bar or in the winner’s home board."
            )
        if result.win is Win.GAMMON:
            return _("A gammon counts twice: the loser has borne off nothing.")
        if game.position_for(result.winner).opponent[OFF]:
            return _("A single game, not a gammon: the loser has borne off at least one checker.")
        return _("A single game: under the Jacoby rule, gammons wait for the cube to be turned.")

    def entry(self, event: Event) -> LogLine | None:
        """A line of the move list; a roll shares the line of its play."""
        _, dice = self._, ""
        match event.action:
            case MakePlay() if event.play is not None:
                dice, text = called(event.before.dice), notation(_, event.play) or _("cannot move")
            case Double():
                text = _("doubles to {cube}", cube=2 * event.before.cube)
            case Take():
                text = _("takes")
            case Pass():
                text = _("passes")
            case Beaver():
                text = _("beavers")
            case Resign(value=value):
                text = _("offers to resign ({value})", value=_(WIN_NAMES[value]).lower())
            case AcceptResignation():
                text = _("accepts the resignation")
            case DeclineResignation():
                text = _("plays on")
            case TimeOut():
                text = _("runs out of time")
            case SetPosition() if event.before.dice:
                text = _("illegal play, as recorded")
                return LogLine(event.before.turn, called(event.before.dice), text)
            case SetPosition():
                text = _("position set up")
            case _:
                return None
        return LogLine(event.side, dice, text)

    def position(self, game: Game) -> str:
        """The checkers for a screen reader, numbered as on the board."""
        _, reader = self._, numbered_for(game)

        def places(side: Side) -> str:
            counts = game.position_for(side).mover
            found = [_("{count} on the bar", count=counts[BAR])] * bool(counts[BAR])
            stacks = counts[24:0:-1] if side is reader else counts[1:25]
            found += [
                _("{count} on {point}", count=count, point=24 - at)
                for at, count in enumerate(stacks)
                if count
            ]
            found += [_("{count} borne off", count=counts[OFF])] * bool(counts[OFF])
            return _("{name}: {places}.", name=self.names[side], places=", ".join(found))

        if game.cube_owner is None:
            cube = _("The cube is in the centre.")
        else:
            cube = self._about(
                game.cube_owner,
                _("You own the cube, on {cube}."),
                _("{name} owns the cube, on {cube}."),
                cube=game.cube,
            )
        return " ".join([places(reader), places(reader.other), *[cube] * (not game.crawford)])


class MoveList:
    """The lines of a game in one language. Only those that are new since last time are worded.

    `kept` counts the lines that the last answer shares with the one before it.
    """

    def __init__(self) -> None:
        self.kept = 0
        self._last: Event | None = None
        self._entries: list[LogLine] = []

    def of(self, game: Game, narrator: Narrator) -> list[LogLine]:
        new = []
        for event in events_backwards(game):
            if event is self._last:
                break
            new.append(event)
        else:
            self._entries = []
        self._last, self.kept = next(events_backwards(game), None), len(self._entries)
        self._entries += filter(None, map(narrator.entry, reversed(new)))
        return self._entries.copy()
