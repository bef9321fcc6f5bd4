"""The glossary, and the words that the pages' script marks with it."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import videau
from videau.coach.lessons import glossary, lessons
from videau.locale import translator
from videau.pages.shared.terms import term_views

SCRIPT = Path(videau.__file__).parent / "pages/shared/scripts/spotting.js"
MARKED = {
    "en": {
        "Enter from the bar with bar/21, then make your bar point.": ["bar point"],
        "Backgammon is a race, with checkers to spare.": [],
        "At gammon-go, a gammon wins.": ["gammon-go", "gammon"],
        "An advanced anchor is an advanced anchor.": ["advanced anchor"],
        "A blot, a blot and a blot.": ["blot"],
        "Blots, shots, a prime, tempo and timing.": ["prime", "tempo", "timing"],
        "You lose your market at 2-away.": ["market", "2-away"],
    },
    "fr": {
        "Un dé porte à six flèches, et la sécurité prime.": [],
        "Cela a marché : vous êtes sur la barre, pile au bon moment.": [],
        "Faites le bar, une bonne porte, puis une prime.": ["bar", "porte", "prime"],
        "L’équité, sans perdre votre marché.": ["équité", "marché"],
        "La barre sépare votre jan extérieur du reste.": ["jan extérieur"],
        "Prenez l’ancre, près du PR.": ["ancre", "PR"],
    },
}


@pytest.mark.parametrize("language", MARKED)
def test_a_few_terms_are_marked_once_each_and_only_in_their_own_sense(language):
    if not shutil.which("node"):
        pytest.skip("Node is not installed")
    program = f"""
        import {{ spot }} from "{SCRIPT.as_uri()}";
        const terms = {json.dumps(term_views(translator(language)))};
        const words = (text) => spot(text, terms).map(({{ start, end }}) => text.slice(start, end));
        console.log(JSON.stringify({json.dumps(list(MARKED[language]))}.map(words)));
    """
    printed = subprocess.check_output(["node", "--input-type=module"], input=program.encode())
    assert json.loads(printed) == list(MARKED[language].values())


def test_each_term_is_in_both_languages_and_leads_to_a_lesson_that_exists():
    careless = re.compile(r"(?<!\u202f)[?!;:%»]|«(?!\u202f)|'")
    for term in glossary():
        assert all((term.name.en, term.name.fr, term.means.en, term.means.fr))
        assert not careless.search(term.means.fr), term.id
        assert term.lesson is None or term.lesson in lessons()
