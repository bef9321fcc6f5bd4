"""The examples in the docs run, and their links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

import videau

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


@pytest.mark.parametrize("name", ["README.md", "README.fr.md", "docs/python.md"])
def test_examples(name):
    failed, attempted = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_the_package_docstring():
    assert doctest.testmod(videau) == (0, 2)


def test_links():
    links = [
        (page, target)
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, to) for page, to in links if not (page.parent / to).exists()] == []
