"""Plays a transcript through the rules, marking what breaks them and going on."""

from dataclasses import replace
from itertools import pairwise, zip_longest

from videau.formats import limits, repair
from videau.formats.annotations import Comment, FileRollout, comments_of
from videau.formats.errors import FormatError, at_line
from videau.formats.record import Flaw, Mark, Record, clean_text, is_one_position, without_rating
from videau.formats.transcript import (
    CubeEntry,
    CubeWord,
    Entry,
    GameText,
    PositionEntry,
    Transcript,
    TurnEntry,
    Unreadable,
    WinEntry,
)
from videau.rules import (
    AcceptResignation,
    Action,
    AmbiguousPlayError,
    Beaver,
    Double,
    Game,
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
from videau.rules.position import is_closed_out, judge_written
from videau.rules.stakes import crawford_possible

# Finding a lost play tries every legal one against the turns that follow, so both are bounded.
_MAX_REPAIRS = 10
_LOOK_AHEAD = 60


def reenact(transcript: Transcript) -> Record:
    """The record of a transcript. Raises `FormatError` only when there is no way to go on."""
    if not transcript.games:
        raise FormatError(N_("The file holds no game."))
    limits.check_points(transcript.length)
    transcript.beavers |= any(map(_has_beaver, transcript.games))
    transcript.cube |= any(map(_uses_cube, transcript.games))
    _drop_nackgammon_setups(transcript)
    reenactment = Reenactment(transcript)
    if not transcript.nackgammon and reenactment.illegal_plays > 1:
        # Nor do all files of Nackgammon say what they are: their plays do.
        nackgammon = replace(transcript, nackgammon=True)
        other = Reenactment(nackgammon)
        if 4 * other.illegal_plays < reenactment.illegal_plays:
            transcript, reenactment = nackgammon, other
    if transcript.jacoby is None and transcript.rules.kind is Kind.MONEY and reenactment.marks:
        # Few money files say whether the Jacoby rule was on: their results do.
        with_jacoby = Reenactment(replace(transcript, jacoby=True))
        reenactment = min(reenactment, with_jacoby, key=lambda one: len(one.marks))
    white, black = (
        clean_text(name) or str(side) for name, side in zip(transcript.players, Side, strict=True)
    )
    details = {name: clean_text(text) for name, text in transcript.details.items()}
    players = without_rating(white), without_rating(black)
    last = max(len(reenactment.match.games) - 1, 0)
    marks = tuple(replace(mark, game=min(mark.game, last)) for mark in reenactment.marks)
    match = reenactment.match
    comments = [each for text in transcript.comments for each in comments_of(text)]
    comments += reenactment.comments
    if is_one_position(match):  # All that the file says is said of it.
        place = len(match.games), len(match.game.history)
        comments = [Comment(each.text, *place) for each in comments]
    return Record(
        match,
        players,
        marks,
        comments=tuple(comments),
        rollouts=tuple(reenactment.rollouts),
        **details,
    )


def _drop_nackgammon_setups(transcript: Transcript) -> None:
    """A program that knows no Nackgammon sets up its start at the top of each game."""
    games = [game for game in transcript.games if game.entries]
    if games and all(map(_sets_up_nackgammon, games)):
        transcript.nackgammon = True
        for game in games:
            setup, opening = game.entries.pop(0), game.entries[0]
            opening.comments[:0] = setup.comments


def _sets_up_nackgammon(game: GameText) -> bool:
    match game.entries[:2]:
        case [
            PositionEntry(position=board, cube=None | (1, None))
            | TurnEntry(play=board, illegal=True),
            TurnEntry(dice=Roll(is_double=False), play=play),
        ]:
            return play is not None and board == Position.start(nackgammon=True)
    return False


def _is_double(entry: Entry) -> bool:
    return isinstance(entry, CubeEntry) and entry.word is CubeWord.DOUBLE


def _has_beaver(game: GameText) -> bool:
    return any(_is_double(a) and _is_double(b) for a, b in pairwise(game.entries))


class Reenactment:
    def __init__(self, transcript: Transcript) -> None:
        self.match = Match.new(transcript.rules)
        self.marks: list[Mark] = []
        self.stood: list[Game] = []  # The game before each entry.
        self.comments: list[Comment] = []
        self.rollouts: list[FileRollout] = []
        self._actions = 0
        self._opened = 0  # the actions before this game's
        self._decision: int | None = None  # the action at which the entry made its choice
        self._number = 0
        self._entry = Entry(side=Side.WHITE)
        self._beavered = False
        self._repairs = 0
        self._later: list[Entry] = []
        self.game = self.match.game
        texts = [text for text in transcript.games if text.entries or text.outcome]
        left_out = transcript.left_out
        try:
            for text, following in zip_longest(texts or transcript.games[:1], texts[1:]):
                if self._is_after_match(text):
                    left_out = Entry(side=Side.WHITE, line=text.line)
                    break
                self._open(text)
                self._opened = self._actions
                for comment in text.comments:
                    self.comments += comments_of(comment, self._number + 1)
                self._follow_all(text.entries)
                self._close(text, following)
                self._number += self.game.last_event is not None
        except VideauError as error:
            raise at_line(self._entry.line, error) from None
        if left_out is not None:
            self._entry = left_out
            self._mark(Flaw.AFTER_MATCH)

    @property
    def illegal_plays(self) -> int:
        return sum(mark.flaw is Flaw.ILLEGAL_PLAY for mark in self.marks)

    def _apply(self, action: Action) -> None:
        if isinstance(action, RollDice):
            self._decision = self._actions + 1
        elif isinstance(action, Double | Take | Pass | Beaver):
            self._decision = self._actions
        self.match = self.match.apply(action)
        self.game = self.match.game
        self._actions += 1
        limits.check_cube(self.game.cube)

    def _mark(self, flaw: Flaw) -> None:
        text = excerpt(" ".join(self._entry.text.split()))
        self.marks.append(Mark(flaw, self._number, self._actions, self._entry.line, text))

    def _is_after_match(self, text: GameText) -> bool:
        """A won match goes on only from a score line which says that it was not won."""
        return self.match.is_over and not 0 < max(text.score or (0,)) < self.match.rules.length

    def _open(self, text: GameText) -> None:
        """Begin a game at its recorded score, if that is one at which a game can be played."""
        self._entry = Entry(side=Side.WHITE, line=text.line)
        self._beavered = False
        rules, previous, score = self.match.rules, self.match.game, self.match.score
        if text.score is not None and text.score != score:
            playable = not 0 < rules.length <= max(text.score) and min(text.score) >= 0
            if self._number or not playable:
                self._mark(Flaw.SCORE)
            if playable:
                limits.check_points(max(text.score))
                score = text.score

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

    def _follow_all(self, entries: list[Entry]) -> None:
        for index, self._entry in enumerate(entries, 1):
            self.stood.append(self.game)
            ahead = entries[index : index + _LOOK_AHEAD]
            self._later = [entry for entry in ahead if not isinstance(entry, Unreadable)]
            self._decision = None
            try:
                self._follow(self._entry)
            except limits.ReadingLimitError:
                raise
            except VideauError:
                self._mark(Flaw.UNREADABLE)
            self._annotate(self._entry)

    def _annotate(self, entry: Entry) -> None:
        """What is said of a set position is said of the state that it leaves."""
        game = self._number + 1
        action = (self._actions if self._decision is None else self._decision) - self._opened
        for comment in entry.comments:
            self.comments += comments_of(comment, game, None if self._is_past(action) else action)
        if entry.rollout and not self._is_past(action):
            self.rollouts.append(replace(entry.rollout, game=game, action=action))

    def _is_past(self, action: int) -> bool:
        return self.game.is_over and self._opened + action == self._actions

    def _follow(self, entry: Entry) -> None:
        if isinstance(entry, Unreadable):
            self._mark(Flaw.UNREADABLE)
        elif self.game.is_over:
            if not isinstance(entry, PositionEntry):
                self._mark(Flaw.AFTER_END)
        elif isinstance(entry, TurnEntry):
            self._turn(entry)
        elif isinstance(entry, CubeEntry):
            self._cube(entry)
        elif isinstance(entry, PositionEntry):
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
        if game.phase is not Phase.OPENING and not is_closed_out(game.position):
            self._mark(Flaw.MISSING_PLAY)
        self._apply(SetPosition(game.position_for(side), side))

    def _turn(self, turn: TurnEntry) -> None:
        side, dice = turn.side, turn.dice
        if dice is None:
            self._turn_without_dice(turn)
            return
        if self.game.phase is Phase.OPENING and not dice.is_double:
            dice = Roll(dice.high, dice.low) if side is Side.WHITE else Roll(dice.low, dice.high)
        else:
            if self.game.phase is Phase.OPENING:
                self._mark(Flaw.OPENING_DOUBLE)
            self._give_turn(side)
        self._apply(RollDice(dice))
        if turn.garbled:
            self._mark(Flaw.UNREADABLE)
        if turn.play is None:
            return
        outcome = self._judge(turn.play, dice)
        if isinstance(outcome, Play):
            self._apply(MakePlay(outcome))
        elif turn.garbled:
            if self._later:
                self._apply(SetPosition(self._lost_play(turn, dice, outcome).flipped(), side.other))
        elif turn.play == Written(()) or self._is_cut_short(turn, dice, outcome):
            pass  # A player may resign with the dice on the board.
        else:
            self._mark(Flaw.ILLEGAL_PLAY)
            self._apply(SetPosition(outcome.flipped(), side.other))

    def _turn_without_dice(self, turn: TurnEntry) -> None:
        if self.game.phase is not Phase.OPENING:
            self._give_turn(turn.side)
        self._mark(Flaw.UNREADABLE)
        position = self.game.position_for(turn.side)
        if isinstance(turn.play, Written):
            position = repair.forced(position, turn.play)[0]
        self._apply(SetPosition(position.flipped(), turn.side.other))

    def _lost_play(self, turn: TurnEntry, dice: Roll, as_read: Position) -> Position:
        self._repairs += 1
        if self._repairs > _MAX_REPAIRS or not isinstance(turn.play, Written):
            return as_read
        return repair.likeliest(self.game.position, dice, turn.play, self._later)

    def _is_cut_short(self, turn: TurnEntry, dice: Roll, reached: Position) -> bool:
        """Whether this is the last entry of its game, and the beginning of a legal play."""
        position, play = self.game.position, turn.play
        if self._later or turn.illegal:
            return False
        if isinstance(play, Written) and not repair.forced(position, play)[1]:
            return False
        return repair.is_begun(position, dice, reached)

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
                play, whole = repair.forced(position, play)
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

    def _setup(self, setup: PositionEntry) -> None:
        game, side = self.game, setup.side
        # GNU Backgammon puts its first player on roll in any position that it has imported.
        if self._later and (not setup.sure or game.phase is Phase.OPENING):
            side = self._later[0].side
        now = game.position_for(Side.WHITE), (game.cube, game.cube_owner)
        board, cube = setup.position or now[0], setup.cube or now[1]
        if (board, cube) == now:
            return
        if game.phase is not Phase.OPENING:
            self._mark(Flaw.ILLEGAL_PLAY if game.phase is Phase.MOVE else Flaw.POSITION_SET)
        self._apply(
            SetPosition(board if side is Side.WHITE else board.flipped(), side, None, *cube)
        )

    def _close(self, text: GameText, following: GameText | None) -> None:
        game, outcome = self.game, text.outcome
        self._entry = outcome or Entry(side=Side.WHITE, line=self._entry.line)
        if game.result is not None:
            if outcome and outcome.points and not self._agrees(outcome):
                self._mark(Flaw.RESULT)
            return
        next_score = following.score if following else None
        gains = [next_score[side] - game.score[side] if next_score else 0 for side in Side]
        gainer = Side(gains[1] > 0) if max(gains) > 0 == min(gains) else None
        if outcome is not None:
            winner = outcome.side if outcome.sure else gainer or self._likely_winner(outcome)
            self._concede(winner, self._points(outcome, winner, gains[winner] * (gainer is winner)))
        elif gainer is not None:
            self._concede(gainer, gains[gainer])
        elif following is not None and game.last_event is not None:
            self._mark(Flaw.UNFINISHED)

    def _points(self, outcome: WinEntry, winner: Side, gain: int) -> int:
        """What a resignation was worth. `gain` is what the next score line says, if anything."""
        cube, needed = self.game.cube, self._needed(winner)
        ends_match = outcome.ends_match and self.game.rules.length
        if not outcome.points:
            return gain or (max(needed, cube) if ends_match else cube)
        if outcome.points in (cube, 2 * cube, 3 * cube) or not self.game.rules.length:
            return outcome.points
        # Sites write any number at all when a player gives up the whole match.
        if outcome.points < needed and not ends_match:
            return outcome.points
        if 0 < gain < needed:
            self._mark(Flaw.RESULT)
            return gain
        return needed

    def _needed(self, side: Side) -> int:
        """What `side` needed to win the match; beyond any result in money play."""
        length = self.game.rules.length
        return length - self.game.score[side] if length else 4 * limits.MAX_POINTS

    def _agrees(self, outcome: WinEntry) -> bool:
        result = self.game.result
        if result is None or (outcome.sure and outcome.side is not result.winner):
            return False
        needed = self._needed(result.winner)
        return min(outcome.points or 0, needed) == min(result.points, needed)

    def _likely_winner(self, outcome: WinEntry) -> Side:
        able = [side for side in Side if self._needed(side) <= (outcome.points or 0)]
        if outcome.ends_match and len(able) == 1:
            return able[0]
        self._mark(Flaw.WINNER_GUESSED)
        white, black = self.game.position_for(Side.WHITE).pip_counts
        return Side(black < white)

    def _concede(self, winner: Side, points: int) -> None:
        """End a game that was not played out: the side that did not win resigned."""
        limits.check_points(points)
        game = self.game
        values = list(Win) if game.stakes.gammons_count else [Win.SINGLE]
        exact = [value for value in values if value * game.cube == points]
        if game.phase is Phase.DOUBLED and winner is game.turn and points == game.cube:
            self._apply(Pass())
        elif self._beavered and points == game.cube // 2:
            self._apply(SetResult(winner, points))  # The beaver or the raccoon was dropped.
        elif exact:
            self._apply(Resign(winner.other, exact[0]))
            self._apply(AcceptResignation())
        else:
            if points != self._needed(winner):
                self._mark(Flaw.RESULT)
            self._apply(SetResult(winner, points))


def _uses_cube(text: GameText) -> bool:
    return any(
        _is_double(entry)
        or (isinstance(entry, PositionEntry) and entry.cube not in (None, (1, None)))
        for entry in text.entries
    )
