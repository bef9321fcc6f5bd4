from training import reference
from videau import Engine, Roll
from videau.coach.openings import RolloutMethod, opening

QUICK = RolloutMethod(window=0.02, fewest=2, most=3, turns=1, block=36, trials=72)


def test_only_close_calls_get_more_trials():
    clear, *others = (
        reference.roll_out(Engine(), opening(Roll.of(roll)), QUICK)
        for roll in ("31", "21", "41", "43", "64")
    )
    assert [(each.notation, each.trials) for each in clear[:1]] == [("8/5 6/5", 36)]
    assert (len(clear), max(map(len, others))) == (2, 3)
    assert (72, 72) in [(best.trials, second.trials) for best, second, *_ in others]


def test_a_run_that_was_cut_short_goes_on_where_it_was(tmp_path, monkeypatch):
    path, first, second = tmp_path / "journal.jsonl", opening(Roll(3, 1)), opening(Roll(4, 2))
    journal = reference.Journal(path, Engine())
    whole = [journal.ranking(each, QUICK) for each in (first, second)]
    path.write_text(path.read_text()[:-9])

    rolled, roll_out = [], reference.roll_out
    monkeypatch.setattr(reference, "roll_out", lambda *q: rolled.append(q[1]) or roll_out(*q))
    for _ in range(2):
        journal = reference.Journal(path, Engine())
        assert [journal.ranking(each, QUICK) for each in (first, second)] == whole
    assert rolled == [second]

    monkeypatch.setattr(reference, "net_name", lambda: "another")
    journal.ranking(first, QUICK)
    assert rolled == [second, first]
