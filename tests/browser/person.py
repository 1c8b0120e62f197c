import os
from pathlib import Path

from playwright.sync_api import expect

from tests.factories import PASSWORD

# Generous, for a busy machine: nothing here measures time.
expect.set_options(timeout=20_000)


class Person:
    """Somebody at a browser, who finds things by what they say."""

    def __init__(self, chromium, site, width, **options):
        options = {"timezone_id": "Europe/Paris", "locale": "en-GB", **options}
        options.setdefault("service_workers", "block")
        viewport = {"width": width, "height": 844 if width < 600 else 900}
        self.page = chromium.new_context(base_url=site, viewport=viewport, **options).new_page()
        self.page.set_default_timeout(20_000)
        self.errors = []
        # What the page has asked, and what this person answers.
        self.questions, self.agrees = [], True
        self.page.on("dialog", self._answer)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.context.on("console", self._note_violation)

    def _answer(self, dialog):
        self.questions.append(dialog.message)
        dialog.accept() if self.agrees else dialog.dismiss()

    def _note_violation(self, message):
        """Chromium reports here whatever the policy blocks, even with scripts turned off."""
        if "Content Security Policy" in message.text:
            self.errors.append(f"{message.text} {message.location}")

    def log_in(self, account):
        self.page.goto("/accounts/login/")
        self.fill("Username", account.username)
        self.fill("Password", PASSWORD)
        self.press("Log in")

    def fill(self, label, text):
        self.page.get_by_label(label).first.fill(text)

    def press(self, name):
        main = self.page.locator("main, #content").first
        main.get_by_role("button", name=name).or_(main.get_by_role("link", name=name)).first.click()
        expect(self.page.locator("[data-live][aria-busy]")).to_have_count(0)
        self.page.wait_for_load_state()

    def tap(self, sector):
        """Points at a sector, and waits for the server's answer."""
        self.page.locator("sector-map, sector-cards").evaluate(
            "(map, id) => map.reveal(id)", sector
        )
        with self.page.expect_response(lambda r: r.status == 200):
            self.page.locator(f'[data-sector="{sector}"]').click()

    def offered(self, kind):
        """The sectors that the map marks in this way."""
        return self.page.locator(f".mark.{kind} use").evaluate_all(
            "uses => uses.map(use => document.querySelector(use.href.baseVal).dataset.sector)"
        )

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)
        # A new page's words come before its scripts have run.
        self.page.wait_for_load_state()

    def looks(self, name):
        """Checks that the page fits both widths, and saves it in any SALIENT_SCREENSHOTS folder."""
        own = self.page.viewport_size
        for width, height in ((390, 844), (1440, 900)):
            self.page.set_viewport_size({"width": width, "height": height})
            assert self.page.evaluate("document.documentElement.scrollWidth") <= width, name
            if folder := os.environ.get("SALIENT_SCREENSHOTS"):
                self.page.wait_for_timeout(400)
                self.page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)
        self.page.set_viewport_size(own)
