"""Against a closed board people do not roll, and their records have one side play twice."""

import subprocess

import pytest

from videau import formats
from videau.formats import Format
from videau.formats.writers import losses
from videau.rules import Match, Phase, RollDice, SetPosition
from videau.rules.position import is_closed_out


@pytest.mark.parametrize("to", [Format.MAT, Format.SGF])
def test_gnu_backgammon_gives_back_a_match_with_skipped_turns(shared, gnubg, tmp_path, to):
    whole = formats.read_match((shared / "matches/public/classic-04.mat").read_bytes())
    match, actions = Match.new(whole.match.rules), iter(whole.match.actions)
    for action in actions:
        game = match.game
        is_shut_out = game.phase is Phase.ROLL and is_closed_out(game.position)
        if is_shut_out and isinstance(action, RollDice):
            action, _ = SetPosition(game.position.flipped(), game.turn.other), next(actions)
        match = match.apply(action)
    record = formats.Record(match)
    assert any("closed out" in sentence for sentence in losses(record, to))
    (tmp_path / f"in.{to}").write_text(formats.write_match(record, to), "utf-8")
    orders = f"{'import mat' if to is Format.MAT else 'load match'} in.{to}\nexport match mat out\n"
    run = [gnubg, "-t", "-q", "-r"]
    subprocess.run(run, input=orders, text=True, cwd=tmp_path, capture_output=True, check=True)
    back = formats.read_match((tmp_path / "out").read_bytes())
    assert (back.fingerprint, back.marks) == (whole.fingerprint, ())
