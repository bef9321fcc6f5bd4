"""Everything that a person can do, put together over one store."""

from videau.app.accounts import Accounts
from videau.app.analysis import Analyst
from videau.app.decks import Decks
from videau.app.drills import Drills
from videau.app.lessons import Lessons
from videau.app.library import Library
from videau.app.lobby import Lobby
from videau.app.looks import Looks
from videau.app.notebook import Notebook
from videau.app.path import LearningPath
from videau.app.progress import ProgressReports
from videau.app.replies import Replies
from videau.app.reviews import Reviews
from videau.app.search import Finder
from videau.app.season import Season
from videau.app.table import Tables
from videau.app.transcripts import Transcripts
from videau.app.transfers import Transfers


class App:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.library = Library(tables)
        self.accounts = Accounts(tables, self.library)
        self.transfers = Transfers(tables.store)
        self.lobby = Lobby(tables, self.library)
        self.reviews = Reviews(tables)
        self.drills = Drills(tables, self.reviews)
        self.progress = ProgressReports(tables.store, self.reviews)
        self.analysis = Analyst(self.reviews)
        self.lessons = Lessons(tables.store)
        self.season = Season(tables, self.reviews)
        self.search = Finder(tables, self.reviews)
        self.notebook = Notebook(tables)
        self.looks = Looks(tables, self.reviews)
        self.transcripts = Transcripts(tables)
        self.path = LearningPath(tables, self.reviews)
        self.replies = Replies(self.reviews)
        self.decks = Decks(tables.store, self.drills, self.replies)
