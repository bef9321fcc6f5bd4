"""The words of an RTF text."""

import re

_FONT = re.compile(r"\\f(\d{1,9})(?!\d)[^;{}]{0,80}?\\fcharset(\d{1,3})")


def plain_text(data: bytes) -> str:
    """Text that is not RTF comes back as it is. Raises `ValueError` or `LookupError`."""
    from striprtf.striprtf import font_table_group, rtf_to_text

    text = data.decode("cp1252", "replace")
    if not text.lstrip().startswith("{\\rtf"):
        return text
    # The library's patterns for fonts and for links can take hours, so it gets neither as written.
    if table := font_table_group(text):  # type: ignore[no-untyped-call]
        fonts = "".join(f"\\f{font}\\fcharset{code} x;" for font, code in _FONT.findall(table))
        text = text.replace(table, f"{{\\fonttbl{fonts}}}", 1)
    text = text.replace("{\\field", "{\n\\field")
    words: str = rtf_to_text(text, errors="replace")  # type: ignore[no-untyped-call]
    # A character past U+FFFF comes as two halves.
    return words.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
