"""How long the progress and drill pages take with many stored games.

One real game is reviewed, and its rows are copied, each copy with mistakes of its own: the
same positions in a match of another length.

    python benchmarks/coach_progress.py [--games 10000]
"""

import argparse
import random
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from fastapi.testclient import TestClient

from videau.app.root import App
from videau.app.table import Advisor, Tables
from videau.coach.drills import reschedule
from videau.engine import Computer
from videau.records import LOCAL, DiceSource, Mode, Seat, StoredMatch, drill_key
from videau.rules import Match, Phase, Roll, RollDice, Rules
from videau.server.assembly import create_app
from videau.server.site import Site
from videau.store import Store, schema
from videau.store.sqlite import open_sqlite

COPIED = (schema.seats, schema.reviews, schema.reviewed, schema.performances, schema.mistakes)


def beginners_game():
    match, dice, player = Match.new(Rules.match(1)), random.Random(1), Computer(1, seed=1)
    while not match.is_over:
        action = None if match.game.phase is Phase.OPENING else player.act(match.game)
        match = match.apply(action or RollDice(Roll.random(dice)))
    seats = Seat(owner=LOCAL), Seat(level=1)
    return StoredMatch(
        owner=LOCAL,
        seats=seats,
        mode=Mode.COMPUTER,
        dice=DiceSource.REAL,
        match=match,
        version=len(match.actions),
    )


def multiply(connection, games):
    """Actions are not copied: neither page reads those of a reviewed match."""
    for table in (schema.matches, *COPIED):
        rows = [dict(row) for row in connection.execute(table.select()).mappings()]
        copies = [copied(row, number) for number in range(1, games) for row in rows]
        connection.execute(table.insert(), copies)
    own = connection.execute(schema.mistakes.select().filter_by(side=0)).all()
    card, due = reschedule(None, 0, datetime.now(UTC) + timedelta(days=30))
    drilled = [
        {"owner": LOCAL, "key": row.key, "card": card, "started": row.played, "due": due}
        for row in own[::10]
    ]
    connection.execute(schema.drills.insert(), drilled)
    return len(own), len(drilled)


def copied(row, number):
    copy = row | {"id" if "id" in row else "match_id": str(number)}
    if "played" in row:
        copy["played"] -= timedelta(hours=number + 24)
    if "xgid" in row:
        *fields, _crawford, _length, limit = row["xgid"].split(":")
        copy["xgid"] = ":".join([*fields, "0", str(number + 1), limit])
        copy["key"] = drill_key(copy["xgid"], row["rules"])
    return copy


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    games, advisor = parser.parse_args().games, Advisor()
    advisor.start()
    with tempfile.TemporaryDirectory() as folder:
        database = open_sqlite(Path(folder))
        with closing(Store(database)) as store:
            store.add(record := beginners_game())
            app = create_app(App(Tables(store, advisor)), site := Site())
            with TestClient(app, base_url="http://127.0.0.1") as client:
                client.post("/owner", data={"key": site.owner_key})
                client.get(f"/matches/{record.id}/review/totals").raise_for_status()
                with database.begin() as connection:
                    mistakes, drilled = multiply(connection, games)
                print(f"{games} games, {mistakes} of the player's mistakes, {drilled} drilled")
                for path in ("/progress", "/drills"):
                    times = []
                    for _ in range(4):
                        started = time.process_time()
                        client.get(path).raise_for_status()
                        times.append(1000 * (time.process_time() - started))
                    print(f"{path}: {times[0]:.0f} ms of processor time, then {min(times):.0f} ms")


if __name__ == "__main__":
    main()
