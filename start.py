"""Set Videau up in .venv, beside this file, and run it.

python3 start.py             play in the browser
python3 start.py hint ...    any other videau command
python3 start.py test        run the tests on every core; further arguments go to pytest
"""

import base64
import csv
import hashlib
import marshal
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib.util import MAGIC_NUMBER
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PARALLEL = ["--numprocesses=logical", "--maxprocesses=8", "--dist=worksteal"]


def succeeds(command, quiet=False):
    # Standard output is kept for the command's own answer, which may be piped.
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        status = subprocess.call(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, cwd=ROOT
        )
    except OSError:
        return False
    return status == 0


def installed(names):
    """The .dist-info folders of those packages."""
    found = VENV.glob(f"{'Lib' if os.name == 'nt' else 'lib/python*'}/site-packages/*.dist-info")
    return sorted(each for each in found if plain(each.name.partition("-")[0]) in names)


def plain(name):
    return re.sub(r"[-_.]+", "_", name).lower()


def is_whole(package):
    """Whether pip finished with it, and its files are still as its RECORD lists them.

    Only a file that has been written since is read, so that this can be asked at every start.
    """
    site = f"{package.parent}{os.sep}"
    try:
        finished = (package / "RECORD").stat().st_mtime_ns
        rows = list(csv.reader((package / "RECORD").read_text("utf-8").splitlines()))
        for name, digest, size in rows:
            if not digest:
                drop_if_garbled(site + name, finished)
                continue
            found = os.stat(site + name)  # noqa: PTH116 - pathlib would triple the time
            if found.st_size != int(size):
                return False
            if found.st_mtime_ns > finished and not has_digest(Path(site + name), digest):
                return False
    except (OSError, ValueError, csv.Error):
        return False
    return any(name == f"{package.name}/INSTALLER" for name, _, _ in rows)


def drop_if_garbled(name, finished):
    """Python compiles a module again if its .pyc file is missing, but not if it is cut short."""
    with suppress(OSError):
        if name.endswith(".pyc") and os.stat(name).st_mtime_ns > finished:  # noqa: PTH116
            data = Path(name).read_bytes()
            try:
                if data.startswith(MAGIC_NUMBER):
                    marshal.loads(data[16:])
            except (EOFError, ValueError, TypeError):
                Path(name).unlink()


def has_digest(path, digest):
    kind, _, expected = digest.partition("=")
    found = hashlib.new(kind, path.read_bytes()).digest()
    return base64.urlsafe_b64encode(found).decode().rstrip("=") == expected


def forget_damaged(names):
    """pip believes a .dist-info folder. Without one, it writes that package again."""
    for package in installed(names):
        if not is_whole(package):
            shutil.rmtree(package, ignore_errors=True)


def has_pip():
    in_venv = "import sys; sys.exit(sys.prefix == sys.base_prefix)"
    checks = (["-c", in_venv], ["-m", "pip", "install", "--help"])
    return all(succeeds([PYTHON, *check], quiet=True) for check in checks)


def make_environment():
    """Mend .venv if that is enough, since its owner may have added to it."""
    forget_damaged({"pip"})
    if installed({"pip"}) and has_pip():
        return
    venv = [sys.executable, "-m", "venv", VENV]
    if not ((succeeds(venv, quiet=True) and has_pip()) or succeeds([*venv, "--clear"])):
        sys.exit("Python could not create .venv. On Debian and Ubuntu, install python3-venv.")


def state(pins, packages):
    """All that must not have changed since the installation."""
    files = (pins, ROOT / "pyproject.toml", VENV / "pyvenv.cfg")
    facts = [each.read_bytes() if each.exists() else b"" for each in files]
    # On Windows, PYTHON only launches the one that pyvenv.cfg names.
    bases = map(os.fsdecode, re.findall(rb"^executable = (.*?)\s*$", facts[-1], re.MULTILINE))
    python = [each.exists() and each.resolve() for each in (PYTHON, *map(Path, bases))]
    digest = hashlib.sha256(ascii([facts, ROOT, python]).encode()).hexdigest()
    return "\n".join([digest, *(package.name for package in packages)]).encode()


def set_up(purpose):
    """Install requirements/PURPOSE.txt, unless that very list is in place and whole."""
    pins, stamp = ROOT / "requirements" / f"{purpose}.txt", VENV / f"videau-{purpose}.stamp"
    names = {"videau", *map(plain, re.findall(r"^[\w.-]+", pins.read_text("utf-8"), re.MULTILINE))}

    def now():
        return state(pins, filter(is_whole, installed(names)))

    if stamp.exists() and stamp.read_bytes() == now():
        return
    print("Installing Videau, once. / Installation de Videau, une seule fois.", file=sys.stderr)
    stamp.unlink(missing_ok=True)
    make_environment()
    forget_damaged(names)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    if not succeeds([*pip, "--requirement", pins, "--editable", ROOT]):
        sys.exit("The installation failed: see above, check the connection, then run this again.")
    stamp.write_bytes(now())


def main(words):
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an old Python meets first
        sys.exit("Videau needs Python 3.11 or later. / Videau demande Python 3.11 ou plus récent.")
    if words[:1] == ["test"]:
        set_up("dev")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *PARALLEL, *words[1:]]
    else:
        set_up("play")
        command = [str(PYTHON), "-m", "videau", *words]
    if os.name != "nt":
        os.execv(command[0], command)  # Signals then go straight to Videau.
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
