import os
import shutil
from pathlib import Path
from xml.sax.saxutils import escape

import font_source_sans_pro
import pytest
from playwright.sync_api import sync_playwright

from tests.browser.person import Person

WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Opens a page for a third of the work, but shows no notification and installs no app.
SHELL = "chromium-headless-shell"
NEED_A_WHOLE_BROWSER = {"test_push"}


def launch_options(whole=True):
    names = WHOLE_BROWSERS if whole else (SHELL, *WHOLE_BROWSERS)
    path = os.environ.get("SALIENT_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("needs Chromium on the PATH, or its path in SALIENT_CHROMIUM")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return {"executable_path": path, "args": quiet}


@pytest.fixture(scope="session")
def one_font(tmp_path_factory):
    """A fontconfig file that offers only the posters' font, so text fits alike on any machine."""
    fonts = Path(font_source_sans_pro.font_files_ttf["SourceSansPro"]).parent
    folder = tmp_path_factory.mktemp("fonts")
    path = folder / "fonts.conf"
    path.write_text(
        f"""<fontconfig>
          <dir>{escape(str(fonts))}</dir>
          <cachedir>{escape(str(folder))}</cachedir>
          <selectfont><rejectfont><glob>*.otf</glob></rejectfont></selectfont>
        </fontconfig>""",
        encoding="utf-8",
    )
    return path


@pytest.fixture(scope="module")
def chromium(request, one_font):
    options = launch_options(whole=request.path.stem in NEED_A_WHOLE_BROWSER)
    # Playwright runs an event loop in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        environment = {**os.environ, "FONTCONFIG_FILE": str(one_font)}
        yield playwright.chromium.launch(**options, env=environment)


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
