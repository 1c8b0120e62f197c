"""Retakes the manual's pictures from a fresh demo: `python -m tests.screenshots`."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.processes import ROOT, Installation

IMAGES = ROOT / "docs" / "images"
CAMPAIGN = "/campaigns/the-war-for-karsk/"
GAP = 24


def opened(browser, port, width, height, **options):
    page = browser.new_context(
        base_url=f"http://127.0.0.1:{port}",
        viewport={"width": width, "height": height},
        locale="en-GB",
        timezone_id="Europe/Paris",
        reduced_motion="reduce",
        **options,
    ).new_page()
    page.goto(f"/accounts/login/?next={CAMPAIGN}")
    page.get_by_label("Username").fill("player")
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


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        _, port = site.serve("demo")
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        save("campaign.png", picture(opened(browser, port, 1440, 900, color_scheme="dark")))

        phone = opened(browser, port, 390, 844)
        pictures = [picture(phone)]
        phone.locator(phone.locator(".mark.enemy use").first.get_attribute("href")).click()
        phone.wait_for_selector("#choice")
        pictures.append(picture(phone))
        phone.get_by_role("button", name="Issue the challenge").click()
        phone.get_by_role("link", name="Battle sheet and report").click()
        save("phones.png", *pictures, picture(phone))


if __name__ == "__main__":
    main()
