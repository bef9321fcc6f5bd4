"""Schemathesis throws what it can at every route of a real server."""

import json
import os
import re
import subprocess
import sys
from contextlib import closing

import pytest
from app.table.stand_ins import linked_match, placed, stored_match

from benchmarks.server.process import Server
from videau.records import LOCAL
from videau.rules import Double, Pass
from videau.store import Store

# Made-up names find nothing, so most requests name what exists. Three routes would lose it all.
SETTINGS = """
seed = 1
request-timeout = 120
[phases.coverage]
unexpected-methods = ["PUT"]
[generation]
database = "none"
[dictionaries]
matches = {{ values = {matches} }}
games = {{ values = [1] }}
versions = {{ values = [0, 1, 3] }}
lessons = {{ values = ["opening-rolls"] }}
names = {{ values = ["3-1", "cube"] }}
[parameters]
"path.match_id" = {{ dictionary = "matches", probability = 0.9 }}
"path.game" = {{ dictionary = "games", probability = 0.7 }}
"path.lesson" = {{ dictionary = "lessons", probability = 0.9 }}
"path.name" = {{ dictionary = "names", probability = 0.9 }}
"body.version" = {{ dictionary = "versions", probability = 0.8 }}
# Its work would go on behind every other request.
[[operations]]
include-path = "/api/analysis/look"
parameters = {{ "body.trials" = 1 }}
"""


@pytest.mark.timeout(600)
def test_no_request_gets_a_500(database, tmp_path, fuzz_rounds):
    with closing(Store.open(database)) as store:
        matches = [
            stored_match(store, placed(dice=(3, 1))).id,
            stored_match(store, placed(), Double(), Pass()).id,
            linked_match(store, placed(), white=LOCAL).id,
            linked_match(store, black=None).id,
        ]
    (tmp_path / "schemathesis.toml").write_text(SETTINGS.format(matches=json.dumps(matches)))
    with Server(tmp_path, database if isinstance(database, str) else None) as server:
        server.wait_for_engine()
        with closing(server.owner()) as owner:  # The owner has no limit to hide a route behind.
            cookies = "; ".join(f"{name}={value}" for name, value in owner.cookies.items())
        last = "/(delete|forget|sign-out)$"
        # Coverage mostly sends what the schema forbids, which reaches no database.
        phases = "fuzzing" if server.database else "coverage,fuzzing"
        for routes in (f"--exclude-path-regex={last}", f"--include-path-regex={last}"):
            command = [
                *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"),
                *("--checks=not_a_server_error", f"--phases={phases}", "--no-color"),
                *(f"--max-examples={fuzz_rounds // 10}", "--suppress-health-check=all"),
                *(f"--header=cookie: {cookies}", routes),
            ]
            ended = subprocess.run(
                command, cwd=tmp_path, env=os.environ | {"no_proxy": "*"}, capture_output=True
            )
            assert ended.returncode == 0, (ended.stdout + ended.stderr).decode()
            assert re.search(rb"(\d\d+) generated, \1 passed", ended.stdout)
