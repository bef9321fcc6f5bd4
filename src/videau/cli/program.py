"""Gathers the commands, chooses the language, and turns errors into sentences.

A command is a module with a function of the same name, a `HELP` sentence and `EXAMPLES`; a
keyword takes an underscore. Every module is imported at start, so each keeps its heavy imports
inside its function.
"""

import io
import re
import sys
from collections.abc import Sequence
from enum import StrEnum
from importlib import import_module
from typing import Annotated, Any

import typer

import videau
from videau import locale
from videau.cli.common import complain
from videau.cli.serve import LanOption, serve
from videau.cli.usage import Command, Group, explain_usage
from videau.locale import N_, _
from videau.rules import VideauError

COMMANDS = (
    "serve",
    "play",
    "show",
    "plays",
    "hint",
    "rollout",
    "review",
    "convert",
    "external",
    "duel",
    "bench",
    "export",
    "import_",
    "backup",
    "restore",
    "site",
)

HELP = N_("Backgammon in French and English. With no command, opens the app in your browser.")
EXAMPLES = ("videau", "videau --lang fr play", "videau hint 4HPwATDgc/ABMA --dice 31")

# Typer's own options, which it words in English only.
_BUILT_IN_HELP = {
    "install_completion": N_("Install completion for the current shell."),
    "show_completion": N_("Print the completion script for the current shell."),
}
_BARE_XGID = re.compile(r"-[-A-Oa-o]*(:-?\w+){5,}\s*")


class Language(StrEnum):
    EN = "en"
    FR = "fr"


def _root(
    context: typer.Context,
    lang: Annotated[
        Language | None, typer.Option(help=N_("Use this language instead of the system's."))
    ] = None,
    lan: LanOption = False,
    version: Annotated[bool, typer.Option("--version", help=N_("Print the version."))] = False,
) -> None:
    context.obj = lang and lang.value
    if version:
        print(f"videau {videau.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve(context, lan=lan)


def build() -> Any:
    """The command tree, worded in the current language."""
    app = typer.Typer(cls=Group, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True, help=_(HELP), epilog=_epilog(EXAMPLES))(_root)
    for name in COMMANDS:
        module = import_module(f"videau.cli.{name}")
        summary, epilog = _(module.HELP), _epilog(module.EXAMPLES)
        register = app.command(
            name.rstrip("_"), cls=Command, help=summary, short_help=summary, epilog=epilog
        )
        register(getattr(module, name))
    group: Any = typer.main.get_command(app)
    for command in (group, *group.commands.values()):
        for parameter in command.params:
            if english := _BUILT_IN_HELP.get(parameter.name, parameter.help):
                parameter.help = _(english)
    return group


def _epilog(examples: Sequence[str]) -> str:
    # A paragraph that starts with a backspace is not wrapped, so examples can be copied.
    return "\n  ".join(["\b\n" + _("Examples:"), *examples])


def _arranged(words: Sequence[str]) -> tuple[list[str], str | None]:
    """Let `--lang` stand anywhere, and keep a bare XGID from passing for an option."""
    rest: list[str] = []
    language = None
    remaining = iter(words)
    for word in remaining:
        if word == "--lang" or word.startswith("--lang="):
            language = word.partition("=")[2] or next(remaining, "")
        else:
            rest.append(f"XGID={word}" if _BARE_XGID.fullmatch(word) else word)
    return ([] if language is None else ["--lang", language]) + rest, language


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command, then exit: 0 for success, 1 for bad input, 2 for a wrong command line."""
    words, language = _arranged(sys.argv[1:] if arguments is None else arguments)
    locale.use(language or locale.system_language())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(build().main(words, prog_name="videau", standalone_mode=False) or 0)
    except typer.TyperException as error:
        complain(explain_usage(error))
        sys.exit(2)
    except typer.Abort:
        pass
    except VideauError as error:
        complain(error)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        complain(f"{place}{error.strerror or error}")
    sys.exit(1)
