"""`videau serve` as a process: its messages, and what survives its death."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx

from videau.server.identity import KEY_FILE
from videau.store.sqlite import FILE_NAME

VIDEAU = [sys.executable, "-c", "from videau.cli import main; main()"]


def environment(home):
    return os.environ | {"VIDEAU_HOME": str(home), "PYTHONUTF8": "1"}


@contextmanager
def running(home, *options):
    command = [*VIDEAU, "serve", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(command, env=environment(home), stdout=subprocess.PIPE) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline().decode())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                client.post("/owner", data={"key": (home / KEY_FILE).read_text()})
                yield client
        finally:
            process.kill()


def complaint(home, port):
    command = [*VIDEAU, "serve", "--port", str(port), "--no-browser"]
    ended = subprocess.run(command, env=environment(home), capture_output=True, timeout=60)
    assert ended.returncode == 1
    assert b"Traceback" not in ended.stderr
    return " ".join(ended.stderr.decode().split())


def test_an_answered_action_survives_kill_9(tmp_path):
    with running(tmp_path) as client:
        assert client.base_url.host == "127.0.0.1"
        form = {"opponent": "friend", "real_dice": "on"}
        match = client.post("/matches", data=form).headers["location"]
        actions = [{"verb": "roll", "dice": [3, 1]}, {"verb": "play", "text": "8/5 6/5"}]
        for version, action in enumerate(actions):
            client.post(
                f"/api{match}/actions", json=action | {"version": version}
            ).raise_for_status()
    with running(tmp_path, "--lang", "fr") as client:
        assert f'href="{match}">Continuer' in client.get("/").text
        view = client.post(f"/api{match}/actions", json={"verb": "double", "version": 2}).json()
        assert [entry["text"] for entry in view["log"]] == ["8/5 6/5", "double à 2"]


def test_a_busy_port_is_named_with_a_way_out(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in complaint(tmp_path, port)


def test_a_damaged_database_stops_the_start_and_is_kept(tmp_path):
    (tmp_path / FILE_NAME).write_text("precious" * 100)
    assert "is damaged" in complaint(tmp_path, 0)
    assert (tmp_path / FILE_NAME).read_text() == "precious" * 100
