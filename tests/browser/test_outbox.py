"""Nothing typed or tapped is lost: the queue, the drafts and the kept pages."""

from contextlib import contextmanager

import pytest
from django.contrib.sessions.models import Session
from django.http import HttpResponse
from playwright.sync_api import expect

from campaigns.models import Challenge
from tests.browser.test_club_play import CLUB_NIGHT, choose
from tests.campaigns.features.photos.snapshots import snapshot
from tests.factories import Club
from web import presses

STORY = "How did it go?"


def on_sheet(person, club, name, **options):
    player = person(club.accounts[name], **options)
    player.page.goto(f"/campaigns/{club.slug}/battles/1/")
    return player


def engaged(**options):
    club = Club(options=options)
    club.challenge()
    return club


def cut_posts(player):
    player.page.route("**/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_())


@contextmanager
def no_signal(player):
    """A page that the service worker serves can send before the emulation reaches it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(presses, "begin", lambda key: HttpResponse(status=503))
        player.page.context.set_offline(True)
        yield
    player.page.context.set_offline(False)


def all_sent(player):
    player.page.wait_for_function("() => !Object.keys(localStorage).some(k => /^outbox/.test(k))")


def until_kept(player, path):
    player.page.wait_for_function("() => navigator.serviceWorker.controller")
    kept = "path => caches.match(path, {ignoreVary: true}).then(Boolean)"
    for _ in range(200):
        if player.page.evaluate(kept, path) and player.page.evaluate(kept, "/offline/"):
            return
        player.page.wait_for_timeout(100)
    raise AssertionError(f"{path} was never kept")


def test_with_no_signal_a_player_opens_their_pages_reports_and_records_two_like_games(person):
    club = engaged(**CLUB_NIGHT)
    a, home = person(club.accounts["A"], service_workers="allow"), f"/campaigns/{club.slug}/"
    a.page.goto(home)
    until_kept(a, f"{home}record/")
    with no_signal(a):
        a.page.reload()
        a.sees("No network. This is a copy from", "#copied")
        a.press("Battle sheet and report")
        choose(a, "A", "#report")
        a.fill(STORY, "Held the ford")
        a.press("Send the report")
        a.sees("Waiting to be sent: 1", "#unsent")
        a.page.goto(f"{home}record/")
        for waiting in (2, 3):
            choose(a, "C")
            choose(a, "I won")
            a.press("Send the result")
            a.sees(f"Waiting to be sent: {waiting}", "#unsent")
        a.page.reload()
        a.page.locator("#unsent summary").click()
        a.looks("offline-waiting")
        a.page.goto(f"{home}journal/")
        a.sees("No network", "#no-network")
        assert club.situation.state.battles[1].status == "open"

    expect(a.page.locator("#unsent")).to_be_hidden()
    battles = club.situation.state.battles.values()
    assert [(b.kind, b.status) for b in battles] == [("challenge", "reported")] + [
        ("recorded", "reported")
    ] * 2
    assert Challenge.objects.get(number=1).attacker_story == "Held the ford"


def test_logging_out_clears_the_kept_pages(person):
    club = engaged()
    a = on_sheet(person, club, "A", service_workers="allow")
    until_kept(a, f"/campaigns/{club.slug}/battles/1/")
    a.page.goto("/accounts/logout/")
    a.press("Log out")
    a.page.wait_for_function("() => !document.querySelector('.who')")
    assert a.page.evaluate("caches.keys()") == []


def test_a_queued_move_that_has_become_illegal_is_shown_with_its_reason(person):
    club = engaged()
    a = on_sheet(person, club, "A")
    cut_posts(a)
    choose(a, "A", "#report")
    a.press("Send the report")
    a.sees("Waiting to be sent: 1", "#unsent")
    club.play("B", "report", battle=1, result="defender")
    a.page.unroute("**/*")
    a.page.goto("/")
    a.sees("B already reported this battle", "#refused")
    a.page.reload()
    a.looks("offline-refused")
    a.page.get_by_role("button", name="Dismiss").click()
    expect(a.page.locator("#refused")).to_be_empty()


def test_what_is_queued_or_typed_waits_for_its_own_account(person):
    club = engaged()
    phone = on_sheet(person, club, "A")
    choose(phone, "A", "#report")
    phone.fill(STORY, "Only mine")
    Session.objects.all().delete()
    phone.press("Send the report")
    phone.sees("Waiting to be sent: 1", "#unsent")

    phone.log_in(club.accounts["B"])
    phone.page.goto(f"/campaigns/{club.slug}/battles/1/")
    expect(phone.page.locator("#unsent")).to_be_hidden()
    expect(phone.page.get_by_label(STORY)).to_have_value("")
    assert club.situation.state.battles[1].status == "open"

    Session.objects.all().delete()
    phone.log_in(club.accounts["A"])
    expect(phone.page.locator("#unsent")).to_be_hidden()
    assert Challenge.objects.get().attacker_story == "Only mine"


def test_a_story_outlives_a_reload_a_photo_a_date_and_a_withdrawn_report(person):
    club = engaged()
    a = on_sheet(person, club, "A")
    story = a.page.get_by_label(STORY)
    story.fill("At dawn")
    a.page.reload()
    expect(story).to_have_value("At dawn")
    a.looks("draft-back")
    photo = {"name": "ford.jpg", "mimeType": "image/jpeg", "buffer": snapshot()}
    a.page.get_by_label("A photo for the chronicle").set_input_files(photo)
    a.press("Add the photo")
    expect(story).to_have_value("At dawn")
    a.page.get_by_text("Propose a date").click()
    a.fill("Date and time", f"{club.campaign.created_at.year + 1}-01-01T19:00")
    a.press("Send the proposal")
    expect(story).to_have_value("At dawn")

    a.press("Save the story only")
    a.sees("Your story is saved.", ".messages")
    choose(a, "A", "#report")
    a.press("Send the report")
    story.fill("At dusk")
    a.press("Withdraw the report")
    a.page.reload()
    expect(story).to_have_value("At dusk")
    expect(a.page.locator(".draft")).to_have_count(0)

    a.agrees = False
    a.press("Remove the photo")
    assert (
        a.questions == ["Remove this photo for good?"] and Challenge.objects.get().photos.exists()
    )


def test_a_story_from_an_older_tab_is_not_written_over_a_newer_one(person):
    club = engaged()
    a = on_sheet(person, club, "A")
    a.page.add_init_script("window.setInterval = () => {}")
    a.page.reload()
    a.fill(STORY, "From the phone")
    Challenge.objects.update(attacker_story="From the laptop")
    a.press("Save the story only")
    a.sees("now reads: “From the laptop”", ".messages")
    assert Challenge.objects.get().attacker_story == "From the laptop"
    a.press("Save the story only")
    assert Challenge.objects.get().attacker_story == "From the phone"


def test_a_report_that_changes_under_its_reader_says_so_and_is_not_disputed_unseen(person):
    club = engaged()
    club.play("A", "report", battle=1, result="draw")
    b, stale = on_sheet(person, club, "B"), on_sheet(person, club, "B")
    stale.page.add_init_script("window.setInterval = () => {}")
    stale.page.reload()
    expect(b.page.locator("#report-changed")).to_be_hidden()
    club.play("A", "report", battle=1, result="defender")
    expect(b.page.locator("#report-changed")).to_be_visible()
    stale.page.get_by_text("That is not what happened").click()
    stale.fill("What did happen?", "I won")
    stale.press("Dispute the report")
    stale.sees("The report has changed", ".messages")
    assert club.situation.state.battles[1].status == "reported"


def test_a_date_form_that_comes_back_is_in_the_readers_time_zone(person):
    club = engaged()
    club.play("A", "report", battle=1, result="draw")
    b = on_sheet(person, club, "B")
    club.play("A", "withdraw_report", battle=1)
    expect(b.page.locator("#date-zone")).to_have_value("Europe/Paris")


def test_passing_asks_first(person):
    club = Club()
    a = person(club.accounts["A"])
    a.page.goto(f"/campaigns/{club.slug}/")
    a.agrees = False
    a.press("Pass")
    assert len(a.questions) == 1 and club.campaign.to_move == 1


def test_a_page_saved_after_the_session_ended_is_sent_at_the_next_log_in_and_its_draft_goes(person):
    club = Club()
    a, edit = person(club.accounts["A"]), f"/campaigns/{club.slug}/players/1/edit/"
    a.page.goto(edit)
    a.fill("Warlord", "Ada the Bold")
    Session.objects.all().delete()
    a.press("Save")
    a.sees("Waiting to be sent: 1", "#unsent")
    a.log_in(club.accounts["A"])
    all_sent(a)
    assert club.campaign.players.get(number=1).warlord == "Ada the Bold"
    club.campaign.players.update(warlord="Renamed")
    a.page.goto(edit)
    expect(a.page.get_by_label("Warlord").first).to_have_value("Renamed")


def test_settings_saved_twice_with_no_signal_wait_as_one_outlive_a_reload_and_lead_on(person):
    club = Club()
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/settings/")
    cut_posts(organiser)
    for name in ("Winter war", "Spring war"):
        organiser.fill("Name", name)
        organiser.press("Save")
        organiser.sees("Waiting to be sent: 1", "#unsent")
    organiser.page.reload()
    organiser.page.locator("#unsent summary").click()
    organiser.looks("settings-waiting")
    organiser.page.unroute("**/*")
    organiser.sees("The settings are saved.", ".messages")
    assert organiser.page.url.endswith("/desk/")
    assert club.campaign.name == "Spring war"


def test_a_photo_added_with_no_signal_outlives_a_reload(person):
    club = engaged()
    a = on_sheet(person, club, "A")
    cut_posts(a)
    photo = {"name": "ford.jpg", "mimeType": "image/jpeg", "buffer": snapshot()}
    a.page.get_by_label("A photo for the chronicle").set_input_files(photo)
    a.fill("Caption", "The ford")
    a.press("Add the photo")
    a.sees("Waiting to be sent: 1", "#unsent")
    expect(a.page.get_by_label("Caption")).to_have_value("")
    a.page.goto(f"/campaigns/{club.slug}/")
    a.page.unroute("**/*")
    all_sent(a)
    assert [photo.caption for photo in Challenge.objects.get().photos.all()] == ["The ford"]


def test_a_form_that_the_server_fails_on_is_shown_and_holds_up_no_other(person):
    club = engaged()
    a = on_sheet(person, club, "A")
    a.page.route(
        "**/*",
        lambda r: (
            r.fulfill(status=500) if "At+dawn" in (r.request.post_data or "") else r.continue_()
        ),
    )
    a.fill(STORY, "At dawn")
    a.press("Save the story only")
    a.sees("The server could not take this.", "#refused")
    a.fill(STORY, "At dusk")
    a.press("Save the story only")
    assert Challenge.objects.get().attacker_story == "At dusk"
