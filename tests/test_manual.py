"""The docs' examples run, what they name exists, and a French page keeps up with its twin."""

import doctest
import re
from pathlib import Path

import pytest

import videau
from videau.cli.program import build
from videau.locale import catalogue

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FRENCH = sorted(ROOT.glob("docs/fr/*.md"))
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def links(page, text=None):
    """The file and the anchor of each link in the page, or in that part of it."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text or prose(page))
    return [((page.parent / (file or page.name)).resolve(), anchor) for file, anchor in found]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def code(page):
    """Each span of code, and each line of a shell example."""
    scripts = re.findall(r"^```sh\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return re.findall(r"`([^`]+)`", prose(page)) + "".join(scripts).splitlines()


def in_english(page):
    return ROOT / "docs" / page.name if page in FRENCH else page


def in_french(page):
    return next((each for each in FRENCH if in_english(each) == page), page)


def outline(page):
    """What a translation keeps of each heading, paragraph, list item and row of a table."""
    parts = re.split(r"\n\n+|\n(?=\||- )", prose(page).strip())
    return [
        {
            "start": re.match(r"[#>|-]*", part)[0],
            "cells": part.count("|"),
            "code": part.count("`"),
            "numbers": sorted(re.findall(r"\d+", re.sub(r"\]\(.*?\)", "", part))),
            "links": [
                (in_english(file).name, anchor and anchors(file).index(anchor))
                for file, anchor in links(page, part)
            ],
        }
        for part in parts
    ]


def examples(page):
    """Without their comments."""
    return [re.sub(r" +# .*", "", each) for each in FENCED.findall(page.read_text("utf-8"))]


def buttons(page):
    return [re.sub(r"\n *", " ", each) for each in re.findall(r"\*\*([^*]+)\*\*", prose(page))]


@pytest.fixture(scope="module")
def labels():
    """Each text of the app with its French, and an ellipsis for each field."""
    return {
        tuple(re.sub(r"{\w+}", "…", text) for text in (message.id, message.string))
        for message in catalogue("fr")
        if not message.pluralizable
    }


each_french_page = pytest.mark.parametrize("page", FRENCH, ids=lambda page: page.stem)


@pytest.mark.parametrize("name", ["README.md", "README.fr.md", "docs/python.md"])
def test_examples(name):
    failed, attempted = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_the_package_docstring():
    assert doctest.testmod(videau) == (0, 2)


def test_links():
    found = [(page, *link) for page in PAGES for link in links(page)]
    assert any(anchor for *_, anchor in found)
    assert [
        (page, target.name, anchor)
        for page, target, anchor in found
        if not target.exists() or (anchor and anchor not in anchors(target))
    ] == []


def test_each_index_lists_every_page():
    pages = set(ROOT.glob("docs/*.md"))
    assert pages - {file for file, _ in links(ROOT / "README.md")} == set()
    assert set(map(in_french, pages)) - {file for file, _ in links(ROOT / "README.fr.md")} == set()


def test_the_pages_for_players_and_hosts_are_in_french():
    index = prose(ROOT / "README.md")
    rows = index[index.index("| Players |") : index.index("| Programmers |")]
    assert {file for file, _ in links(ROOT / "README.md", rows)} <= set(map(in_english, FRENCH))


@each_french_page
def test_twins_link_to_each_other_and_french_leads_to_french(page):
    twin, *others = (file for file, _ in links(page))
    assert (twin, links(twin)[0][0]) == (in_english(page), page)
    assert [file for file in others if file != in_french(file)] == []


@each_french_page
def test_twins_have_one_outline(page):
    assert outline(page) == outline(in_english(page))
    assert examples(page) == examples(in_english(page))


@each_french_page
def test_what_is_in_bold_is_a_label_of_the_app(page, labels):
    assert set(zip(buttons(in_english(page)), buttons(page), strict=True)) - labels == set()


def test_paths():
    """A path is checked when it starts in a folder of the repository or of the package."""
    homes = ROOT, ROOT / "src" / "videau"
    tops = "src|tests|docs|benchmarks|training|requirements|\\.ci|" + "|".join(
        folder.parent.name for folder in homes[1].glob("*/__init__.py")
    )
    paths = {
        path
        for page in PAGES
        for span in code(page)
        for path in re.findall(rf"(?<!\S)(?:{tops})/[a-z0-9_./-]*(?!\S)", span)
    }
    assert paths
    assert {path for path in paths if not any((home / path).exists() for home in homes)} == set()


def test_commands_and_their_options():
    program, shown, unknown = build(), set(), []
    for span in (span for page in PAGES for span in code(page)):
        if line := re.match(r"videau(?: ([a-z]+))?(?= |$)([^#]*)", span):
            shown.add(line[1])
            command = program.commands[line[1]] if line[1] else program
            options = {name for each in command.params for name in each.opts + each.secondary_opts}
            unknown += [
                (span, name) for name in re.findall(r"(?<!\S)--\S+", line[2]) if name not in options
            ]
    assert unknown == []
    assert shown >= set(program.commands)
