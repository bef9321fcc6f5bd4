"""Exports and imports without a page or a terminal."""

import io
import json
import zipfile
from collections import Counter

from videau.app import progress
from videau.app.exporting import Export
from videau.app.importing import Import
from videau.records import LOCAL
from videau.store import performances


def exported(store, visitor=LOCAL):
    return b"".join(Export(store, visitor).chunks())


def outcomes(store, data, visitor=LOCAL, allowance=None, name="file"):
    return list(filter(None, Import(store, visitor, allowance).steps(name, io.BytesIO(data))))


def imported(store, data, visitor=LOCAL, **options):
    """How many files had each status."""
    return Counter(each.status.value for each in outcomes(store, data, visitor, **options))


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: json.loads(archive.read(name)) for name in archive.namelist()}


def edited(data, **kept):
    """The first match of an archive, as a file, with these fields changed."""
    match = next(iter(unzipped(data).values()))
    return json.dumps(match | {"kept": match["kept"] | kept}).encode()


def stored(store, visitor=LOCAL):
    return [store.load(line.id) for line in store.summaries(visitor)]


def rated_games(store, visitor):
    """The figures that make the visitor's PR."""
    return [figures for _, figures in progress.unaided(performances.games(store, visitor))]
