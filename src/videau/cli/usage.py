"""Typer's help frames and complaints, which it writes in English only, in the user's language."""

from __future__ import annotations

import re
from typing import Any

from typer import TyperException
from typer.core import TyperCommand, TyperGroup

from videau.locale import N_, _

_FRAME = (
    N_("Usage:"),
    N_("Arguments:"),
    N_("Options:"),
    N_("Commands:"),
    N_("default:"),
    N_("[required]"),
    N_("Show this message and exit."),
)
_VALUE = r"Invalid value for '(?P<name>[^']+)': "
# A complaint that none of these matches is shown as Typer wrote it.
_COMPLAINTS = {
    r"Missing \w+ '(?P<name>[^']+)'": N_("{name} is missing."),
    r"No such option: (?P<name>.+) \(Possible options: (?P<guess>.+)\)": N_(
        "There is no option {name}. Did you mean {guess}?"
    ),
    r"No such option: (?P<name>.+)": N_("There is no option {name}."),
    r"No such command '(?P<name>.+)'\. Did you mean (?P<guess>.+)\?": N_(
        "There is no command {name}. Did you mean {guess}?"
    ),
    r"No such command '(?P<name>.+)'": N_("There is no command {name}."),
    r"Option '(?P<name>.+)' requires": N_("{name} needs a value."),
    r"Option '(?P<name>.+)' does not take": N_("{name} takes no value."),
    r"Got unexpected extra argument\S* \((?P<words>.+)\)": N_("This was not expected: {words}"),
    _VALUE + r".* less than or equal to (?P<limit>\S+)": N_("{name} must be {limit} at most."),
    _VALUE + r".* greater than or equal to (?P<limit>\S+)": N_("{name} must be {limit} at least."),
    _VALUE + r".* valid integer": N_("{name} must be a whole number."),
    _VALUE + r".* valid number": N_("{name} must be a number."),
    _VALUE + r".* is not one of (?P<choices>.+)\.": N_("{name} must be one of {choices}."),
}


def _worded(page: str) -> str:
    for english in _FRAME:
        page = page.replace(english, _(english))
    return page


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _worded(super().get_help(ctx))


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return _worded(super().get_help(ctx))


def explain_usage(error: TyperException) -> str:
    """What is wrong with the command line, and where its help is."""
    sentence = error.format_message()
    for pattern, ours in _COMPLAINTS.items():
        if found := re.match(pattern, sentence):
            values = {name: text.replace("'", "") for name, text in found.groupdict().items()}
            sentence = _(ours, **values)
            break
    context = getattr(error, "ctx", None)
    command = "videau" if context is None else context.command_path
    return sentence + "\n" + _("For help: {command} --help", command=command)
