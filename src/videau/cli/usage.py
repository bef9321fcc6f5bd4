"""Typer's help frames and complaints, which it writes in English only, in the user's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from typer import BadParameter, TyperException
from typer.core import TyperCommand, TyperGroup

from videau.locale import N_, _
from videau.rules.errors import excerpt

_FRAME = (
    N_("Usage:"),
    N_("Arguments:"),
    N_("Options:"),
    N_("Commands:"),
    N_("default:"),
    N_("[required]"),
    N_("Show this message and exit."),
)
# By the type of the error from pydantic, with which Typer checks values.
_VALUE_FAULTS = {
    "less_than_equal": N_("{name} must be {limit} at most."),
    "greater_than_equal": N_("{name} must be {limit} at least."),
    "int_parsing": N_("{name} must be a whole number."),
    "float_parsing": N_("{name} must be a number."),
}


def _worded(page: str) -> str:
    for english in _FRAME:
        page = page.replace(english, _(english))
    return page


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _worded(super().get_help(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _explained(ctx):
            return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            name = excerpt(args[0])
            guess = _guess(get_close_matches(name, self.commands))
            ctx.fail(_("There is no command {name}.", name=name) + guess)
        return super().resolve_command(ctx, args)


class Command(TyperCommand):
    allow_extra_args = True  # They are refused below, in our words.

    def get_help(self, ctx: Any) -> str:
        return _worded(super().get_help(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _explained(ctx):
            extra = super().parse_args(ctx, args)
        if extra and not ctx.resilient_parsing:
            ctx.fail(_("This was not expected: {words}", words=excerpt(" ".join(extra))))
        return extra


@contextmanager
def _explained(ctx: Any) -> Iterator[None]:
    """A complaint for which we have no sentence is left as Typer wrote it."""
    try:
        yield
    except BadParameter as error:
        ctx.fail(_bad_value(error) or error.format_message())
    except TyperException as error:
        # Typer does not export the classes of its errors about options.
        name = getattr(error, "option_name", None)
        ctx.fail(_bad_option(ctx, excerpt(name), error) if name else error.format_message())


def _bad_option(ctx: Any, name: str, error: Any) -> str:
    for option in ctx.command.get_params(ctx):
        if name in (*option.opts, *option.secondary_opts):
            if option.is_flag:
                return _("{name} takes no value.", name=name)
            return _("{name} needs a value.", name=name)
    return _("There is no option {name}.", name=name) + _guess(sorted(error.possibilities or ()))


def _guess(names: list[str]) -> str:
    return " " + _("Did you mean {guess}?", guess=", ".join(names)) if names else ""


def _bad_value(error: Any) -> str | None:
    from pydantic import ValidationError

    name = error.param.get_error_hint().replace("'", "")
    if not error.message:
        return _("{name} is missing.", name=name)
    if choices := error.param.type_descriptor.choices:
        return _("{name} must be one of {choices}.", name=name, choices=", ".join(choices))
    if isinstance(error.__cause__, ValidationError):
        found = error.__cause__.errors()[0]
        if sentence := _VALUE_FAULTS.get(found["type"]):
            return _(sentence, name=name, limit=next(iter(found.get("ctx", {}).values()), None))
    return None


def explain_usage(error: TyperException) -> str:
    """What is wrong with the command line, and where its help is."""
    context = getattr(error, "ctx", None)
    command = "videau" if context is None else context.command_path
    return error.format_message() + "\n" + _("For help: {command} --help", command=command)
