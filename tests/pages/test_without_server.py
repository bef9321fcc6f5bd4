"""The pages behind something other than the server, with no cookie and no limit."""

import subprocess
import sys

from fastapi.testclient import TestClient

from videau.app.accounts import Account
from videau.app.root import App
from videau.locale import translator
from videau.pages.screens import create_pages
from videau.pages.shared.context import Visit
from videau.records import LOCAL


def test_a_visit_is_all_that_the_pages_need(tables, store):
    pages, kept = create_pages(App(tables)), {"language": "en"}

    async def wrapped(scope, receive, send):
        language = translator(kept["language"])
        visit = Visit(account=Account(LOCAL, ""), language=language, remember=kept.__setitem__)
        await pages(scope | {"visit": visit}, receive, send)

    with TestClient(wrapped) as client:
        started = client.post("/matches", data={"opponent": "friend", "white": "Zoé", "length": ""})
        assert store.load(started.url.path.split("/")[2]).seats[0].name == "Zoé"
        assert client.post("/matches").url.path.startswith("/matches/")
        assert '<html lang="fr"' in client.get("/language/fr").text
        assert client.get("/nowhere").status_code == 404
        assert not client.cookies


def test_the_pages_load_nothing_of_the_server():
    code = "import sys, videau.pages.screens; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "videau.pages.screens" in loaded
    assert not {"videau.server", "uvicorn"} & {*loaded}
