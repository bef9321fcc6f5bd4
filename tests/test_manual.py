"""The examples in the docs run, and the links, paths and commands that they name exist."""

import doctest
import re
from pathlib import Path

import pytest

import videau
from videau.cli.program import build

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def code(page):
    """Each span of code, and each line of a shell example."""
    scripts = re.findall(r"^```sh\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return re.findall(r"`([^`]+)`", prose(page)) + "".join(scripts).splitlines()


@pytest.mark.parametrize("name", ["README.md", "README.fr.md", "docs/python.md"])
def test_examples(name):
    failed, attempted = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_the_package_docstring():
    assert doctest.testmod(videau) == (0, 2)


def test_links():
    found = [
        (page.name, page.parent / (file or page.name), anchor)
        for page in PAGES
        for file, anchor in links(page)
    ]
    assert any(anchor for *_, anchor in found)
    assert [
        (name, target.name, anchor)
        for name, target, anchor in found
        if not target.exists() or (anchor and anchor not in anchors(target))
    ] == []


@pytest.mark.parametrize("name", ["README.md", "README.fr.md"])
def test_the_index_lists_every_page(name):
    linked = {ROOT / file for file, _ in links(ROOT / name)}
    assert set(ROOT.glob("docs/*.md")) - linked == set()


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
