"""Someone who types a match in, and the keys that a recorded game comes to."""

from videau.app.transcripts.draft import DraftSpot, TranscriptSetup
from videau.app.transcripts.editing import Typing
from videau.rules import Beaver, Double, Ending, MakePlay, Pass, Phase, SetPosition, Side, Take

_CUBE = {Double: "double", Take: "take", Pass: "pass", Beaver: "beaver"}


class Typist:
    """Gives each command where the last one left them, as the screen does."""

    def __init__(self, app, visitor, draft_id):
        self.transcripts, self.visitor, self.id = app.transcripts, visitor, draft_id

    @classmethod
    async def starting(cls, app, visitor="ann", **setup):
        setup = TranscriptSetup(**{"white": "Ann", "black": "Bob"} | setup)
        return await cls(app, visitor, await app.transcripts.start(visitor, setup)).resume()

    async def resume(self):
        self.whole = await self.transcripts.get(self.visitor, self.id)
        self.at = self.whole.end
        return self

    async def do(self, verb, at=None, **fields):
        typing = Typing(verb=verb, at=at or self.at, revision=self.whole.draft.revision, **fields)
        self.whole = await self.transcripts.type_in(self.visitor, self.id, typing)
        self.at = self.whole.draft.steps.spot

    async def types(self, *texts):
        """Each is a verb, or dice with their play."""
        for text in texts:
            await (self.do(text) if text.isalpha() else self.do("play", text=text))

    async def finish(self):
        return await self.transcripts.finish(self.visitor, self.id, self.whole.draft.revision)

    @property
    def misfits(self):
        return {at: self.whole.misfits_of(at.game)[at.line] for at in self.whole.misfits()}

    def plays(self, game=0):
        return [line.play if line.dice else line.kind for line in self.whole.draft.games[game]]

    def before(self, game, line):
        self.at = DraftSpot(game, line)
        return self


def deeds(game):
    """What a watcher of the game saw: (verb, fields), with no word of plays that were forced."""
    for event in game.history:
        before = event.before
        if before.phase is Phase.MOVE and isinstance(event.action, MakePlay | SetPosition):
            opens = before.last_event.before.phase is Phase.OPENING
            yield "roll", {"dice": before.dice if opens else sorted(before.dice, reverse=True)}
            if event.play is None:
                left = before.apply(event.action).position_for(Side.WHITE)
                yield "board", {"checkers": (left.mover, left.opponent)}
            elif len(before.plays()) > 1:
                yield "play", {"text": str(event.play)}
        elif type(event.action) in _CUBE:
            yield _CUBE[type(event.action)], {}
    if (result := game.result) and result.ending in (Ending.RESIGNED, Ending.SET):
        value = int(result.win) if result.ending is Ending.RESIGNED else 0
        yield "resign", {"side": result.winner.other, "value": value}
