from videau.app.reviews import Reviews
from videau.app.table import Tables


class Notebook:
    def __init__(self, tables: Tables, reviewing: Reviews) -> None:
        self._store, self._reviews = tables.store, reviewing
