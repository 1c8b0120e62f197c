"""Retakes the manual's pictures from a fresh demo: `python -m tests.screenshots [NAME...]`."""

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.processes import ROOT, Installation

IMAGES = ROOT / "docs" / "images"
CAMPAIGN = "/campaigns/the-war-for-karsk/"
TEAM_WAR = "/campaigns/the-sundered-coast/"
GAP = 24


def opened(browser, port, width, height, username="player", **options):
    page = browser.new_context(
        base_url=f"http://127.0.0.1:{port}",
        viewport={"width": width, "height": height},
        locale="en-GB",
        timezone_id="Europe/Paris",
        reduced_motion="reduce",
        **options,
    ).new_page()
    page.goto(f"/accounts/login/?next={CAMPAIGN}")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill("demo")
    page.get_by_role("button", name="Log in").click()
    page.wait_for_selector("sector-map")
    return page


def picture(page):
    page.wait_for_timeout(500)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(name, *pictures):
    width = sum(one.width + GAP for one in pictures) - GAP
    sheet, left = Image.new("RGB", (width, pictures[0].height), "white"), 0
    for one in pictures:
        sheet.paste(one, (left, 0))
        left += one.width + GAP
    sheet.save(IMAGES / name, optimize=True)


def campaign(browser, port):
    return [picture(opened(browser, port, 1440, 900, color_scheme="dark"))]


def phones(browser, port):
    phone = opened(browser, port, 390, 844)
    pictures = [picture(phone)]
    phone.locator(phone.locator(".mark.enemy use").first.get_attribute("href")).click()
    phone.wait_for_selector("#choice")
    pictures.append(picture(phone))
    phone.get_by_role("button", name="Issue the challenge").click()
    phone.get_by_role("link", name="Battle sheet and report").click()
    return [*pictures, picture(phone)]


def club_play(browser, port):
    organiser = opened(browser, port, 390, 844, "organiser")
    organiser.goto("/campaigns/new/")
    organiser.get_by_label("Campaign name").fill("The Sundered Coast")
    organiser.get_by_label("Team war").check()
    organiser.get_by_text("The first turn ends").wait_for()
    player = opened(browser, port, 390, 844)
    player.goto(TEAM_WAR)
    pictures = [picture(organiser), picture(player)]
    player.get_by_role("link", name="Record a game").first.click()
    return [*pictures, picture(player)]


SHEETS = {"campaign": campaign, "phones": phones, "club-play": club_play}


def main(names):
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        _, port = site.serve("demo")
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        for name in names:
            save(f"{name}.png", *SHEETS[name](browser, port))


if __name__ == "__main__":
    main(sys.argv[1:] or SHEETS)
