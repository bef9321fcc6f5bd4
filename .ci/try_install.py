"""Install Videau outside the checkout, from its wheel and from a git URL, and use it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def check(claim, what):
    if not claim:
        sys.exit(f"The installed Videau fails: {what}")


def try_commands(videau):
    best = json.loads(output(videau, "hint", OPENING, "--json"))["plays"][0]["play"]
    check(best == "8/5 6/5", f"the engine plays an opening 3-1 as {best}")
    check("coups possibles" in output(videau, "--lang", "fr", "plays", OPENING), "no French")


def try_app(videau):
    command = [videau, "serve", "--port", "0", "--no-browser"]
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            page = fetch(address, timeout=30).read().decode()
            assets = re.findall(r'(?:src|href)="(/static/[^"]+)"', page)
            check(assets, "the first page links to no style or script")
            for path in assets:
                check(fetch(address + path, timeout=30).read(), f"{path} is empty")
        finally:
            server.terminate()


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.chdir(folder)
        os.environ.update(VIDEAU_HOME=str(folder / "home"), VIDEAU_CACHE=str(folder / "cache"))
        output(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
        output(sys.executable, "-m", "venv", folder / "venv")
        tools = folder / "venv" / "bin"
        install = [tools / "python", "-m", "pip", "install", "--quiet"]
        sources = {
            "its wheel": ["--constraint", ROOT / "requirements/play.txt", *folder.glob("*.whl")],
            "a git URL": ["--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}"],
        }
        for source, arguments in sources.items():
            output(*install, *arguments)
            try_commands(tools / "videau")
            try_app(tools / "videau")
            print(f"Videau works when installed from {source}.")
        os.chdir(ROOT)


if __name__ == "__main__":
    main()
