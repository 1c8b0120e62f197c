import shutil

import pytest

from campaigns.models import Challenge
from tests.browser.firefox import running
from tests.factories import PASSWORD, POSITION, Club


@pytest.fixture
def firefox(live_server, transactional_db, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("needs firefox-esr or firefox on the PATH")
    with running(program, tmp_path, live_server.url.replace("localhost", "127.0.0.1")) as browser:
        yield browser


def sit_down(firefox, club, name):
    firefox.ask("DeleteAllCookies")
    firefox.open(f"/accounts/login/?next=/campaigns/{club.slug}/")
    firefox.type("[name=login]", club.accounts[name].username)
    firefox.type("[name=password]", PASSWORD)
    firefox.press("Log in")


def test_a_whole_turn_is_played_in_firefox(firefox):
    club = Club({name: POSITION[name] for name in "AB"})
    sit_down(firefox, club, "A")
    firefox.sees("Your go", "#now")
    firefox.tap("13")
    firefox.sees("Defender", "#choice")
    firefox.press("Issue the challenge")
    firefox.press("Battle sheet and report")
    firefox.type("#report textarea", "We held the ridge.")
    firefox.ask("Refresh")
    firefox.sees("What you typed here and did not send is back.", "#report")
    firefox.click("#report [value=attacker]")
    firefox.press("Send the report")
    firefox.sees("Withdraw the report", "main")

    sit_down(firefox, club, "B")
    firefox.press("Confirm or dispute")
    firefox.sees("We held the ridge.", "main")
    firefox.press("Confirm the result")
    firefox.press("Back to the map")
    firefox.sees("Turn 2", ".bar")
    assert club.situation.state.owners["13"] == 1
    assert Challenge.objects.get().attacker_story == "We held the ridge."
