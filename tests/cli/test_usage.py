"""A wrong command line is explained in the user's language."""

import pytest


@pytest.mark.parametrize(
    ("line", "english", "french"),
    [
        ("hint", "ID is missing.", "Il manque ID."),
        ("hint x --zzz", "There is no option --zzz.", "Il n’y a pas d’option --zzz."),
        ("hint x --dept 1", "Did you mean --deep, --depth", "Vouliez-vous dire --deep, --depth"),
        ("zzz", "There is no command zzz.", "Il n’y a pas de commande zzz."),
        ("hnt", "Did you mean hint?", "Vouliez-vous dire hint"),
        ("hint x --depth", "--depth needs a value.", "Il faut une valeur après --depth."),
        ("show x --json=1", "--json takes no value.", "--json ne prend pas de valeur."),
        ("--version=1", "--version takes no value.", "--version ne prend pas de valeur."),
        ("--zzz", "There is no option --zzz.", "Il n’y a pas d’option --zzz."),
        ("bench \x1b[2J", "This was not expected:  [2J", " [2J"),
        ("bench now", "This was not expected: now", "Argument en trop"),
        ("hint x --depth 9", "--depth must be 3 at most.", "--depth doit valoir au plus 3."),
        ("play --level 0", "--level must be 1 at least.", "--level doit valoir au moins 1."),
        ("play --level x", "--level must be a whole number.", "un nombre entier."),
        ("rollout x --confidence y", "--confidence must be a number.", "un nombre."),
        ("show x --rules chess", "must be one of classic, money, match.", "classic, money, match."),
    ],
)
def test_a_complaint_names_its_cause(videau, line, english, french):
    for language, sentence, pointer in (("en", english, "For help"), ("fr", french, "Pour l’aide")):
        run = videau("--lang", language, *line.split())
        assert (run.status, run.out) == (2, "")
        assert sentence in run.err
        assert pointer in run.err


def test_the_help_that_is_offered_is_the_commands(videau):
    assert videau("--lang", "en", "hint").err.endswith("For help: videau hint --help\n")
