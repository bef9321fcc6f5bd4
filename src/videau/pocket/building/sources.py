"""What the site is built from beyond this install: each fetched once, by version and hash."""

from __future__ import annotations

import base64
import hashlib
import io
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from urllib.request import urlopen

from videau.locale import N_
from videau.rules import VideauError

_PYODIDE = "https://registry.npmjs.org/pyodide/-/pyodide-314.0.8.tgz"
_PYODIDE_HASH = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_FOR_THE_BROWSER = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
_NOT_FETCHED = N_("Videau could not fetch {name}: {cause}")


def pyodide(downloads: Path) -> dict[str, bytes]:
    path = downloads / _PYODIDE.rpartition("/")[2]

    def is_whole() -> bool:
        digest = hashlib.sha512(path.read_bytes()).digest()
        return base64.b64encode(digest).decode() == _PYODIDE_HASH

    if not (path.exists() and is_whole()):
        try:
            with urlopen(_PYODIDE, timeout=60) as answer:
                path.write_bytes(answer.read())
        except OSError as error:
            raise VideauError(_NOT_FETCHED, name=_PYODIDE, cause=error) from None
        if not is_whole():
            raise VideauError(_NOT_FETCHED, name=_PYODIDE, cause="SHA-512")
    with tarfile.open(path) as package:
        files = {name: package.extractfile(f"package/{name}") for name in _PYODIDE_FILES}
        return {name: (file or io.BytesIO()).read() for name, file in files.items()}


def _wheels(downloads: Path, pins: str, *options: str) -> list[Path]:
    """pip checks each hash, also of a wheel that it already has."""
    listed = Path(__file__).with_name(pins)
    folder = downloads / hashlib.sha256(listed.read_bytes()).hexdigest()[:16]
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    command += ["--require-hashes", f"--requirement={listed}", f"--dest={folder}", *options]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise VideauError(_NOT_FETCHED, name=pins, cause=done.stderr.strip().rpartition("\n")[2])
    return sorted(folder.glob("*.whl"))


def browser_packages(downloads: Path) -> dict[str, bytes]:
    """The files of the Python packages that have compiled parts, as built for Pyodide."""
    files: dict[str, bytes] = {}
    for path in _wheels(downloads, "browser.txt", *_FOR_THE_BROWSER):
        with zipfile.ZipFile(path) as wheel:
            files |= {name: wheel.read(name) for name in wheel.namelist() if name[-1] != "/"}
    return files


def linker(downloads: Path, folder: Path) -> list[str]:
    """The command of LLVM's WebAssembly linker, which Zig's own wheel holds for every system."""
    (path,) = _wheels(downloads, "linker.txt")
    with zipfile.ZipFile(path) as wheel:
        program = Path(wheel.extract("ziglang/zig" + ".exe" * (sys.platform == "win32"), folder))
    program.chmod(0o755)
    return [str(program), "wasm-ld"]
