"""The words that a player may type, on a page or in the terminal."""

from videau.locale import N_, Translator, translator

COMMANDS = {
    "roll": N_("roll, r"),
    "double": N_("double, redouble"),
    "take": N_("take, accept"),
    "pass": N_("pass, drop"),
    "beaver": N_("beaver"),
    "accept": N_("accept, yes"),
    "decline": N_("decline, no"),
    "hint": N_("hint"),
    "undo": N_("undo"),
    "take_back": N_("take back, back"),
    "correct": N_("correct, fix"),
    "resign": N_("resign"),
    "position": N_("position, board"),
    "help": N_("help"),
}


def commands(_: Translator) -> dict[str, list[str]]:
    """Each command's spellings: the page's language first, then English."""
    return {
        name: [word.strip() for each in (_, translator("en")) for word in each(words).split(",")]
        for name, words in COMMANDS.items()
    }
