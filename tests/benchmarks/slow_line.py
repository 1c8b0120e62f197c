"""What a player waits for on a slow line: opening the map, tapping a sector, confirming a move.

To measure another checkout in the same run: `make bench ARGS=slow_line AGAINST=../other`.
"""

import json
import os
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from tests.benchmarks._phone import BITS_A_SECOND, LATENCY_MS, Phone, Wait
from tests.processes import ROOT, Installation
from tests.remote import Caller

PLAYERS = (8, 91)
RUNS = 3
# Longer than a file with a short life stays in the browser's cache.
AWAY_SECONDS = 61
CLUBS = "from tests.benchmarks._crowd_setup import print_clubs; print_clubs({}, {})"
STEPS = ("First visit", "Later visit", "Tap, to its card", "Confirm, to the changed map")


def whose_go(port: int, seats: list[dict[str, str]]) -> dict[str, str]:
    return next(seat for seat in seats if "Your go" in Caller(port, **seat).look().text)


def play(phone: Phone, page: str) -> tuple[list[Wait], bool]:
    """The steps after the first, and whether the zoom outlived them."""
    later = phone.visit(page)
    phone.page.get_by_role("button", name="Zoom in").click()
    target = phone.page.locator(".mark.enemy use").first.get_attribute("href")
    sector, chart = phone.page.locator(str(target)), phone.page.locator("sector-map")
    chart.evaluate("(map, id) => map.reveal(id)", sector.get_attribute("data-sector"))
    scale = chart.evaluate("map => map.view.scale")
    tap = phone.tap(sector, "#commit button")
    confirm = phone.tap(phone.page.locator("#commit button"), "#battles")
    return [later, tap, confirm], chart.evaluate("map => map.view.scale") == scale


def measure(browser: Browser, root: Path, players: int) -> None:
    environment = {"PYTHONPATH": str(root), "PYTHONDONTWRITEBYTECODE": "1"}
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder), root, SALIENT_SWEEP_SECONDS="15", **environment) as site,
    ):
        _, port = site.serve()
        made = json.loads(site.run("shell", "-v0", "-c", CLUBS.format(RUNS, players)).stdout)
        seats = [whose_go(port, club) for club in made["clubs"]]
        pages = [f"/campaigns/{seat['slug']}/" for seat in seats]
        phones = [Phone(browser, f"http://127.0.0.1:{port}", seat["session"]) for seat in seats]
        runs = []
        for phone, page in zip(phones, pages, strict=True):
            runs.append([phone.visit(page)])
            phone.page.goto("about:blank")
        time.sleep(AWAY_SECONDS)
        zooms = []
        for phone, page, waits in zip(phones, pages, runs, strict=True):
            more, zoom_kept = play(phone, page)
            waits += more
            zooms.append(zoom_kept)
            phone.page.context.close()
    print(f"\n{root}: {players} players, {made['sectors']} sectors")
    for step, waits in zip(STEPS, zip(*runs, strict=True), strict=True):
        ms, in_series, requests, size = map(median, zip(*waits, strict=True))
        print(
            f"  {step:28} {ms:5.0f} ms  round trips in series {in_series:.0f}"
            f"  requests {requests:2.0f}  {size / 1000:5.1f} kB"
        )
    print(f"  The zoom is {'kept' if all(zooms) else 'lost'}.", flush=True)


def run() -> None:
    other = os.environ.get("AGAINST")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        line = f"{LATENCY_MS} ms, {BITS_A_SECOND / 1e6} Mbit/s"
        print(f"Chromium {browser.version} at {line}, over HTTP/1.1. Medians of {RUNS}.")
        for players in PLAYERS:
            for root in (ROOT, Path(other).resolve()) if other else (ROOT,):
                measure(browser, root, players)
