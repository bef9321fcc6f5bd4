"""Firefox and WebKit, driven just enough to open an address and run a script in it."""

import base64
import itertools
import json
import os
import re
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
from websockets.sync.client import connect


@contextmanager
def _running(command, home, **options):
    settings = os.environ | {"HOME": str(home), "XDG_RUNTIME_DIR": str(home)}
    with subprocess.Popen(command, env=settings, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def firefox(program, home):
    """Through WebDriver BiDi, which Firefox speaks by itself."""
    # With no names to look up, it makes none of its own requests to Mozilla.
    quiet = {"network.dns.disabled": True}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(on)});\n" for name, on in quiet.items())
    (home / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--profile", home, "--remote-debugging-port", "0"]
    with _running(command, home, stderr=subprocess.PIPE, text=True) as process:
        address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))[0]
        with connect(f"{address}/session", proxy=None, max_size=None) as line:
            numbers = itertools.count()

            def ask(method, **params):
                number = next(numbers)
                line.send(json.dumps({"id": number, "method": method, "params": params}))
                answers = (json.loads(text) for text in line)
                return next(each for each in answers if each.get("id") == number).get("result", {})

            ask("session.new", capabilities={})
            tab = ask("browsingContext.create", type="tab")["context"]
            ask("browsingContext.setViewport", context=tab, viewport={"width": 390, "height": 844})

            def run(script):
                done = ask(
                    "script.evaluate", expression=script, target={"context": tab}, awaitPromise=True
                )
                return done.get("result", {}).get("value")

            yield SimpleNamespace(
                open=lambda url: ask("browsingContext.navigate", context=tab, url=url),
                run=run,
                picture=lambda: base64.b64decode(
                    ask("browsingContext.captureScreenshot", context=tab)["data"]
                ),
            )


@contextmanager
def webkit(program, home):
    """WebKitGTK's own browser on a virtual screen, through WebDriver."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24"]
    # Its sandbox needs user namespaces, which a container may lack. It opens only our own pages.
    command += ["env", "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS=1", program, f"--port={port}"]
    retrying = httpx.HTTPTransport(retries=8)
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", transport=retrying, timeout=120)
    with _running(command, home, stderr=subprocess.DEVNULL), client:
        session = client.post("/session", json={"capabilities": {}}).json()["value"]["sessionId"]

        def ask(path, **values):
            answer = client.post(f"/session/{session}/{path}", json=values)
            return answer.json()["value"] if answer.is_success else None

        ask("window/rect", width=500, height=900)
        yield SimpleNamespace(
            open=lambda url: ask("url", url=url),
            run=lambda script: ask("execute/sync", script=f"return {script}", args=[]),
            picture=lambda: base64.b64decode(
                client.get(f"/session/{session}/screenshot").json()["value"]
            ),
        )


def until(browser, script, seconds, picture: Path):
    """The first true value of a script. Whatever happens, a picture of the page is kept."""
    deadline = time.monotonic() + seconds
    while not (found := browser.run(script)) and time.monotonic() < deadline:
        time.sleep(0.05)
    picture.write_bytes(browser.picture())
    assert found, browser.run("document.body.innerText + frames[0]?.document.body.innerText")
    return found
