"""Writing the whole site into a folder."""

from __future__ import annotations

import base64
import gzip
import hashlib
import json
import shutil
from pathlib import Path

import jinja2

import videau.pages
from videau.engine.kernel import cache
from videau.locale import LANGUAGES, N_, Translator, translator
from videau.pages.screens import MEDIA_TYPES
from videau.pocket.building import sources
from videau.pocket.building.bundle import bundle
from videau.pocket.building.lean import lean_library
from videau.pocket.building.previews import PREVIEWS, previews
from videau.rules import VideauError

_WEB = Path(__file__).parents[1] / "web"
_WORKER = "service-worker.js"
# A host knows only files. These are the addresses at which a first visit may begin.
_DOORS = ("analysis", "learn", "matches", "new", "progress", "rules")
_TYPES = MEDIA_TYPES | {
    ".html": "text/html",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
}
_OWN = ("index.html", _WORKER, ".nojekyll", "first", "packs", "pocket", "static", *_DOORS)


def _words(_: Translator) -> dict[str, str]:
    return {
        "downloading": _("Videau is coming onto this device."),
        "preparing": _(
            "Videau is installed, and no longer needs the network. Only this first start is slow."
        ),
        "rules": _("Read the rules"),
        "starting": _("Videau is starting…"),
        "thinking": _("The computer is studying this…"),
        "stop": _("Stop"),
        "failed": _("Videau could not start ({cause})."),
        "again": _("Try again"),
        "elsewhere": _("Videau is open in another tab."),
        "here": _("Use it here"),
        "private": _(
            "Videau cannot run in this window. Use one that is not private, "
            "at an address that starts with https."
        ),
        "old": _(
            "This browser is too old for Videau, which needs Safari 16.4, Chrome 117, "
            "Firefox 121 or later."
        ),
        "scripts": _("Videau needs JavaScript to draw its board."),
    }


def hash_of(data: bytes) -> str:
    return base64.b64encode(hashlib.sha256(data).digest()).decode()


def site_files(downloads: Path) -> dict[str, bytes]:
    """Every file of the site, by its address."""
    pages = Path(videau.pages.__file__).parent
    files = previews(downloads)
    for path in sorted(pages.rglob("*")):
        if path.suffix in MEDIA_TYPES:
            files[f"static/{path.relative_to(pages).as_posix()}"] = path.read_bytes()
    for path in sorted(_WEB.iterdir()):
        if path.suffix in MEDIA_TYPES and path.name != _WORKER:
            files[f"pocket/{path.name}"] = path.read_bytes()
    names = {address: address for address in files}
    packs = sources.pyodide(downloads) | {"app": bundle(downloads)}
    packs["python_stdlib.zip"] = lean_library(packs["python_stdlib.zip"])
    # Not every host compresses, and none may be asked to.
    for name, data in packs.items():
        files[address := f"packs/{name}.bin"] = gzip.compress(data, mtime=0)
        names[address] = f"pocket/{name}"
    return _assembled(files, names)


def _assembled(files: dict[str, bytes], names: dict[str, str]) -> dict[str, bytes]:
    """With the shell and the service worker of the version that these files make."""
    shell, worker = ((_WEB / name).read_text("utf-8") for name in ("index.html", _WORKER))
    words = {language: _words(translator(language)) for language in LANGUAGES}
    whole = repr([shell, worker, words, *map(hash_of, files.values())])
    version = hashlib.sha256(whole.encode()).hexdigest()[:16]
    site = {"version": version, "words": words, "previews": PREVIEWS}
    render = jinja2.Environment(autoescape=True).from_string(shell).render
    files = files | {"index.html": render(root="./", site=site).encode()}
    names = names | {"index.html": "index.html"}
    listed = [
        {
            "name": names[address],
            "address": address,
            "size": len(data),
            "hash": hash_of(data),
            "type": _TYPES.get(Path(names[address]).suffix, "application/octet-stream"),
            "packed": names[address] != address,
        }
        for address, data in sorted(files.items(), key=lambda file: -len(file[1]))
    ]
    facts = json.dumps({"version": version, "files": listed})
    doors = {f"{door}/index.html": render(root="../", site=site).encode() for door in _DOORS}
    return files | doors | {".nojekyll": b"", _WORKER: f"const SITE = {facts};\n{worker}".encode()}


def write_site(folder: Path) -> int:
    """Returns the bytes that it holds. It replaces an earlier site there, and nothing else."""
    in_the_way = [name for name in _OWN if (folder / name).exists()]
    if in_the_way and not (folder / "packs" / "app.bin").exists():
        raise VideauError(
            N_("{path} is in the way, and is no part of a Videau site. Choose an empty folder."),
            path=folder / in_the_way[0],
        )
    downloads = cache.root() / "site"
    downloads.mkdir(parents=True, exist_ok=True)
    files = site_files(downloads)
    for name in ("first", "pocket", "static"):
        shutil.rmtree(folder / name, ignore_errors=True)
    for address in sorted(files, key=lambda address: address != "packs/app.bin"):
        (folder / address).parent.mkdir(parents=True, exist_ok=True)
        (folder / address).write_bytes(files[address])
    return sum(map(len, files.values()))
