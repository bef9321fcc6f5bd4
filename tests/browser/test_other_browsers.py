"""A whole game in Firefox and in WebKit, on the server and on the site."""

import shutil

import pytest
from browser import others
from browser.test_journeys import AUTOPLAY, computer  # noqa: F401

pytestmark = [pytest.mark.pocket, pytest.mark.xdist_group("others"), pytest.mark.timeout(600)]
BROWSERS = {"firefox-esr": others.firefox, "WebKitWebDriver": others.webkit}
OPTIONS = """localStorage["videau.options"] = '{"pace": 0, "cubeExplained": true}'"""
SCREEN = "(frames[0] ?? window).document"


@pytest.mark.parametrize("where", ["site", "published"], ids=["server", "site"])
@pytest.mark.parametrize("name", BROWSERS)
def test_a_game_is_played_through_and_is_still_there_after_a_restart(
    request, name, where, tmp_path
):
    if (program := shutil.which(name)) is None:
        pytest.skip(f"{name} is not installed")
    url, home = request.getfixturevalue(where).url, tmp_path / "browser"
    home.mkdir()
    with BROWSERS[name](program, home) as browser:

        def until(script, step, seconds=200):
            return others.until(browser, script, seconds, tmp_path / f"{step}.png")

        browser.open(url)
        until(f"!!{SCREEN}.querySelector('.hero') && window.videau?.isReady !== false", "home")
        browser.run(OPTIONS)
        browser.run(f"{SCREEN}.querySelector('button[form=against-computer]').click()")
        result = until(f"({AUTOPLAY})()", "result")
        browser.run("(window.before = true) && location.reload()")
        assert until(f"!window.before && ({AUTOPLAY})()", "again", 100) == result
