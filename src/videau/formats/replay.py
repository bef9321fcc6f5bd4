"""Plays a transcript through the rules, marking what breaks them and going on."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise, zip_longest

from videau.formats import limits
from videau.formats.errors import FormatError, at_line
from videau.formats.record import Flaw, Mark, Record, clean_text, without_rating
from videau.formats.transcript import (
    CubeEntry,
    CubeWord,
    Entry,
    GameText,
    Outcome,
    Setup,
    Transcript,
    Turn,
)
from videau.rules import (
    BAR,
    OFF,
    AcceptResignation,
    Action,
    AmbiguousPlayError,
    Beaver,
    Double,
    IllegalPlayError,
    Kind,
    MakePlay,
    Match,
    Pass,
    Phase,
    Play,
    Position,
    Resign,
    Roll,
    RollDice,
    SetPosition,
    SetResult,
    SetScore,
    Side,
    Take,
    VideauError,
    Win,
)
from videau.rules.errors import N_, excerpt
from videau.rules.notation import Written
from videau.rules.position import judge_written
from videau.rules.stakes import crawford_possible


def replay(transcript: Transcript) -> Record:
    """The record of a transcript. Raises `FormatError` only when there is no way to go on."""
    if not transcript.games:
        raise FormatError(N_("The file holds no game."))
    limits.check(transcript.length, limits.MAX_POINTS, limits.NUMBER_TOO_LARGE)
    transcript.beavers |= any(map(_has_beaver, transcript.games))
    replayer = _Replayer(transcript)
    if transcript.jacoby is None and transcript.rules.kind is Kind.MONEY and replayer.marks:
        # Few money files say whether the Jacoby rule was on: their results do.
        with_jacoby = _Replayer(replace(transcript, jacoby=True))
        replayer = min(replayer, with_jacoby, key=lambda one: len(one.marks))
    white, black = (
        clean_text(name) or str(side) for name, side in zip(transcript.players, Side, strict=True)
    )
    details = {name: clean_text(text) for name, text in transcript.details.items()}
    players = without_rating(white), without_rating(black)
    marks = tuple(replayer.marks)
    return Record(replayer.match, players, marks, _rated_players=(white, black), **details)


def _is_double(entry: Entry) -> bool:
    return isinstance(entry, CubeEntry) and entry.word is CubeWord.DOUBLE


def _has_beaver(game: GameText) -> bool:
    return any(_is_double(a) and _is_double(b) for a, b in pairwise(game.entries))


class _Replayer:
    def __init__(self, transcript: Transcript) -> None:
        self.match = Match.new(transcript.rules)
        self.marks: list[Mark] = []
        self._actions = 0
        self._number = 0
        self._entry = Entry(side=Side.WHITE)
        self._beavered = False
        self.game = self.match.game
        texts = [text for text in transcript.games if text.entries or text.outcome]
        try:
            for text, following in zip_longest(texts or transcript.games[:1], texts[1:]):
                self._open(text)
                for self._entry in text.entries:
                    self._follow(self._entry)
                self._close(text, following.score if following else None)
                self._number += self.game.last_event is not None
        except VideauError as error:
            raise at_line(self._entry.line, error) from None

    def _apply(self, action: Action) -> None:
        self.match = self.match.apply(action)
        self.game = self.match.game
        self._actions += 1
        limits.check(self.game.cube, limits.MAX_CUBE, limits.NUMBER_TOO_LARGE)

    def _mark(self, flaw: Flaw) -> None:
        text = excerpt(" ".join(self._entry.text.split()))
        self.marks.append(Mark(flaw, self._number, self._actions, self._entry.line, text))

    def _open(self, text: GameText) -> None:
        """Begin a game at its recorded score, if that is one at which a game can be played."""
        self._entry = Entry(side=Side.WHITE, line=text.line)
        self._beavered = False
        rules, previous, score = self.match.rules, self.match.game, self.match.score
        if text.score is not None and text.score != score:
            limits.check(max(text.score), limits.MAX_POINTS, limits.NUMBER_TOO_LARGE)
            if self._number:
                self._mark(Flaw.SCORE)
            if not self._number or not 0 < rules.length <= max(text.score):
                score = text.score
        if self._number and 0 < rules.length <= max(score):
            raise FormatError(N_("A game follows the end of the match."))

        crawford = text.crawford
        if crawford is None and self._number:
            crawford = not crawford_possible(rules, previous.score) or (
                previous.crawford and not previous.is_over
            )
        elif crawford is None:
            crawford = min(score) < max(score) and not _uses_cube(text)
        crawford = crawford and crawford_possible(rules, score) and rules.length > 1
        if crawford and _uses_cube(text):
            self._mark(Flaw.CUBE)
            crawford = False

        coming = self.match.next_game
        if (
            coming
            and not coming.last_event
            and (coming.score, coming.crawford) == (score, crawford)
        ):
            self.game = coming
        else:
            self._apply(SetScore(score, crawford))

    def _follow(self, entry: Entry) -> None:
        if self.game.is_over:
            if not isinstance(entry, Setup):
                self._mark(Flaw.AFTER_END)
        elif isinstance(entry, Turn):
            self._turn(entry)
        elif isinstance(entry, CubeEntry):
            self._cube(entry)
        elif isinstance(entry, Setup):
            self._setup(entry)

    def _give_turn(self, side: Side) -> None:
        """Put `side` on roll, whatever the record has skipped."""
        self._beavered = False
        if self.game.phase is Phase.DOUBLED:
            self._mark(Flaw.CUBE)
            self._apply(Take())
        game = self.game
        if game.phase is Phase.ROLL and game.turn is side:
            return
        # Against a closed board people do not roll, and records say nothing.
        shut_out = game.position.mover[BAR] and min(game.position.opponent[1:7]) >= 2
        if game.phase is not Phase.OPENING and not shut_out:
            self._mark(Flaw.MISSING_PLAY)
        self._apply(SetPosition(game.position_for(side), side))

    def _turn(self, turn: Turn) -> None:
        side, dice = turn.side, turn.dice
        if self.game.phase is Phase.OPENING and not dice.is_double:
            dice = Roll(dice.high, dice.low) if side is Side.WHITE else Roll(dice.low, dice.high)
        else:
            if self.game.phase is Phase.OPENING:
                self._mark(Flaw.OPENING_DOUBLE)
            self._give_turn(side)
        self._apply(RollDice(dice))
        if turn.play is None:
            return
        outcome = self._judge(turn.play, dice)
        if isinstance(outcome, Play):
            self._apply(MakePlay(outcome))
        elif turn.play != Written(()):  # A bare roll may come before a resignation.
            self._mark(Flaw.ILLEGAL_PLAY)
            self._apply(SetPosition(outcome.flipped(), side.other))

    def _judge(self, play: Written | Position, dice: Roll) -> Play | Position:
        """The legal play that the record means, or else the position that it leaves."""
        position = self.game.position
        if isinstance(play, Written):
            try:
                return judge_written(position, play, dice)
            except AmbiguousPlayError as error:
                self._mark(Flaw.AMBIGUOUS_PLAY)
                return position.parse_play(str(error.values["first"]), dice)
            except IllegalPlayError:
                play, whole = _forced(position, play)
                if not whole:
                    return play
        try:
            return position.play_to(play, dice)
        except IllegalPlayError:
            return play

    def _cube(self, entry: CubeEntry) -> None:
        game, side = self.game, entry.side
        answering = game.phase is Phase.DOUBLED and side is not game.turn
        if entry.word is CubeWord.DOUBLE:
            self._double(entry, answering)
        elif answering:
            self._apply(Take() if entry.word is CubeWord.TAKE else Pass())
        elif not self._beavered:
            self._mark(Flaw.CUBE)
        elif entry.word is CubeWord.PASS:
            self._apply(SetResult(side.other, game.cube // 2))

    def _double(self, entry: CubeEntry, answering: bool) -> None:
        game, side = self.game, entry.side
        if answering and game.rules.beavers:
            self._apply(Beaver())
            self._beavered = True
        elif self._beavered:
            self._apply(SetPosition(game.position, game.turn, None, 2 * game.cube, game.cube_owner))
        else:
            self._give_turn(side)
            game = self.game
            value = entry.value or 0
            cube = value // 2 if value > 1 and value.bit_count() == 1 else game.cube
            if not game.may_double or cube != game.cube:
                self._mark(Flaw.CUBE)
                self._apply(SetPosition(game.position, side, None, cube, game.cube_owner and side))
            self._apply(Double())

    def _setup(self, setup: Setup) -> None:
        game, side = self.game, setup.side
        now = game.position_for(Side.WHITE), (game.cube, game.cube_owner)
        board, cube = setup.position or now[0], setup.cube or now[1]
        if (board, cube) == now:
            return
        if game.phase is not Phase.OPENING:
            self._mark(Flaw.ILLEGAL_PLAY if game.phase is Phase.MOVE else Flaw.POSITION_SET)
        self._apply(
            SetPosition(board if side is Side.WHITE else board.flipped(), side, None, *cube)
        )

    def _close(self, text: GameText, next_score: tuple[int, int] | None) -> None:
        game, outcome = self.game, text.outcome
        self._entry = outcome or Entry(side=Side.WHITE, line=self._entry.line)
        if game.result is not None:
            if outcome and outcome.points and not self._agrees(outcome):
                self._mark(Flaw.RESULT)
            return
        gains = [next_score[side] - game.score[side] if next_score else 0 for side in Side]
        gainer = Side(gains[1] > 0) if max(gains) > 0 == min(gains) else None
        if outcome is not None:
            winner = outcome.side if outcome.sure else gainer or self._likely_winner(outcome)
            self._concede(
                winner, outcome.points or (gains[winner] if gainer is winner else game.cube)
            )
        elif gainer is not None:
            self._concede(gainer, gains[gainer])
        elif next_score is not None:
            self._mark(Flaw.UNFINISHED)

    def _needed(self, side: Side) -> int:
        """What `side` needed to win the match; beyond any result in money play."""
        length = self.game.rules.length
        return length - self.game.score[side] if length else 4 * limits.MAX_POINTS

    def _agrees(self, outcome: Outcome) -> bool:
        result = self.game.result
        if result is None or (outcome.sure and outcome.side is not result.winner):
            return False
        needed = self._needed(result.winner)
        return min(outcome.points or 0, needed) == min(result.points, needed)

    def _likely_winner(self, outcome: Outcome) -> Side:
        able = [side for side in Side if self._needed(side) <= (outcome.points or 0)]
        if outcome.ends_match and len(able) == 1:
            return able[0]
        self._mark(Flaw.WINNER_GUESSED)
        white, black = self.game.position_for(Side.WHITE).pip_counts
        return Side(black < white)

    def _concede(self, winner: Side, points: int) -> None:
        """End a game that was not played out: the side that did not win resigned."""
        limits.check(points, limits.MAX_POINTS, limits.NUMBER_TOO_LARGE)
        game = self.game
        values = list(Win) if game.stakes.gammons_count else [Win.SINGLE]
        exact = [value for value in values if value * game.cube == points]
        if game.phase is Phase.DOUBLED and winner is game.turn and points == game.cube:
            self._apply(Pass())
        elif exact:
            self._apply(Resign(winner.other, exact[0]))
            self._apply(AcceptResignation())
        else:
            if points != self._needed(winner):
                self._mark(Flaw.RESULT)
            self._apply(SetResult(winner, points))


def _uses_cube(text: GameText) -> bool:
    return any(
        _is_double(entry) or (isinstance(entry, Setup) and entry.cube not in (None, (1, None)))
        for entry in text.entries
    )


def _forced(position: Position, written: Written) -> tuple[Position, bool]:
    """Move the checkers as written, whatever the dice, and say whether every hop could be made."""
    made = 0
    mover, opponent = list(position.mover), list(position.opponent)
    for start, end in sorted(written.hops, reverse=True):
        on_board = OFF < end < BAR
        if mover[start] and not (on_board and opponent[25 - end] > 1):
            made += 1
            mover[start] -= 1
            mover[end] += 1
            if on_board and opponent[25 - end]:
                opponent[25 - end] = 0
                opponent[BAR] += 1
    return Position(mover, opponent), made == len(written.hops)
