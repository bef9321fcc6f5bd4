"""Set Videau up in .venv, beside this file, and run it.

python3 start.py             play in the browser
python3 start.py hint ...    any other videau command
python3 start.py test        run the tests; further arguments go to pytest
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(command, failure):
    # Standard output is kept for the command's own answer, which may be piped.
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, cwd=ROOT):
        sys.exit(failure)


def set_up(purpose):
    """Install requirements/PURPOSE.txt, unless that very list is already in place."""
    pins = ROOT / "requirements" / f"{purpose}.txt"
    facts = pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    stamp, digest = VENV / f"videau-{purpose}.stamp", hashlib.sha256(facts).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Installing Videau, once. / Installation de Videau, une seule fois.", file=sys.stderr)
    if not (PYTHON.exists() and any(VENV.glob("videau-*.stamp"))):
        # An environment whose Python was uninstalled is of no use to anyone.
        clear = [] if PYTHON.exists() else ["--clear"]
        run(
            [sys.executable, "-m", "venv", *clear, VENV],
            "Python could not create .venv. On Debian and Ubuntu, install python3-venv.",
        )
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    run(
        [*pip, "--requirement", pins, "--editable", ROOT],
        "The installation failed: see above, check the connection, then run this again.",
    )
    stamp.write_text(digest)


def main(words):
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an old Python meets first
        sys.exit("Videau needs Python 3.11 or later. / Videau demande Python 3.11 ou plus récent.")
    if words[:1] == ["test"]:
        set_up("dev")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *words[1:]]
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
