"""`videau serve` as a process of its own, on loopback."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import httpx
import psutil

from videau.server.identity import KEY_FILE


class Server:
    """`database` is a PostgreSQL URL, or None for SQLite in `home`. It keeps its port when it is
    started again.
    """

    def __init__(self, home: Path, database: str | None = None) -> None:
        self.home, self.database, self.port = home, database, 0

    def __enter__(self) -> "Server":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        command = [sys.executable, "-m", "videau", "serve", "--no-browser", f"--port={self.port}"]
        settings = {"VIDEAU_HOME": str(self.home), "VIDEAU_DATABASE": self.database or ""}
        self.process = psutil.Popen(
            command, env=os.environ | settings, stdout=subprocess.PIPE, text=True
        )
        self.url = re.search(r"http://[\d.:]+", self.process.stdout.readline())[0]
        self.port = int(self.url.rpartition(":")[2])

    def kill(self) -> None:
        if self.process.poll() is None:
            self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def owner(self) -> httpx.Client:
        client = httpx.Client(base_url=self.url, timeout=300, trust_env=False)
        client.post("/owner", data={"key": (self.home / KEY_FILE).read_text()})
        return client

    def wait_for_engine(self) -> None:
        while httpx.get(f"{self.url}/health", trust_env=False).json()["engine"] == "starting":
            time.sleep(0.2)
