import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.person import Person


def launch_options():
    path = os.environ.get("SALIENT_CHROMIUM") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if path is None:
        pytest.skip("needs Chromium on the PATH, or its path in SALIENT_CHROMIUM")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return {"executable_path": path, "args": quiet}


@pytest.fixture(scope="module")
def chromium():
    options = launch_options()
    # Playwright runs an event loop in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(**options)


@pytest.fixture
def person(chromium, live_server, transactional_db):
    """Opens a browser of its own for each person. A script error in any of them fails the test."""
    people = []

    def arrive(account=None, width=390, **options):
        people.append(Person(chromium, live_server.url, width, **options))
        if account:
            people[-1].log_in(account)
        return people[-1]

    yield arrive
    for one in people:
        one.page.context.close()
    assert [error for one in people for error in one.errors] == []
