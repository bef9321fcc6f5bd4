"""A real PostgreSQL of our own, in a temporary folder, reached by its Unix socket alone."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path


def programs() -> Path | None:
    """Debian keeps them outside the PATH."""
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/*"), default=None)
    return Path(found).resolve().parent if found else None


class Cluster:
    def __init__(self, folder: Path, durable: bool) -> None:
        self.folder, self._durable, self._numbers = folder, durable, count()
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "-D", "data", "-U", "videau", "-A", "trust", "-E", "UTF8", "--no-sync")

    def start(self) -> None:
        settings = f"-h '' -k {self.folder}" + " -F" * (not self._durable)
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", settings)

    def stop(self) -> None:
        """As if it had crashed."""
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def new_database(self) -> str:
        """It is only a schema, since a real one takes 8 MB and tests ask for hundreds."""
        name, server = f"videau{next(self._numbers)}", ("-h", self.folder, "-U", "videau")
        self._run("psql", *server, "-c", f"CREATE SCHEMA {name}", "postgres")
        return f"postgresql://videau@/postgres?host={self.folder}&options=-csearch_path%3D{name}"

    def _run(self, program: str, *arguments: str | Path) -> None:
        subprocess.run(
            [programs() / program, *arguments],
            cwd=self.folder,
            env={"LC_ALL": "C", "PATH": os.defpath},
            user=self._user,
            stdout=subprocess.DEVNULL,
            check=True,
        )


@contextmanager
def running(parent: Path | None = None, *, durable: bool = True) -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory(prefix="pg", dir=parent) as folder:
        cluster = Cluster(Path(folder), durable)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
