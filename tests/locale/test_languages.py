import pytest
from hypothesis import given
from hypothesis import strategies as st

from videau import Position
from videau.locale import negotiate, system_language, translator
from videau.rules import IllegalPlayError


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("fr-FR,fr;q=0.9,en;q=0.8", "fr"),
        ("en-US,en;q=0.9,fr;q=0.8", "en"),
        ("de, en;q=0.3, FR-ca; q=0.7", "fr"),
        ("fr;q=0", "en"),
        ("fr;q=high,;;,", "en"),
        ("frr", "en"),
        (None, "en"),
    ],
)
def test_the_browser_picks_the_language(header, language):
    assert negotiate(header) == language


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "fr_BE.UTF-8"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:fr:en"}, "fr"),
    ],
)
def test_the_system_picks_the_language(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == language


def test_a_refusal_is_worded_in_both_languages():
    with pytest.raises(IllegalPlayError) as refusal:
        Position.start().parse_play("24/19 6/5", (5, 1))
    assert translator("en").explain(refusal.value).startswith("Point 19 is closed")
    assert translator("fr").explain(refusal.value).startswith("La flèche 19 est fermée")


def test_numbers_follow_the_language():
    assert translator("fr").number(0.25, signed=True) == "+0,250"
    assert translator("en").number(-0.0001) == "0.000"
    assert translator("fr").percent(0.123) == "12,3\u202f%"


@given(st.floats(-1e6, 1e6) | st.integers(-2000, 2000).map(lambda n: n / 2000), st.integers(0, 3))
def test_numbers_round_as_pythons_do_with_no_grouping_and_no_negative_zero(value, digits):
    english, french = translator("en"), translator("fr")
    assert english.number(value, digits) == f"{value:z.{digits}f}"
    assert french.number(value, digits, signed=True) == f"{value:+z.{digits}f}".replace(".", ",")
    assert english.percent(value, digits) == f"{value:z.{digits}%}"
