"""Every style, script and template works in the oldest browsers that Videau names."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import videau.pages

HERE = Path(__file__).parent
WEB = Path(videau.pages.__file__).parent

# A browser that lacks one of these ignores it, and loses only this.
NICETIES = {
    "the shape of a pointer, where there is none": ("cursor",),
    "no grip on a field, where there is none": ("resize",),
    "no grey flash on a tap": ("-webkit-tap-highlight-color",),
    "even lines": ("text-wrap",),
    "a thinner scroll bar": ("scrollbar-width",),
    "the margins and columns of the printed rules": ("@page", "break-before"),
    "a hint to a keyboard on the screen": ("[autocapitalize]",),
    "a tap beside a dialog, which has a Close button": ("[closedby]",),
}


def missing(*paths):
    if not shutil.which("node") or not (HERE.parents[1] / "node_modules" / "@mdn").is_dir():
        pytest.skip("browser-compat data is not installed: run npm ci")
    command = ["node", HERE / "compat.js", *paths]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def test_the_pages_use_nothing_that_the_oldest_browsers_lack():
    found = missing(*(path for kind in ("css", "js", "html") for path in WEB.rglob(f"*.{kind}")))
    harmless = {name for names in NICETIES.values() for name in names}
    assert {name: at for name, at in found.items() if name.split(":")[0] not in harmless} == {}


def test_the_check_sees_each_kind_of_feature(tmp_path):
    samples = {
        "new.css": """:root { --ink: light-dark(red, blue); }
            a { & b { top: 0; } }
            a:popover-open { field-sizing: content; align-content: safe center; }
            @starting-style { a { top: 0; } }""",
        "new.js": "a.checkVisibility(); a.popover; Promise.withResolvers(); /(?<=a)b/;"
        "requestIdleCallback(a); new CloseWatcher();",
        "new.html": '<search><button popovertarget="{{ a }}"></button></search>',
    }
    for name, text in samples.items():
        (tmp_path / name).write_text(text)
    assert missing(*tmp_path.iterdir()).keys() >= {
        *("light-dark()", "nesting", ":popover-open", "field-sizing", "align-content: safe"),
        *("@starting-style", "checkVisibility", "popover", "Promise.withResolvers", "lookbehind"),
        *("requestIdleCallback", "CloseWatcher", "<search>", "[popovertarget]"),
    }
