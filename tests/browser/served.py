"""The app on a loopback port, in a thread of this process."""

import threading
from contextlib import contextmanager
from types import SimpleNamespace

from videau.app.root import App
from videau.app.table import Tables
from videau.server.assembly import create_app
from videau.server.listening import Server, address, listen
from videau.server.site import Site


@contextmanager
def serving(store, computer, dice):
    """`restart` stops the server and starts another, which knows only what was stored."""
    served = SimpleNamespace(store=store, dice=dice, settings=Site(), port=0)

    def start():
        listener, started = listen("127.0.0.1", served.port), threading.Event()
        served.port, served.url = listener.getsockname()[1], address(*listener.getsockname())
        server = Server(
            create_app(App(Tables(store, computer, dice)), served.settings), started.set
        )
        thread = threading.Thread(target=server.serve_on, args=[listener])
        thread.start()
        assert started.wait(30)
        return server, thread

    def stop():
        server, thread = running.pop()
        server.should_exit = True
        thread.join()

    def restart():
        stop()
        running.append(start())

    running, served.restart = [start()], restart
    try:
        yield served
    finally:
        stop()
