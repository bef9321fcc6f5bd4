"""A search's positions as the cards of an Anki deck."""

from markupsafe import Markup

from videau.app.decks import Flashcard
from videau.coach.decisions import PlayVerdict
from videau.coach.settled import method
from videau.formats import Situation, anki, svg
from videau.locale import Translator
from videau.pages.shared.context import templates
from videau.pages.shared.questions import narrator, question, standing
from videau.pages.shared.verdicts import verdict_view
from videau.rules import Move, Side


def deck_file(_: Translator, title: str, cards: list[Flashcard]) -> bytes:
    pictures: dict[str, str] = {}
    notes = [_note(_, card, pictures) for card in cards]
    css = templates(_.language).get_template("search/card.css.jinja").render()
    return anki.package(title, notes, pictures, css)


def _note(_: Translator, card: Flashcard, pictures: dict[str, str]) -> anki.AnkiNote:
    """Its boards are added to `pictures`."""
    drill, game, verdict = card.drill, card.drill.game, card.verdict
    situation = Situation.of(game)

    def picture(moves: tuple[Move, ...] = ()) -> str:
        drawn = svg.drawing(situation, Side.WHITE, moves=moves)
        pictures[name := anki.picture_name(drawn)] = drawn
        return name

    best: tuple[Move, ...] = ()
    if isinstance(verdict, PlayVerdict):
        best = game.position.play_to(verdict.options[0].result, game.dice or ()).moves
    view = verdict_view(_, game, verdict, yours=drill.own)
    side = templates(_.language).get_template("search/card.html").render
    asked = {
        "standing": standing(_, game),
        "question": question(_, game),
        "position": narrator(_).position(game),
    }
    back = side(
        asked,
        picture=picture(best),
        verdict=view,
        said=card.said,
        played=drill.action is not None,
        method=method(_, card.look) if card.look else view["method"],
        notes=[Markup(anki.as_text(note.text)) for note in card.notes if note.text],
        xgid=situation.xgid,
    )
    fields = situation.xgid, side(asked, picture=picture(), verdict=None), back
    tags = dict.fromkeys(tag for note in card.notes for tag in note.tags)
    return anki.AnkiNote(drill.key, fields, ["videau", *tags])
