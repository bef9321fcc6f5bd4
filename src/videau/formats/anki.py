"""A deck that Anki imports. It updates the notes that it knows, and keeps their schedules."""

import hashlib
import io
import itertools
import json
import sqlite3
import time
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

# Anki knows a note by its GUID, and updates it only under the same model id, fields and templates.
_MODEL_ID = 1_709_431_118
_FIELDS = ("Position", "Question", "Answer")
_TEMPLATE = {"name": "Decision", "qfmt": "{{Question}}", "afmt": "{{Answer}}"}


class AnkiNote(NamedTuple):
    """`key` says which note it is. The `fields` are HTML: its name, the front and the back."""

    key: str
    fields: Sequence[str]
    tags: Iterable[str]


def as_text(text: str) -> str:
    """HTML in which Anki finds none of its own marks, such as `[sound:…]` or `[latex]`."""
    return escape(text).replace("[", "&#91;").replace("{", "&#123;").replace("\n", "<br>")


def picture_name(svg: str) -> str:
    """Anki never replaces a media file, so a new picture needs a new name."""
    return f"videau-{hashlib.sha256(svg.encode()).hexdigest()[:20]}.svg"


def package(title: str, notes: Iterable[AnkiNote], pictures: Mapping[str, str], css: str) -> bytes:
    """The `.apkg` file of the deck `Videau::title`."""
    import genanki

    fields = [{"name": name} for name in _FIELDS]
    model = genanki.Model(_MODEL_ID, "Videau", fields, [dict(_TEMPLATE)], css)
    name = "Videau::" + ":".join(filter(None, title.split(":")))
    deck = genanki.Deck(2**40 + int.from_bytes(hashlib.sha256(name.encode()).digest()[:5]), name)
    for place, (key, cells, tags) in enumerate(notes):
        words = ["_".join(tag.split()) for tag in tags]
        guid = genanki.guid_for("videau", key)
        deck.add_note(genanki.Note(model, list(cells), tags=words, guid=guid, due=place))
    # genanki's own `write_to_file` compresses nothing, and leaves a copy among temporary files.
    with TemporaryDirectory() as folder:
        path, now = Path(folder) / "collection.anki2", time.time()
        with closing(sqlite3.connect(path)) as database, database:
            ids = itertools.count(int(now * 1000))
            genanki.Package(deck).write_to_db(database.cursor(), now, ids)
        with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(path, path.name)
            archive.writestr("media", json.dumps(dict(enumerate(pictures))))
            for number, svg in enumerate(pictures.values()):
                archive.writestr(str(number), svg)
    return file.getvalue()
