import mimetypes
from importlib.resources import files
from pathlib import Path

from pages.visitors import Visitors

CODE = (".py", ".pyc", ".html", ".jinja", ".ts")
EXPECTED = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}


def test_files_keep_their_types_whatever_the_system_calls_them(tables, site):
    static = Path(str(files("videau.pages")))
    one_of_each = {path.suffix: path for path in static.rglob("*.*") if path.suffix not in CODE}
    for suffix in one_of_each:
        mimetypes.add_type("application/x-from-the-registry", suffix)
    with Visitors(tables, site) as visitors:
        served = {
            suffix: visitors.stranger().get(f"/static/{path.relative_to(static).as_posix()}")
            for suffix, path in one_of_each.items()
        }
    assert {k: v.headers["content-type"].partition(";")[0] for k, v in served.items()} == EXPECTED


def test_the_code_beside_them_is_not_served(client):
    for path in ("screens.py", "home/home.html", "home", "../records.py"):
        assert client.get(f"/static/{path}").status_code == 404
