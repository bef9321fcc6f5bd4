"""Bytes to text, for files and standard input alike."""

from typing import BinaryIO, cast

from videau.formats.errors import FormatError
from videau.rules.errors import N_


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, even mixed, with plain line ends and no control characters."""
    import ftfy

    keep_spelling = ftfy.TextFixerConfig(
        unescape_html=False,
        fix_latin_ligatures=False,
        fix_character_width=False,
        uncurl_quotes=False,
        normalization=None,
        explain=False,
    )
    try:
        # All at once: ftfy settles on an encoding at the first piece that it is given.
        return "".join(ftfy.fix_file(cast("BinaryIO", [data]), config=keep_spelling))
    except UnicodeDecodeError:
        raise FormatError(N_("This UTF-16 text is damaged or cut inside a character.")) from None
