"""A roll of real dice, as people type it."""

import re
import unicodedata

from videau.locale import N_
from videau.rules import Roll, VideauError
from videau.rules.errors import excerpt

_NOT_A_ROLL = N_("“{text}” is not a roll. Type what the two dice show, from 1 to 6, such as 3-1.")

# The last of each is its key on a French keyboard, without Shift.
_FACES = (
    ("1", "⚀", "one", "ace", "un", "as", "&"),
    ("2", "⚁", "two", "deux", "é"),
    ("3", "⚂", "three", "trois", '"'),
    ("4", "⚃", "four", "quatre", "'"),
    ("5", "⚄", "five", "cinq", "("),
    ("6", "⚅", "six", "-"),
)
_SPOKEN = {name: face for face, names in enumerate(_FACES, 1) for name in names[:-1]}
_UNSHIFTED = {names[-1]: face for face, names in enumerate(_FACES, 1)}
_DOUBLE = ("double", "doubles", "doublet")
_FILLERS = ("and", "et", "x", "s")


def typed_roll(text: str) -> Roll:
    """Reads `31`, `3-1`, `3 and 1`, `(3, 1)`, `double six` and their like, in the order typed."""
    plain = unicodedata.normalize("NFKC", text).casefold().strip()
    if len(plain) == 2 and set(plain) <= _UNSHIFTED.keys():
        return Roll(_UNSHIFTED[plain[0]], _UNSHIFTED[plain[1]])
    words = [word for word in re.findall(r"\d|[⚀-⚅]|[^\W\d]+", plain) if word not in _FILLERS]
    if len(words) == 2 and words[0] in _DOUBLE:
        singular = (words[1], words[1].removesuffix("s"), words[1].removesuffix("es"))
        words = [next((word for word in singular if word in _SPOKEN), "")] * 2
    if len(words) != 2 or not set(words) <= _SPOKEN.keys():
        raise VideauError(_NOT_A_ROLL, text=excerpt(text.strip()))
    return Roll(_SPOKEN[words[0]], _SPOKEN[words[1]])
