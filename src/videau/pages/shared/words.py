"""The sentences that scripts put together. They hold no words of their own."""

from videau.formats.limits import TOO_LARGE
from videau.locale import N_, Translator

BODY_BYTES = 64 * 1024
TOO_MUCH = N_("This is more than Videau takes at once: the limit is {limit} kB.")

WORDS = {
    "offline": N_("Videau does not answer. Is it still running?"),
    "failed": N_("Something went wrong. Reload the page: your match is saved."),
    "roll": N_("Roll"),
    "enterDice": N_("Enter the dice"),
    "diceTitle": N_("What do the dice show?"),
    "correctTitle": N_("Correct the roll"),
    "lastRollTitle": N_("Is this the right roll?"),
    "confirm": N_("Confirm"),
    "ready": N_("I am ready"),
    "yourTurn": N_("Your turn"),
    "dropped": N_("{name} is not connected."),
    "back": N_("{name} is back."),
    "copied": N_("Copied"),
    "die": N_("Die {number}"),
    "rollFirst": N_("Roll the dice first."),
    "notNow": N_("That is not possible at the moment."),
    "nextDie": N_("Now play the {die}."),
    "complete": N_("Confirm your play, or undo it."),
    "thinking": N_("Looking for the best play…"),
    "pips": N_("Pips: White {white}, Black {black}"),
    "resignTitle": N_("Resign this game?"),
    "resignText": N_("Choose what you offer to lose. Your opponent may accept or play on."),
    "rule": N_("Rule {number}"),
    "point": N_("Point {number}"),
    "bar": N_("Bar"),
    "off": N_("Borne off"),
    "empty": N_("empty"),
    "step": N_("{start} to {end}."),
    "stepHit": N_("{start} to {end}, hitting."),
    "stepOff": N_("{start} borne off."),
    "imported": N_("Imported: {added}. Already there: {known}. Refused: {refused}."),
    "importing": N_("Importing: {done} of {total}"),
    "importEnded": N_("The import has ended: see its report."),
    "importLost": N_(
        "The import was interrupted. What was imported is kept: import it again for the rest."
    ),
    "exporting": N_("Exporting: {done} of {total}"),
    "exported": N_("Matches exported: {matches}."),
    "exportLost": N_("The export stopped before its end, so that file is of no use. Try again."),
    "leftOut": N_("Match {id} is damaged, and was left out."),
    "tooLarge": TOO_LARGE,
    "unreadable": N_("This cannot be opened. If it is a folder, drop the files in it."),
    "diceRight": N_("Checked: the seed has this hash, and gives every one of these rolls."),
    "diceWrong": N_("This seed does not give this hash and these rolls."),
    "diceOurs": N_(
        "Checked: the hash is the one that this browser saw, its own part was used, "
        "and every roll follows."
    ),
    "diceNotOurs": N_("These are not the hash and the part that this browser kept for the game."),
}


def _plurals(_: Translator) -> dict[str, dict[str, str]]:
    """The sentences that change with a `count`, under the names of Unicode's plural rules."""

    def ngettext(singular: str, plural: str) -> dict[str, str]:
        one, other = (_.catalogue.ngettext(singular, plural, count) for count in (1, 2))
        return {"one": one, "other": other}

    return {
        "pip": ngettext("pip", "pips"),
        "whites": ngettext("{count} white checker", "{count} white checkers"),
        "blacks": ngettext("{count} black checker", "{count} black checkers"),
    }


def script_words(_: Translator) -> dict[str, str | dict[str, str]]:
    words = {key: _(sentence) for key, sentence in WORDS.items()}
    return {**words, **_plurals(_), "tooMuch": _(TOO_MUCH, limit=BODY_BYTES // 1024)}
