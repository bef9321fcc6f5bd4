"""French and English, for pages and commands alike.

English sentences are the keys. The web app asks for one `translator(language)` per request; a
command calls `use(language)` once, then `_`.
"""

from __future__ import annotations

import gettext
import io
import locale
import os
import sys
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from videau.rules.errors import N_, VideauError

if TYPE_CHECKING:
    from babel.messages import Catalog

__all__ = [
    "LANGUAGES",
    "N_",
    "Translator",
    "_",
    "current",
    "negotiate",
    "ngettext",
    "system_language",
    "translator",
    "use",
]

LANGUAGES = {"en": "English", "fr": "Français"}
DEFAULT = "en"


@dataclass(frozen=True)
class Translator:
    """One language; safe to share between threads.

    Keyword arguments fill `{name}` fields. `catalogue` suits Jinja's i18n extension.
    """

    language: str
    catalogue: gettext.NullTranslations

    def gettext(self, message: str, /, **values: object) -> str:
        text = self.catalogue.gettext(message) if message else message
        return text.format(**values) if values else text

    __call__ = gettext

    def ngettext(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        """Choose by `count`, which also fills `{count}`."""
        return self.catalogue.ngettext(singular, plural, count).format(count=count, **values)

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        """For an English word with several translations."""
        text = self.catalogue.pgettext(context, message)
        return text.format(**values) if values else text

    def explain(self, error: VideauError) -> str:
        """An error as a sentence for the user, without its rule number."""
        values = {
            name: self.explain(value) if isinstance(value, VideauError) else value
            for name, value in error.values.items()
        }
        return self.catalogue.gettext(error.template).format(**values)

    def number(self, value: float, digits: int = 3, *, signed: bool = False) -> str:
        from babel.numbers import format_decimal

        pattern = "+{0};-{0}" if signed else "{0}"
        # Adding zero takes the sign off a negative zero.
        rounded = round(float(value), digits) + 0.0
        return format_decimal(rounded, pattern.format(f"{0:.{digits}f}"), self.language)

    def percent(self, share: float, digits: int = 1) -> str:
        """0.123 as `12.3%` or `12,3 %`."""
        return self.gettext("{number}%", number=self.number(100 * share, digits))


def catalogue(language: str) -> Catalog:
    """A language's `.po` file. It is read as it is, so no build step can go stale."""
    from babel.messages.pofile import read_po

    with files(__name__).joinpath(f"{language}.po").open("rb") as source:
        return read_po(source, locale=language, abort_invalid=True)


@cache
def _translator(language: str) -> Translator:
    if language == DEFAULT:
        return Translator(language, gettext.NullTranslations())
    from babel.messages.mofile import write_mo

    compiled = io.BytesIO()
    write_mo(compiled, catalogue(language))
    compiled.seek(0)
    return Translator(language, gettext.GNUTranslations(compiled))


def translator(language: str | None) -> Translator:
    """The translator for `fr`, `fr-CA` or `fr_FR.UTF-8`; English for a language that we lack."""
    return _translator(_known(language or "") or DEFAULT)


def negotiate(accept_language: str | None) -> str:
    """Our best language for a browser's `Accept-Language` header."""
    best, best_weight = DEFAULT, 0.0
    for item in (accept_language or "").split(",")[:64]:
        tag, _semicolon, quality = item.partition(";")
        try:
            weight = float(quality.strip().removeprefix("q=") or 1)
        except ValueError:
            continue
        if (language := _known(tag)) and weight > best_weight:
            best, best_weight = language, weight
    return best


def system_language() -> str:
    """The user's language, from the usual variables or, without them, the system's setting."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return next(filter(None, map(_known, value.split(":"))), DEFAULT)
    if sys.platform == "win32":
        import ctypes

        code = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return _known(locale.windows_locale.get(code, "")) or DEFAULT
    return DEFAULT


def _known(tag: str) -> str | None:
    language = tag.strip().lower().replace("_", "-").replace(".", "-").partition("-")[0]
    return language if language in LANGUAGES else None


_language: ContextVar[str] = ContextVar("language", default=DEFAULT)


def use(language: str) -> None:
    """Choose the language of `_` and `ngettext` in this thread or task."""
    _language.set(language)


def current() -> Translator:
    return translator(_language.get())


def _(message: str, /, **values: object) -> str:
    """Translate into the language chosen with `use`, and fill `{name}` fields."""
    return current().gettext(message, **values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    return current().ngettext(singular, plural, count, **values)
