"""The site on a static host, under a sub-path, and a person who has it on their device."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from browser.player import DESKTOP, Player

SUB_PATH = "club/videau/"
FIRST_START = 400_000  # milliseconds
# One process takes them all, since a device's first start is slow.
ON_THE_DEVICE = [pytest.mark.pocket, pytest.mark.xdist_group("device"), pytest.mark.timeout(600)]


@contextmanager
def hosting(folder):
    """Serves a folder as any host would, but for `replaced` files. While `is_down` it is silent."""
    host = SimpleNamespace(is_down=False, asked=[], replaced={})

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            host.asked.append(self.path)
            body = host.replaced.get(self.path.removeprefix(f"/{SUB_PATH}"))
            if host.is_down:
                self.connection.close()
            elif body is None:
                super().do_GET()
            else:
                self.send_response(200)
                self.send_header("Content-Type", self.guess_type(self.path))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.handle_error = lambda *_: None
        host.url = f"http://127.0.0.1:{server.server_port}/{SUB_PATH}"
        threading.Thread(target=server.serve_forever).start()
        try:
            yield host
        finally:
            server.shutdown()


class Screen:
    """A tab of the site, which answers as a page of the server would: for the screen inside it."""

    def __init__(self, tab, url):
        self.tab, self._url = tab, url

    def __getattr__(self, name):
        frame = self.tab.frame("screen")
        return getattr(frame if hasattr(frame, name) else self.tab, name)

    @property
    def url(self):
        return self.tab.url

    def goto(self, address):
        self.tab.goto("about:blank")
        self.tab.goto(address if "://" in address else self._url + address[1:])
        self.wait_until_ready()

    def reload(self):
        self.tab.reload()
        self.wait_until_ready()

    def wait_until_ready(self):
        shown = "frames[0].document.readyState == 'complete' && !!frames[0].document.title"
        ended = f"window.videau?.isReady && {shown} || window.strip?.dataset.says == 'failed'"
        self.tab.wait_for_function(ended, timeout=FIRST_START)
        assert self.tab.evaluate("videau.isReady"), self.tab.inner_text("#said")


class PocketPlayer(Player):
    def __init__(self, device, url, *, locale="en-GB", size=DESKTOP):
        self.touch, self.errors, tab = size != DESKTOP, [], device.new_page()
        tab.set_viewport_size({"width": size[0], "height": size[1]})
        options = json.dumps({"pace": 0, "cubeExplained": True})
        tab.add_init_script(
            f"""if (location.host) {{
              localStorage['videau.options'] ??= {json.dumps(options)};
              localStorage['videau.language /{SUB_PATH}'] ??= '{locale[:2]}';
            }}"""
        )
        tab.on("pageerror", lambda error: self.errors.append(str(error)))
        tab.on("console", self._note_blocked)
        self.page = Screen(tab, url)

    def _note_blocked(self, message):
        if "Traceback" in message.text or "Content Security Policy" in message.text:
            self.errors.append(message.text)
