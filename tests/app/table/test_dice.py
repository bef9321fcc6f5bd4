import hmac
import re
from collections import Counter
from pathlib import Path

from videau.app.table.dice import seeded_roll

SEED = bytes(range(32))


def test_the_recipe_in_the_manual_gives_the_dice_and_the_rolls_that_it_prints(capsys):
    manual = (Path(__file__).parents[3] / "docs" / "dice.md").read_text("utf-8")
    recipe, printed = re.search(r"```python\n(.*?)```\s*```\n(.*?)```", manual, re.S).groups()
    names = {}
    exec(recipe, names)
    assert capsys.readouterr().out == printed
    assert all(names["roll"](SEED, n) == seeded_roll(SEED, n) for n in range(1, 500))


def test_bytes_that_would_favour_the_low_faces_are_skipped(monkeypatch):
    digests = iter([bytes([255] * 31 + [251]), bytes([252, 6] + [0] * 30)])
    monkeypatch.setattr(hmac, "digest", lambda *_: next(digests))
    assert seeded_roll(SEED, 1) == (6, 1)


def test_all_36_rolls_are_equally_likely():
    counts = Counter(seeded_roll(SEED, number) for number in range(1, 36_001))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in counts.values())
    assert len(counts) == 36
    assert chi_squared < 66.6  # 35 degrees of freedom, p = 0.001
