"""`videau serve`, and `videau` alone: the app."""

import sys
import threading
import webbrowser
from typing import Annotated

import typer

from videau.cli.common import Database, PortOption, open_store
from videau.locale import N_, _
from videau.rules import VideauError

HELP = N_("Start the app and open it in your browser.")
EXAMPLES = (
    "videau serve --lan",
    "VIDEAU_HOME=~/backgammon videau serve --port 8000",
    "videau serve --no-browser --url https://club.example --database postgresql:///videau",
)
LAN_HELP = N_("Let the other devices of your local network in, to play by link.")

LanOption = Annotated[bool, typer.Option("--lan", help=LAN_HELP)]


def serve(
    context: typer.Context,
    host: Annotated[
        str | None,
        typer.Option(help=N_("The address to listen on. The default is this machine alone.")),
    ] = None,
    port: PortOption = 2415,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help=N_("Do not open the browser."))
    ] = False,
    lan: LanOption = False,
    url: Annotated[
        str | None, typer.Option(help=N_("The public address, when a reverse proxy is in front."))
    ] = None,
    database: Database = None,
) -> None:
    from videau.app.root import App
    from videau.app.table import Advisor, Tables
    from videau.server.assembly import create_app
    from videau.server.identity import KEY_FILE, owner_key
    from videau.server.listening import (
        EVERYWHERE,
        Server,
        address,
        listen,
        network_address,
        tune_process,
    )
    from videau.server.site import Site, is_loopback, origin_of
    from videau.store import data_folder

    lan = lan or bool(context.parent and context.parent.params["lan"])
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    outside = network_address() if host in EVERYWHERE else None if is_loopback(host) else host
    if lan and outside is None:
        raise VideauError(N_("--lan found no local network to listen on."))
    origin = url and origin_of(url)
    with listen(host, port) as listener, open_store(database) as store:
        port = listener.getsockname()[1]
        origin = origin or (outside and origin_of(address(outside, port)))
        site = Site(
            host=host, origin=origin, language=context.obj, owner_key=owner_key(data_folder())
        )
        here, advisor = address(host, port), Advisor()
        own = f"{here}owner#{site.owner_key}"
        lines = [_("Videau is ready at {url}", url=here)]
        if origin:
            lines.append(_("Friends can reach it at {url}", url=origin + "/"))
        if sys.stdout.isatty():
            lines.append(_("Your own games, in any browser (do not share): {url}", url=own))
        else:  # This may be a log.
            where = {"url": f"{here}owner", "path": data_folder() / KEY_FILE}
            lines.append(_("For your own games, open {url} and give the key in {path}", **where))
        lines.append(_("Press Ctrl-C to stop. Every move is saved."))

        def on_start() -> None:
            tune_process()
            print(*lines, sep="\n", flush=True)
            advisor.start()
            if not no_browser:
                # Some browsers return only when their window is closed.
                threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()

        Server(create_app(App(Tables(store, advisor)), site), on_start).serve_on(listener)
