"""The Python that the browser runs: Videau and the packages that it imports, as one file."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from videau.engine.kernel import cache
from videau.pocket.building import sources
from videau.pocket.building.lean import lean

# Pure Python, and so taken as they are installed here.
_INSTALLED = """
    alembic annotated_doc annotated_types anyio babel cached_property chevron fastapi fsrs ftfy
    genanki idna jinja2 mako markupsafe opentelemetry platformdirs python_multipart segno sqlalchemy
    starlette striprtf typing_extensions typing_inspection videau wcwidth yaml
"""
_LEFT_OUT = re.compile(
    r"""
    (^|/)(__pycache__|tests?|testing)/ | \.(pyc|pyi|pyd|pyx|pxd|typed|c|h|a)$
    | ^babel/locale-data/(?!(root|en|en_US|en_US_POSIX|fr)\.dat)
    | ^sqlalchemy/(orm/|ext/(?!__init__|compiler)|dialects/(mssql|mysql|oracle)/)
    | ^alembic/templates/ | ^pydantic/v1/ | \.dist-info/(RECORD|sboms/)
    | ^numpy/(f2py|fft|random|ma|polynomial|_pyinstaller|_core/(include|lib))/
    | ^videau/(cli|server|rl|pocket/(building|web))/ | ^videau/pages/.*\.(js|css|svg|png|woff2)$
    """,
    re.VERBOSE,
)
_LIBRARIES = re.compile(r"/(_multiarray_umath|_umath_linalg|_pydantic_core)\.[^/]*wasm32[^/]*$")


def _installed(name: str) -> dict[str, bytes]:
    spec = find_spec(name)
    assert spec is not None, name
    if not spec.submodule_search_locations:
        return {f"{name}.py": Path(str(spec.origin)).read_bytes()}
    folder = Path(spec.submodule_search_locations[0])
    paths = {f"{name}/{path.relative_to(folder).as_posix()}": path for path in folder.rglob("*")}
    kept = (name for name, path in paths.items() if path.is_file() and _is_kept(name))
    return {name: paths[name].read_bytes() for name in kept}


def _is_kept(name: str) -> bool:
    return bool(_LIBRARIES.search(name)) if name.endswith(".so") else not _LEFT_OUT.search(name)


def _kernel(downloads: Path) -> dict[str, bytes]:
    """Compiled once for each version of the kernel's sources, like the native one."""
    names = "kernel.wasm", "kernel.json"
    if None in (kept := [cache.recall(name) for name in names]):
        with TemporaryDirectory(dir=downloads) as scratch:
            folder = Path(scratch)
            command = [sys.executable, "-m", "videau.pocket.building.kernel", scratch]
            subprocess.run(command, check=True)
            command = [*sources.linker(downloads, folder), "kernel.o", "-o", names[0], "-shared"]
            command += ["--experimental-pic", "--export-dynamic", "--strip-all"]
            subprocess.run(command, cwd=folder, check=True)
            kept = [(folder / name).read_bytes() for name in names]
        for name, data in zip(names, kept, strict=True):
            cache.keep(name, data or b"")
    return {f"videau/pocket/inside/{n}": data or b"" for n, data in zip(names, kept, strict=True)}


def bundle(downloads: Path) -> bytes:
    """One line of JSON with each file's size, then the files."""
    files = {n: data for n, data in sources.browser_packages(downloads).items() if _is_kept(n)}
    for name in _INSTALLED.split():
        files |= _installed(name)
    files = {name: lean(name, data) for name, data in sorted((files | _kernel(downloads)).items())}
    sizes = json.dumps({name: len(data) for name, data in files.items()})
    return b"".join([sizes.encode(), b"\n", *files.values()])
