"""As the manual says, an argument of the wrong type raises a `TypeError`, which names it."""

import io

import pytest

from videau import Game, Match, Position, coach, formats


@pytest.mark.parametrize(
    ("function", "arguments", "said"),
    [
        (Game.new, ["money"], "rules must be a Rules, such as"),
        (Match.new, ["7"], "not '7'"),
        (formats.Situation.of, [Position.start()], "game must be a Game"),
        (formats.to_svg, ["4HPwATDgc/ABMA"], "must be a Situation"),
        (formats.to_text, [None], "must be a Situation"),
        (formats.parse_id, [b"4HPwATDgc/ABMA"], "text must be a str"),
        (formats.read_match, [io.BytesIO()], "bytes or its path"),
        (formats.read_match, [formats.write_match(Match.new(3), "mat")], "text.encode"),
        (formats.write_match, [Game.new(), "mat"], "a Record or a Match"),
        (formats.export_warnings, [Game.new(), "mat"], "a Record or a Match"),
        (formats.write_archive, [[Game.new()]], "a Record or a Match"),
        (coach.review_match, [Game.new()], "bytes or its path"),
        (coach.review_decision, [Position.start(), "double"], "a Game or an ID"),
    ],
)
def test_the_error_says_what_was_wanted(function, arguments, said):
    with pytest.raises(TypeError, match=said):
        function(*arguments)
