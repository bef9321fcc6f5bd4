"""A draft played through the rules, as a file would be, with the lines that do not fit."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from videau.app.transcripts.draft import Draft, DraftSpot, Lines, TypedLine
from videau.formats import Flaw, Mark
from videau.formats.reenact import Reenactment
from videau.formats.transcript import (
    CubeEntry,
    CubeWord,
    Entry,
    GameText,
    PositionEntry,
    Transcript,
    TurnEntry,
    WinEntry,
)
from videau.locale import N_
from videau.rules import Game, Kind, Match, Phase, Play, Position, Roll, Side
from videau.rules.notation import read_notation


class Misfit(Enum):
    """Why a line needs the typist's eye."""

    ILLEGAL = N_("This play is not legal here.")
    HITS = N_("This play no longer hits the same checkers.")
    UNPLAYED = N_("These dice have not been played.")
    OUT_OF_TURN = N_("A turn of the other player is missing before this one.")
    OPENING = N_("A game cannot open with this roll.")
    CUBE = N_("The cube does not follow the rules here.")
    BOARD = N_("The turns before this board have changed since it was set.")
    AFTER_END = N_("The game is already over here.")
    UNFINISHED = N_("This game has no end, and another follows it.")
    AFTER_MATCH = N_("The match is over before this game.")

    @property
    def may_stand(self) -> bool:
        """Whether a match can hold it. The others would be left out, or leave a gap."""
        return self not in (Misfit.AFTER_END, Misfit.UNFINISHED, Misfit.AFTER_MATCH)


_MISFITS = {
    Flaw.AMBIGUOUS_PLAY: Misfit.HITS,
    Flaw.MISSING_PLAY: Misfit.OUT_OF_TURN,
    Flaw.OPENING_DOUBLE: Misfit.OPENING,
    Flaw.CUBE: Misfit.CUBE,
    Flaw.POSITION_SET: Misfit.BOARD,
    Flaw.AFTER_END: Misfit.AFTER_END,
}
_CUBE_WORDS = {"double": CubeWord.DOUBLE, "take": CubeWord.TAKE, "pass": CubeWord.PASS}


def signature(game: Game) -> str:
    """What a line is accepted in: after a correction that changes it, the line is asked again."""
    return f"{game.position.board} {game.turn} {game.phase} {game.cube}"


@dataclass(frozen=True, slots=True)
class ReplayedGame:
    """`stood` has the game before each line, then at its end. `match` holds this game alone.

    `flaws` are by line. Those that the typist has not accepted are also among the `misfits`.
    """

    lines: Lines
    start: Game
    text: GameText
    match: Match
    stood: tuple[Game, ...]
    flaws: Mapping[int, Misfit]
    misfits: Mapping[int, Misfit]

    @property
    def next_game(self) -> Game | None:
        if self.match.game.is_over:
            return self.match.next_game
        return self.start

    def play_at(self, line: int) -> Play | None:
        """The legal play that the line makes, if it makes one."""
        return _play_between(*self.stood[line : line + 2])


def _play_between(before: Game, after: Game) -> Play | None:
    return after.last_event.play if after.last_event and after is not before else None


class ReplayedDraft(NamedTuple):
    """The first `held` games are those of the match: any others come after it was won."""

    draft: Draft
    games: tuple[ReplayedGame, ...]
    held: int

    @property
    def is_won(self) -> bool:
        return self.games[self.held - 1].match.is_over

    @property
    def end(self) -> DraftSpot:
        """Where typing goes on."""
        lines = self.games[-1].lines
        return DraftSpot(len(self.games) - 1, len(lines) - bool(lines and lines[-1].is_unplayed))

    def nearest(self, spot: DraftSpot) -> DraftSpot:
        game = min(spot.game, len(self.games) - 1)
        return min(DraftSpot(game, min(spot.line, len(self.games[game].lines))), self.end)

    def line_at(self, spot: DraftSpot) -> TypedLine | None:
        return next(iter(self.games[spot.game].lines[spot.line :]), None)

    def misfits_of(self, number: int) -> Mapping[int, Misfit]:
        game = self.games[number]
        if number >= self.held:
            return {0: Misfit.AFTER_MATCH}
        if number < len(self.games) - 1 and not game.match.game.is_over:
            return {**game.misfits, len(game.lines): Misfit.UNFINISHED}
        return game.misfits

    def misfits(self) -> list[DraftSpot]:
        numbers = range(len(self.games))
        return [DraftSpot(number, line) for number in numbers for line in self.misfits_of(number)]

    def whole(self) -> tuple[Match, tuple[Mark, ...]]:
        """The match that it records, with the marks that a file of it would get."""
        games = self.games[: self.held]
        done = _reenacted(games[0].start, [game.text for game in games])
        return done.match, tuple(replace(mark, line=None) for mark in done.marks)


def replayed(draft: Draft, known: ReplayedDraft | None = None) -> ReplayedDraft:
    """Of an earlier state that is `known`, only the games that have changed are played again."""
    kept = {id(game.lines): game for game in known.games} if known else {}
    games: list[ReplayedGame] = []
    start, held = draft.setup.first_game(), len(draft.games)
    for number, lines in enumerate(draft.games, 1):
        game = kept.get(id(lines))
        games.append(game if game and game.start == start else _replay(lines, start))
        if following := games[-1].next_game:
            start = following
        else:
            held = min(held, number)
    return ReplayedDraft(draft, tuple(games), held)


def _reenacted(start: Game, texts: list[GameText]) -> Reenactment:
    rules = start.rules
    transcript = Transcript(
        length=rules.length,
        classic=rules.kind is Kind.CLASSIC,
        jacoby=rules.jacoby,
        beavers=rules.beavers,
        cube=rules.cube,
        nackgammon=rules.nackgammon,
        games=texts,
    )
    return Reenactment(transcript)


def _replay(lines: Lines, start: Game) -> ReplayedGame:
    ending = next((at for at, line in enumerate(lines) if line.kind == "resign"), len(lines))
    text = GameText(score=start.score, crawford=start.crawford)
    text.entries += _entries(lines[:ending])
    done = _reenacted(start, [text])
    match, stood = done.match, [*done.stood, done.match.game]
    if ending < len(lines) and not match.game.is_over:
        text.outcome = _conceded(lines[ending], match.game)
        match = _reenacted(start, [text]).match
    stood += [match.game] * (len(lines) - ending)

    # Doubling in the Crawford game is marked on the game itself.
    cubed = next((at for at, line in enumerate(lines) if line.kind == "double"), 0)
    marked = {cubed if mark.line is None else mark.line: mark.flaw for mark in done.marks}
    found = (_misfit(lines, stood, at, marked.get(at)) for at in range(len(lines)))
    flaws = {at: misfit for at, misfit in enumerate(found) if misfit}
    misfits = {
        at: misfit
        for at, misfit in flaws.items()
        if not (misfit.may_stand and lines[at].accepted == signature(stood[at]))
    }
    return ReplayedGame(lines, start, text, match, tuple(stood), flaws, misfits)


def _entries(lines: Lines) -> Iterator[Entry]:
    for at, line in enumerate(lines):
        side, board = line.side, Position.from_board(line.board) if line.board else None
        if line.dice:
            left = board.flipped() if board and side is Side.BLACK else board
            play = left if line.play is None else read_notation(line.play)
            # A typist has seen the whole play, where a file may have been cut in the middle of one.
            yield TurnEntry(side=side, line=at, dice=Roll.of(line.dice), play=play, illegal=True)
        elif line.kind == "board":
            yield PositionEntry(side=side, line=at, position=board, cube=line.cube)
        else:
            yield CubeEntry(side=side, line=at, word=_CUBE_WORDS[line.kind])


def _conceded(line: TypedLine, game: Game) -> WinEntry:
    winner, length = line.side.other, game.rules.length
    if length and not line.value:
        return WinEntry(side=winner, points=length - game.score[winner], ends_match=True)
    return WinEntry(
        side=winner, points=game.cube * (line.value if game.stakes.gammons_count else 1)
    )


def _misfit(lines: Lines, stood: list[Game], at: int, flaw: Flaw | None) -> Misfit | None:
    line, before, after = lines[at], stood[at], stood[at + 1]
    if before.is_over:
        return Misfit.AFTER_END
    # After dice that were not played, it is that line which is at fault.
    if flaw and not (flaw is Flaw.MISSING_PLAY and before.phase is Phase.MOVE):
        return Misfit.BOARD if line.kind == "board" else _MISFITS.get(flaw, Misfit.ILLEGAL)
    if line.dice and after.phase is Phase.MOVE:
        may_stop = line.is_unplayed and all(then.kind == "resign" for then in lines[at + 1 :][:1])
        return None if may_stop else Misfit.UNPLAYED
    if line.play and (play := _play_between(before, after)):
        hits = {move.end for move in play.moves if move.hit}
        return None if hits == read_notation(line.play).stars else Misfit.HITS
    return None
