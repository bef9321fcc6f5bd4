"""Why a table refuses what the rules alone would allow."""

from enum import Enum

from videau.locale import N_
from videau.rules import VideauError


class Refusal(Enum):
    NOT_FOUND = N_("There is no such match.")
    STALE = N_("The match has moved on since this page showed it.")
    NOT_YOUR_TURN = N_("It is not your turn.")
    NOT_SEATED = N_("Only the players of this match can do that.")
    NO_HELP = N_("Take-backs are for games against the computer.")
    NO_HINT = N_("There is nothing to decide now.")
    UNAIDED = N_("A match by link has no hints, and its review waits for the end.")
    DICE_NEEDED = N_("Enter what the two dice show.")
    DICE_NOT_YOURS = N_("Videau rolls the dice in this match.")
    DICE_STAND = N_("Only a roll of real dice can be corrected.")
    LAST_ROLL = N_("With this roll the computer wins the game, and it cannot be corrected then.")
    NOT_READY = N_("The game starts when both players are ready.")
    OFFER_REPEATED = N_("That resignation has just been declined.")
    SEAT_TAKEN = N_("Someone else has already accepted this invitation. You can still watch.")
    OWN_OPPONENT = N_("This browser already holds the other seat.")
    WRONG_KEY = N_("This link is incomplete, or a newer one has replaced it.")
    ABANDONED = N_("Your opponent has left this match for good.")
    NOT_OVER = N_("A rematch waits for the end of this match.")


class TableError(VideauError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.value)
        self.refusal = refusal
