"""A corrected match, carried on by a longer file that still has the error."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from videau.formats import Situation
from videau.records import CORRECTIONS_KEPT, StoredMatch
from videau.rules import Match, VideauError


def superseding(record: StoredMatch, *forms: str) -> tuple[str, ...]:
    """Its `superseded`, with those fingerprints too. The first one always stays."""
    first, *later = (*record.superseded, *forms)
    return first, *later[1 - CORRECTIONS_KEPT :]


def joined(arriving: StoredMatch, held: StoredMatch) -> StoredMatch | None:
    """The arriving copy with the corrected one's play, and then the rest of the other's.

    None unless one goes on from an earlier form of the other, at a point that the correction
    left as it was.
    """
    corrected, longer = (held, arriving) if held.superseded else (arriving, held)
    if longer.superseded or not (corrected.superseded and longer.imported):
        return None
    file, actions = longer.unedited.as_file(), longer.match.actions
    for cut, part in _meetings(longer.match, corrected.match):
        if replace(file, match=part).fingerprint not in corrected.superseded:
            continue
        ended = len(part.games) - (not part.game.is_over)
        games, shift = len(corrected.match.games) - len(part.games), corrected.version - cut
        later = [
            replace(mark, game=mark.game + games, action=mark.action + shift)
            for mark in longer.marks
            if (mark.game, mark.action) >= (ended, cut)
        ]
        forms = corrected.unedited.as_file().fingerprint, file.fingerprint
        with suppress(VideauError):  # The correction may have changed the rules.
            return replace(
                arriving,
                match=corrected.match.apply_all(actions[cut:]),
                version=len(actions) + shift,
                marks=(*corrected.marks, *later),
                superseded=superseding(corrected, *forms),
            )
    return None


def _meetings(longer: Match, shorter: Match) -> Iterator[tuple[int, Match]]:
    """Each beginning of `longer` that stands as `shorter` does, with its number of actions."""

    def state(match: Match) -> str | None:
        return None if match.game.is_over else Situation.of(match.game).xgid

    part, wanted = Match.new(longer.rules), state(shorter)
    for count, action in enumerate(longer.actions[:-1], 1):
        part = part.apply(action)
        if part.score == shorter.score and state(part) == wanted:
            yield count, part
