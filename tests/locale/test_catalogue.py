"""Nothing that a user reads may be missing from the French catalogue."""

import ast
import io
import re
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path

import jinja2
import pytest
from babel.messages.extract import extract

import videau
from videau.locale import LANGUAGES, catalogue

SOURCE = Path(videau.__file__).parent
EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2", ".svg": "jinja2"}
FIELD = re.compile(r"\{\w+[^{}]*\}|%\(\w+\)[sd]")
# base.html puts this block inside a class attribute, where nobody reads it.
CLASS_BLOCK = re.compile(r"\{% block width %\}\w*\{% endblock %\}")
SAME_IN_BOTH = {"Videau", "XGID", "PR", *LANGUAGES.values()}


def marked_sentences():
    """Each (context, English sentence) in the source, with a place where it stands."""
    found = {}
    for path in sorted(SOURCE.rglob("*")):
        if method := EXTRACTORS.get(path.suffix):
            options = {"trimmed": "true", "silent": "false"}
            # Jinja's extractor sees no call of a method, such as `_.ngettext(…)`.
            source = io.BytesIO(re.sub(rb"\b_\.(?=\w*gettext\()", b"", path.read_bytes()))
            for line, message, _, context in extract(method, source, options=options):
                english = message if isinstance(message, str) else message[0]
                found[context, english] = f"{path.relative_to(SOURCE)}:{line}"
    return found


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


@pytest.fixture(scope="module")
def marked():
    return marked_sentences()


@pytest.fixture(scope="module")
def french():
    return [message for message in catalogue("fr") if message.id]


def test_every_sentence_has_its_french(marked, french):
    done = {(m.context, forms(m.id)[0]) for m in french if all(forms(m.string)) and not m.fuzzy}
    assert len(marked) > 50
    assert [f"{place}: {key[1]}" for key, place in marked.items() if key not in done] == []


def test_the_catalogue_holds_nothing_unused(marked, french):
    assert [m.id for m in french if (m.context, forms(m.id)[0]) not in marked] == []


def test_a_sentence_has_one_translation():
    text = (SOURCE / "locale" / "fr.po").read_text(encoding="utf-8")
    keys = Counter(re.findall(r"^(?:msgctxt .*\n)?msgid .*", text, flags=re.MULTILINE))
    assert [key for key, count in keys.items() if count > 1] == []


def test_french_fills_the_same_fields(french):
    def fields(text):
        return set(FIELD.findall(" ".join(forms(text))))

    assert [m.id for m in french if fields(m.id) != fields(m.string)] == []


def test_french_punctuation_takes_a_no_break_space(french):
    careless = re.compile(r"(?<![\u202f\u00a0])(?:[?!;:](?=\s|$)|»)|«(?![\u202f\u00a0])")
    assert [text for m in french for text in forms(m.string) if careless.search(text)] == []


@pytest.mark.parametrize(
    ("english", "word"),
    [
        (r"\bbuilders?\b", "constructeur"),
        (r"^A double:|^Doubles\b|\bAny doubles\b", "doublet"),
        (r"\b(?:[Mm]oney play|[Ff]or money)\b", "money game"),
        (r"\b[Rr]ollouts?\b|\bRoll it out\b", "rollout"),
    ],
)
def test_a_thing_has_one_name(french, english, word):
    found = [forms(m.string)[0] for m in french if re.search(english, forms(m.id)[0])]
    assert found
    assert [text for text in found if word not in text.lower()] == []


def test_the_coach_names_a_point_by_its_number(marked, french):
    coach = [
        text
        for m in french
        if re.match(r"coach.(reasons|explain)", marked.get((m.context, forms(m.id)[0]), ""))
        for text in forms(m.string)
    ]
    assert len(coach) > 100
    assert [text for text in coach if "flèche" in text] == []


def test_no_sentence_hides_from_the_extractor(marked):
    """Babel misses a marked sentence inside another's call, which then stays in English."""
    known = {english for _context, english in marked}
    hidden = [
        node.args[0].value
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", None) in ("_", "N_")
        and isinstance(node.args[0], ast.Constant)
        and node.args[0].value not in known
    ]
    assert hidden == []


class VisibleText(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts = []
        self.in_code = False

    def handle_starttag(self, tag, attrs):
        self.in_code = tag in ("script", "style", "code", "kbd")
        spoken = ("alt", "title", "placeholder", "aria-label", "aria-description")
        self.texts += [value for name, value in attrs if name in spoken and value]

    def handle_endtag(self, tag):
        self.in_code = False

    def handle_data(self, data):
        if not self.in_code:
            self.texts.append(data)


def unmarked_words(template):
    """The words that a template shows without passing them to gettext."""
    template = CLASS_BLOCK.sub("", template)
    tree = jinja2.Environment(extensions=["jinja2.ext.i18n"], autoescape=True).parse(template)
    page = VisibleText()
    page.feed(" ".join(node.data for node in tree.find_all(jinja2.nodes.TemplateData)))
    page.close()
    return [w for w in re.findall(r"[^\W\d_]{2,}", " ".join(page.texts)) if w not in SAME_IN_BOTH]


def unmarked_literals(script):
    """The literal words that a script puts on the page or in a dialog."""
    sink = (
        r"(?:\.(?:textContent|innerText|title|placeholder|ariaLabel)\s*=|\b(?:alert|confirm)\("
        r"""|["'](?:aria-label|title)["']\s*[,:])"""
    )
    literals = re.findall(sink + r"""\s*(["'`])(.*?)\1""", script)
    bare = (re.sub(r"\$\{.*?(\}|$)", "", text) for _, text in literals)
    return [w for text in bare for w in re.findall(r"[^\W\d_]{2,}", text) if w not in SAME_IN_BOTH]


def test_the_detectors_see_unmarked_text():
    page = '<p title="Help">{{ _("Roll") }} {% trans %}Take{% endtrans %} Pass</p>'
    assert unmarked_words(page) == ["Help", "Pass"]
    assert unmarked_literals('a.textContent = `${name} wins`; b.title = t("undo");') == ["wins"]


@pytest.mark.parametrize(
    ("suffix", "unmarked"), [("html", unmarked_words), ("js", unmarked_literals)]
)
def test_pages_show_no_unmarked_text(suffix, unmarked):
    found = {path.name: unmarked(path.read_text("utf-8")) for path in SOURCE.rglob(f"*.{suffix}")}
    assert {name: words for name, words in found.items() if words} == {}
