"""A match against the computer away from any server, kept in the owner's history move by move."""

from __future__ import annotations

import random
from dataclasses import replace
from datetime import date

from videau.app.table import dice
from videau.locale import N_
from videau.records import LOCAL, Change, DiceSource, Seat, StoredMatch
from videau.rules import Action, Match, Roll, RollDice, Rules, VideauError
from videau.store import ConflictError, Store

_MOVED_ON = N_("This match has been played on, or deleted, in the app: look in My games.")


class KeptMatch:
    """The player is White. With no `store`, nothing is kept.

    Dice that a `seed` makes repeatable are no secret, so that match is kept as a record to replay
    and review. Any other can go on in the app.
    """

    def __init__(self, store: Store | None, rules: Rules, level: int, seed: int | None) -> None:
        self._store, self._repeatable = store, random.Random(seed)
        details = {"date": date.today().isoformat(), "event": "", "round": "", "site": "Videau"}
        record = StoredMatch(
            owner=LOCAL,
            seats=(Seat(owner=LOCAL), Seat(level=level)),
            dice=DiceSource.SEEDED if seed is None else DiceSource.IMPORTED,
            match=Match.new(rules),
            details={} if seed is None else details,
        )
        self._record = replace(record, seeds=dice.missing_seeds(record))
        if store is not None:
            store.add(self._record)

    @property
    def match(self) -> Match:
        return self._record.match

    def roll(self) -> RollDice:
        secret, game = dice.next_seed(self._record), self.match.next_game
        if secret is None or game is None:
            return RollDice(Roll.random(self._repeatable))
        return RollDice(dice.seeded_roll(secret, len(dice.rolls(game)) + 1))

    def apply(self, action: Action) -> None:
        """Raises `VideauError` if the match has been played on, or deleted, in the app."""
        after = replace(
            self._record, match=self.match.apply(action), version=self._record.version + 1
        )
        self._keep(replace(after, seeds={**after.seeds, **dice.missing_seeds(after)}), action)

    def note_hint(self) -> None:
        self._keep(replace(self._record, hints=self._record.hints | {self._record.version}))

    def _keep(self, after: StoredMatch, action: Action | None = None) -> None:
        after = replace(after, revision=after.revision + 1)
        if self._store is not None:
            try:
                self._store.save([Change(self._record, after, action)])
            except ConflictError:
                raise VideauError(_MOVED_ON) from None
        self._record = after
