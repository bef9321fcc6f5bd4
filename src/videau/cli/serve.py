"""`videau serve`, and `videau` alone: the app."""

from __future__ import annotations

import threading
import webbrowser
from contextlib import closing
from typing import Annotated

import typer

from videau.locale import N_, _

HELP = N_("Start the app and open it in your browser.")
EXAMPLES = ("videau serve --port 8000 --no-browser", "VIDEAU_HOME=~/backgammon videau serve")


def serve(
    context: typer.Context,
    host: Annotated[
        str, typer.Option(help=N_("The address to listen on. The default is this machine alone."))
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help=N_("The port to listen on; 0 picks a free one."))
    ] = 2415,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help=N_("Do not open the browser."))
    ] = False,
) -> None:
    from videau.store import Store, data_folder
    from videau.table import Advisor, Tables
    from videau.web.app import create_app
    from videau.web.guard import is_loopback
    from videau.web.server import Server, address, listen

    with listen(host, port) as listener, closing(Store.open(data_folder())) as store:
        url, advisor = address(host, listener.getsockname()[1]), Advisor()
        lines = [
            _("Videau is ready at {url}", url=url),
            _("Press Ctrl-C to stop. Every move is saved."),
        ]
        if not is_loopback(host):
            lines.append(
                _("Anyone who can reach this address can see, play and delete your games.")
            )

        def on_start() -> None:
            print(*lines, sep="\n", flush=True)
            advisor.start()
            if not no_browser:
                # Some browsers return only when their window is closed.
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

        app = create_app(Tables(store, advisor), host=host, language=context.obj)
        Server(app, on_start).serve_on(listener)
