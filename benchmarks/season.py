"""How the time of the season's pages, and the database's size, grow with the number of matches.

The computer plays some matches at its lower levels, and they are reviewed at depth 0. Their rows
are then copied under other opponents, events and dates. Each copy has positions of its own: the
same boards and the same points to go, in a longer match.

    python -m benchmarks.season [--matches 200 2000] [--keep FOLDER]

It fails if a page takes over 300 ms, or if a time or the size grows faster than the matches.
"""

import argparse
import random
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from urllib.parse import quote

import sqlalchemy as sa

from benchmarks.searches import SEARCHES
from benchmarks.server.process import Server
from videau.app.reviews import keep, mark_reviewed
from videau.app.season import MatchOrder
from videau.coach.drills import reschedule
from videau.coach.review import review_game
from videau.engine import Computer, Engine
from videau.records import LOCAL, DiceSource, Mode, Seat, StoredMatch, drill_key
from videau.rules import Match, Phase, Roll, RollDice, Rules
from videau.store import Store, keys, notes, rows, schema
from videau.store.note import Note
from videau.store.sqlite import FILE_NAME

LIMIT = 300  # ms
PLAYED = 40
LENGTHS = (3, 5, 5, 7)
RUNS = 5
FIRST_NAMES = ("Zoé", "Anaïs", "Søren", "José", "Mia", "Noël", "Ida", "Luc", "Ömer", "Kenji")
TOWNS = ("Orléans", "Liège", "Genève", "Lyon", "Montréal", "Nîmes", "Bath", "Cork")
PAGES = [
    "/matches",
    "/matches?page=8",
    "/matches?q=zoe+orleans",
    "/matches?opponent={opponent}",
    "/matches?event={event}",
    "/matches?from={day}&result=won&kind=imported",
    *(f"/matches?sort={order}" for order in list(MatchOrder)[1:]),
    "/matches/{match}/edit",
    "/progress",
    "/progress?by=match&page=8",
    *(f"/progress?by={by}" for by in ("opponent", "event", "month", "quarter", "year")),
    "/drills",
    "/notebook",
    *SEARCHES,
]


def played(number):
    dice, match = random.Random(number), Match.new(Rules.match(LENGTHS[number % len(LENGTHS)]))
    players = Computer(3, seed=number), Computer(2 + number % 2, seed=number)
    while not match.is_over:
        game = match.next_game
        action = None if game.phase is Phase.OPENING else players[game.actor].act(game)
        match = match.apply(action or RollDice(Roll.random(dice)))
    return StoredMatch(
        owner=LOCAL,
        seats=(Seat(), Seat()),
        mode=Mode.IMPORTED,
        dice=DiceSource.IMPORTED,
        match=match,
        version=len(match.actions),
    )


def in_season(record, number):
    """Five matches to an event, an event a week, and a new opponent every ten matches or so."""
    chance, week = random.Random(number), number // 5
    other = chance.randrange(10 + number // 10)
    opponent = Seat(f"{FIRST_NAMES[other % len(FIRST_NAMES)]} {other // len(FIRST_NAMES) + 1}")
    town, day = TOWNS[week % len(TOWNS)], date.today() - timedelta(weeks=week + 1)
    details = {"date": f"{day}", "event": f"{town} {day:%Y-%m}", "site": town}
    seats = Seat("Player", LOCAL), opponent
    details["round"] = f"{number % 5 + 1}"
    return replace(record, id=f"{number:020x}", seats=seats, details=details)


def fill(store, originals, count):
    for number, (record, reviews) in enumerate(originals):
        store.add(stored := in_season(record, number))
        for game, review in enumerate(reviews, 1):
            keep(store, stored, game, review)
        mark_reviewed(store, stored)
    tables = [each for each in schema.metadata.sorted_tables if "match_id" in each.c]
    with store.transaction() as connection:
        for first, (record, _) in enumerate(originals):
            copies = [in_season(record, number) for number in range(first, count, len(originals))]
            copy_match(connection, tables, copies[0], copies[1:])
        practise(connection)
        annotate(connection)


def copy_match(connection, tables, source, copies):
    if not copies:
        return
    found = connection.execute(schema.matches.select().filter_by(id=source.id)).mappings().one()
    lines = [dict(found) | {"id": copy.id} | rows.particulars(copy) for copy in copies]
    connection.execute(schema.matches.insert(), lines)
    for table in tables:
        own = table.select().filter_by(match_id=source.id)
        if table is schema.seats:
            made = [row | {"match_id": c.id} for c in copies for _, row in rows.new_rows(c)]
        elif "xgid" in table.c or "played" in table.c:
            found = connection.execute(own).mappings().all()
            made = [copied(row, copy, n) for n, copy in enumerate(copies, 1) for row in found]
        else:
            columns = (sa.bindparam("id") if c.name == "match_id" else c for c in table.c)
            same = table.insert().from_select(list(table.c), own.with_only_columns(*columns))
            connection.execute(same, [{"id": copy.id} for copy in copies])
            continue
        if made:
            connection.execute(table.insert(), made)


def copied(row, record, number):
    copy = dict(row) | {"match_id": record.id}
    if "played" in row:
        copy["played"] = keys.dated(record)
    if "xgid" in row:
        fields = row["xgid"].split(":")
        for place in (5, 6, 8):  # Both scores, and the length.
            fields[place] = str(int(fields[place]) + number % 56)
        copy["xgid"] = ":".join(fields)
        copy["key"] = drill_key(copy["xgid"], row["rules"])
    return copy


def practise(connection):
    own = sa.select(schema.mistakes.c.key).filter_by(side=0).distinct().order_by("key")
    now = datetime.now(UTC)
    card, due = reschedule(None, 0, now + timedelta(days=30))
    started = {"owner": LOCAL, "card": card, "started": now - timedelta(days=2), "due": due}
    drilled = [started | {"key": key} for key in connection.scalars(own).all()[::10]]
    connection.execute(schema.drills.insert(), drilled)


def annotate(connection):
    """A note on one blunder in twenty."""
    blunders = schema.mistakes.select().filter_by(side=0).order_by("key", "match_id")
    for row in connection.execute(blunders).all()[::20]:
        place = {"key": row.key, "xgid": row.xgid, "rules": row.rules, "source": row.match_id}
        notes.write(connection, LOCAL, Note(text="Count the shots.", tags=("study",), **place))


def timed(home, line):
    """Each page's mean processor time on the server, in ms, once its template has been compiled."""
    names = {"opponent": line.seats[1].name, "event": line.details["event"], "match": line.id}
    names |= {"day": f"{date.today() - timedelta(weeks=26)}", "tag": "study"}
    times = {}
    with Server(home) as server, closing(server.owner()) as client:
        server.wait_for_engine()
        for page in PAGES:
            address = page.format_map({name: quote(text) for name, text in names.items()})
            if 'id="pending"' in client.get(address).raise_for_status().text:
                sys.exit("These reviews are another net's: fill the databases again.")
            started = sum(server.process.cpu_times()[:2])
            for _ in range(RUNS):
                client.get(address).raise_for_status()
            times[page] = 1000 * (sum(server.process.cpu_times()[:2]) - started) / RUNS
    return times


def measure(folder, counts):
    originals, found = [], {}
    for count in counts:
        path = folder / str(count) / FILE_NAME
        if not path.exists():
            engine = Engine(threads=1)
            originals = originals or [
                (record, [review_game(engine, game, depth=0) for game in record.match.games])
                for record in map(played, range(PLAYED))
            ]
            with closing(Store.open(path.parent)) as store:
                fill(store, originals[:count], count)
        with closing(Store.open(path.parent)) as store:
            figures = sa.func.count() / 2, sa.func.sum(schema.performances.c.decisions)
            games, decisions = store.read(sa.select(*figures))[0]
            (line,) = store.summaries(LOCAL, limit=1)
        print(f"{count} matches, {games:.0f} games, {decisions} decisions", flush=True)
        found[count] = timed(path.parent, line) | {"size, MB": path.stat().st_size / 1e6}
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, nargs="+", default=[200, 2000])
    parser.add_argument("--keep", type=Path, help="keep the databases here, and use them again")
    arguments = parser.parse_args()
    counts = sorted(arguments.matches)
    with tempfile.TemporaryDirectory() as scratch:
        found = measure(arguments.keep or Path(scratch), counts)
    failed = False
    for name in found[counts[0]]:
        figures = [found[count][name] for count in counts]
        is_slow = name in PAGES and figures[-1] > LIMIT
        # A twentieth is allowed, as a larger index fills its pages differently.
        is_steep = figures[-1] / figures[0] > 1.05 * counts[-1] / counts[0]
        failed |= is_slow or is_steep
        faults = [*["too slow"] * is_slow, *["worse than linear"] * is_steep]
        print(*(f"{each:7.1f}" for each in figures), name, *faults, sep="  ")
    sys.exit(failed)


if __name__ == "__main__":
    main()
