"""Small forms wait for the network, and a save from an older tab undoes nobody's change."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from campaigns.models import Campaign
from campaigns.services.missions import set_pool
from tests.browser.test_outbox import cut_posts
from tests.browser.test_strategic_phase import pick
from tests.factories import Club, account
from tests.rosters.armies import Series


def test_an_army_is_merged_and_a_field_changed_twice_is_shown_first(person):
    club = Club()
    a, army = person(club.accounts["A"]), club.campaign.players.filter(number=1)
    a.page.goto(f"/campaigns/{club.slug}/players/1/edit/")
    a.fill("The warlord’s story", "From the phone")
    army.update(name="Lanterns", story="From the laptop")
    a.press("Save")
    a.sees("From the laptop", "#clashes")
    a.looks("army-clash")
    assert army.get().story == "From the laptop"
    a.press("Save")
    assert (army.get().name, army.get().story) == ("Lanterns", "From the phone")


def test_a_pool_is_merged(person):
    club = Club()
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/missions/")
    rule = organiser.page.locator("[name=special_rules]").first
    rule.check()
    slug = rule.get_attribute("value")
    newer = replace(club.situation.setup.pool, chosen_by="challenger")
    set_pool(club.campaign, club.organiser, newer)
    organiser.press("Save")
    pool = club.situation.setup.pool
    assert (pool.chosen_by, pool.special_rules) == ("challenger", (slug,))


def test_a_series_settings_are_merged_after_a_preview(person):
    series = Series(frozen=False)
    organiser = person(series.organiser)
    organiser.page.goto(f"/campaigns/{series.slug}/desk/settings/")
    Campaign.objects.update(name="Newer", visibility="public")
    organiser.fill("Introduction", "Welcome")
    with organiser.page.expect_response(lambda response: response.request.method == "POST"):
        organiser.page.get_by_label("Introduction").blur()
    organiser.press("Save")
    saved = series.campaign
    assert (saved.name, saved.visibility, saved.description) == ("Newer", "public", "Welcome")


def test_preferences_are_merged(person):
    reader = account()
    phone = person(reader)
    phone.page.goto("/accounts/mail/")
    type(reader).objects.update(unsubscribed=True)
    phone.page.get_by_label("Time zone for mail").select_option("Europe/Paris")
    phone.press("Save")
    reader.refresh_from_db()
    assert (reader.unsubscribed, reader.time_zone) == (True, "Europe/Paris")


def test_a_new_series_sent_twice_is_made_once(person):
    ann = person(account(), java_script_enabled=False)
    ann.page.goto("/series/new/")
    ann.fill("Series name", "Duel")
    ann.fill("Your army’s name", "Lanterns")
    with ann.page.expect_request(lambda request: request.method == "POST") as first:
        ann.press("Create the series")
    again = ann.page.request.fetch(first.value)
    assert (again.url, Campaign.objects.count()) == (ann.page.url, 1)


def test_seats_added_at_the_desk_wait_for_the_network(person):
    club = Club(start=False)
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/")
    cut_posts(organiser)
    for waiting, name in enumerate(("Dragoons", "Engineers"), 1):
        organiser.fill("Add a seat with no account", name)
        organiser.page.locator("#add-seat button").click()
        organiser.sees(f"Waiting to be sent: {waiting}", "#unsent")
    organiser.page.unroute("**/*")
    organiser.sees("Seats: 5 of", "#seats")


def test_a_webhooks_address_is_not_kept_on_the_device(person):
    club = Club()
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/discord/")
    organiser.fill("Webhook address", "a-secret")
    assert "a-secret" not in organiser.page.evaluate("JSON.stringify(localStorage)")


def test_turns_away_from_an_older_tab_are_refused_once(person):
    club = Club()
    c = person(club.accounts["C"])
    c.page.goto(f"/campaigns/{club.slug}/players/3/presence/")
    club.play("C", "away", turns=[3])
    c.page.get_by_label("Turn 2").check()
    c.press("Save the turns away")
    c.sees("changed elsewhere: 3.", ".messages")
    c.press("Save the turns away")
    assert list(club.campaign.players.get(number=3).away) == [2]


def test_carrying_over_waits_for_the_network(person):
    club = Club()
    club.challenge()
    a = person(club.accounts["A"])
    a.page.goto(f"/campaigns/{club.slug}/battles/1/")
    cut_posts(a)
    a.page.get_by_text("Cannot play it this turn?").click()
    a.press("Propose to carry it over")
    a.sees("Waiting to be sent: 1", "#unsent")
    a.page.unroute("**/*")
    expect(a.page.get_by_role("button", name="Take it back")).to_be_visible()


@pytest.fixture
def picking(person):
    series = Series()

    def arrive():
        player = person(series.accounts["A"])
        player.page.goto(f"/campaigns/{series.slug}/battles/1/preparation/")
        return player

    return arrive


def test_an_army_saved_then_made_final_with_no_signal_arrives(picking):
    a = picking()
    cut_posts(a)
    pick(a, ["Marshal"])
    a.press("Save the draft")
    pick(a, ["Lamplighter"])
    a.press("Make it final")
    a.sees("Waiting to be sent: 2", "#unsent")
    a.page.unroute("**/*")
    a.sees("Your army is ready")
    a.sees("Lamplighter", "#side-1 .army-list")


def test_a_draft_army_from_another_device_is_shown_or_not_written_over(picking):
    laptop, watching, asleep = picking(), picking(), picking()
    asleep.page.add_init_script("window.setInterval = () => {}")
    asleep.page.reload()
    pick(laptop, ["Marshal", "Lamplighter"])
    laptop.press("Save the draft")
    laptop.sees("Your draft is saved.", ".messages")
    expect(watching.page.get_by_role("checkbox", name="Lamplighter")).to_be_checked()
    pick(asleep, ["Marshal"])
    asleep.press("Make it final")
    asleep.sees("saved from another device", ".messages")
    asleep.press("Make it final")
    asleep.sees("Your army is ready")


def test_settings_from_an_older_tab_revert_nothing(person):
    club = Club(start=False, options={"claims": {"win": 2}})
    organiser, row = person(club.organiser), Campaign.objects.filter(pk=club.pk)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/settings/")
    options = row.get().options | {"seasons": 2, "claims": {"win": 3}}
    row.update(name="Winter war", visibility="public", options=options)
    organiser.fill("Introduction", "From the phone")
    organiser.press("Save")
    organiser.sees("The settings are saved.")
    saved = row.get()
    assert (saved.name, saved.visibility) == ("Winter war", "public")
    assert (saved.options["seasons"], saved.options["claims"]["win"]) == (2, 3)
    assert saved.description == "From the phone"


def test_a_double_click_on_create_makes_one_campaign(person):
    organiser = person(account(is_organiser=True))
    organiser.page.goto("/campaigns/new/")
    organiser.fill("Campaign name", "Once")
    organiser.page.get_by_role("button", name="Create the campaign").dblclick()
    organiser.page.wait_for_url("**/desk/")
    assert Campaign.objects.count() == 1
