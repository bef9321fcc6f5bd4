"""What the engine is asked about: a bare position, or a game or an ID that says the rest too."""

from videau.engine.limits import EngineError, check_position, checked_stakes
from videau.formats import Situation, parse_id
from videau.rules import Game, Position, Roll, Stakes
from videau.rules.dice import RollLike
from videau.rules.errors import N_

Subject = Position | Game | Situation | str


def read(
    subject: Subject, roll: RollLike | None, stakes: Stakes | None
) -> tuple[Position, Roll | None, Stakes]:
    """A roll or stakes that are given take the place of the subject's own."""
    if isinstance(subject, str):
        subject = parse_id(subject)
    if isinstance(subject, Game) and subject.is_over:
        raise EngineError(N_("The game is over."))
    if isinstance(subject, Game | Situation):
        roll = subject.dice if roll is None else roll
        stakes = subject.stakes if stakes is None else stakes
        subject = subject.position
    if not isinstance(subject, Position):
        raise TypeError(f"position must be a Game, an ID or a Position, not {subject!r}")
    check_position(subject)
    return subject, None if roll is None else Roll.of(roll), checked_stakes(stakes)


def read_with_roll(
    subject: Subject, roll: RollLike | None, stakes: Stakes | None
) -> tuple[Position, Roll, Stakes]:
    position, dice, stakes = read(subject, roll, stakes)
    if dice is None:
        raise EngineError(N_("The dice have not been rolled: give a roll, such as (3, 1)."))
    return position, dice, stakes
