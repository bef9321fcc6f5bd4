"""What people and programs have said of a match: comments, and rollouts."""

import re
import unicodedata

LONGEST_COMMENT = 20_000

_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# Control characters could drive a terminal, and neither they nor lone surrogates can be stored.
_UNPRINTABLE = re.compile("[\0-\b\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def clean_comment(text: str) -> str:
    """Its lines and their indents are kept."""
    plain = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", _LINE_END.sub("\n", text)))
    return "\n".join(line.rstrip() for line in plain.split("\n")).strip()
