"""What a turn of a transcription costs, early and late in a match, and how many keys it takes.

The match of a file is typed in through the screen's routes, as its script would send it.

    python benchmarks/transcribing.py FILE
"""

import argparse
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from statistics import mean

from fastapi.testclient import TestClient

from videau import formats
from videau.app.root import App
from videau.app.table import Advisor, Tables
from videau.app.transcripts.reopening import draft_of
from videau.records import LOCAL, DiceSource, Mode, Seat, StoredMatch
from videau.rules import Position, Side
from videau.server.assembly import create_app
from videau.server.site import Site
from videau.store import Store

PICKED_BY_A_DIGIT = 9


class Screen:
    def __init__(self, client, setup):
        page = client.post("/transcribe", data=setup.model_dump(mode="json"))
        self.client, self.api = client, page.url.path.replace("/transcribe", "/api/transcripts")
        self.view = client.post(f"{self.api}/show", json={}).json()

    def send(self, verb, **fields):
        asked = {"verb": verb, "at": self.view["at"], "revision": self.view["revision"]} | fields
        self.view = self.client.post(f"{self.api}/type", json=asked).raise_for_status().json()

    def turn(self, line):
        """Returns how it was entered."""
        self.send("roll", dice=sorted(line.dice, reverse=line.side is Side.WHITE))
        if not self.view["choosing"] or line.is_unplayed:
            return "2 keys"
        if line.board:
            board = Position.from_board(line.board)
            self.send("board", checkers=(board.mover, board.opponent))
            return "on the board"
        rank = [play["text"] for play in self.view["plays"]].index(line.play)
        self.send("play", text=line.play)
        return "3 keys" if rank < PICKED_BY_A_DIGIT else "more keys"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    match = formats.read_match(parser.parse_args().file.read_bytes()).match
    fields = {"seats": (Seat(), Seat()), "mode": Mode.IMPORTED, "dice": DiceSource.IMPORTED}
    draft = draft_of(StoredMatch(owner=LOCAL, match=match, **fields))
    advisor, site, seconds, ways = Advisor(), Site(), [], Counter()
    advisor.start()
    with tempfile.TemporaryDirectory() as folder, closing(Store.open(Path(folder))) as store:
        app = create_app(App(Tables(store, advisor)), site)
        with TestClient(app, base_url="http://127.0.0.1:2415") as client:
            client.post("/owner", data={"key": site.owner_key})
            while not advisor.done:
                time.sleep(0.1)
            screen = Screen(client, draft.setup)
            for line in (line for lines in draft.games for line in lines):
                if line.kind != "turn":
                    screen.send(line.kind, side=line.side, value=line.value)
                    continue
                started = time.process_time()
                ways[screen.turn(line)] += 1
                seconds.append(time.process_time() - started)
    print(f"{len(seconds)} turns in {len(draft.games)} games:", dict(ways))
    quarter = len(seconds) // 4
    for number in range(4):
        cost = mean(seconds[number * quarter : (number + 1) * quarter])
        print(f"quarter {number + 1}: {1000 * cost:.1f} ms of processor a turn")


if __name__ == "__main__":
    main()
