"""Builds the wheel, installs it afresh and runs its demo from another folder.

Given the path of an installed `salient` command, checks that instead.
"""

import os
import re
import subprocess
import sys
import tempfile
import threading
from http.client import HTTPConnection
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GIVE_UP_SECONDS = 300
CAMPAIGN = "/campaigns/the-war-for-karsk/"
# What must be in the wheel, and the page that shows it to a French browser.
PROOFS = (
    ("templates", CAMPAIGN, b"Karsk"),
    ("static files", "/static/css/base.css", b"font-family"),
    ("hashed names", CAMPAIGN, rb"/static/js/base\.[0-9a-f]{12}\.js"),
    ("mission data", "/api/v1/missions/", b"morning-fog"),
    ("French", "/missions/morning-fog/", b"rouillard"),
    ("the font of map downloads", f"/api/v1{CAMPAIGN}map.png", b"\x89PNG"),
)


def install(folder: Path) -> Path:
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    pip = [folder / "venv/bin/pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    wheel = next(folder.glob("salient-*.whl"))
    subprocess.run([*pip, "install", "-c", ROOT / "constraints.txt", wheel], check=True)
    return folder / "venv/bin/salient"


def shows(port: int, path: str, expected: bytes) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=GIVE_UP_SECONDS)
    connection.request("GET", path, headers={"Accept-Language": "fr"})
    with connection.getresponse() as response:
        return response.status == 200 and bool(re.search(expected, response.read()))


def check(salient: Path, folder: Path) -> None:
    ours = ("SALIENT_", "DJANGO_", "PYTHONPATH")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    with subprocess.Popen(
        [salient, "demo", "--port", "0"],
        cwd=folder,
        env={**environment, "SALIENT_DATA_DIR": str(folder / "data")},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as demo:
        watchdog = threading.Timer(GIVE_UP_SECONDS, demo.kill)
        watchdog.start()
        try:
            addresses = (re.search(r"127\.0\.0\.1:(\d+)/", line) for line in demo.stdout or ())
            address = next(filter(None, addresses), None)
            if address is None:
                sys.exit("The demo did not start.")
            lacking = [what for what, *proof in PROOFS if not shows(int(address[1]), *proof)]
        finally:
            demo.terminate()
            demo.wait()
            watchdog.cancel()
    if lacking:
        sys.exit(f"The installed demo lacks: {', '.join(lacking)}.")
    print(f"The installed demo has: {', '.join(what for what, *_ in PROOFS)}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        check(Path(sys.argv[1]).resolve() if sys.argv[1:] else install(folder), folder)
