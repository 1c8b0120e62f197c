import json

from playwright.sync_api import expect

from tests.factories import Club, account, case

WEEKLY = {
    "time_zone": "Europe/Paris",
    "first_conquest": "2087-03-19T20:00",
    "first_combat": "2087-03-23T22:00",
}


def opening(person, club, name, **options):
    player = person(club.accounts[name], **options)
    player.page.goto(f"/campaigns/{club.slug}/")
    return player


def test_the_map_offers_only_legal_choices_and_shows_support_item_by_item(person):
    a = opening(person, Club(), "A")
    assert a.offered("free") == ["1", "2", "6"]
    assert a.offered("enemy") == ["8", "9", "12", "13", "15"]
    a.tap("23")
    a.sees("You share a border with B, so there is no air assault", "#choice")
    a.press("Close")
    a.tap("13")
    a.sees("Front line: 3 and 5+100", "#choice")
    a.sees("Front line: 8+50", "#choice")
    expect(a.page.locator("#marks .front")).to_have_count(1)


def test_the_page_follows_other_moves_without_losing_a_choice(person):
    club = Club()
    c = opening(person, club, "C")
    c.tap("22")
    c.sees("Add to my standing orders", "#choice")
    c.page.evaluate("window.notReloaded = true")
    club.challenge()
    c.sees("A challenged B for 13")
    c.sees("Annex 22", "#choice")
    assert c.page.evaluate("window.notReloaded")


def test_a_story_being_typed_survives_the_other_sides_report(person):
    club = Club()
    club.challenge()
    b = opening(person, club, "B")
    b.press("Battle sheet and report")
    b.fill("How did it go?", "Half a tale")
    club.play("A", "report", battle=1, result="attacker")
    b.sees("Is this right?")
    expect(b.page.locator("#story")).to_have_value("Half a tale")
    expect(b.page.locator("#story")).to_be_focused()
    b.page.get_by_text("That is not what happened").click()
    b.fill("What did happen?", "It was a draw.")
    b.press("Dispute the report")
    b.sees("Half a tale", "#sheet")

    organiser = person(club.organiser)
    organiser.looks("home")
    organiser.press("A result to rule on")
    organiser.looks("desk")
    organiser.press("Rule on it")
    organiser.page.get_by_role("radio", name="Draw").check()
    organiser.fill("Reason", "Both counts agree.")
    organiser.looks("ruling")
    organiser.press("Give the ruling")
    assert club.situation.state.battles[1].result == "draw"


def test_standing_orders_are_left_by_pointing_and_played_when_the_go_comes(person):
    club = Club()
    c = opening(person, club, "C")
    for sector in ("22", "14"):
        c.tap(sector)
        c.press("Add to my standing orders")
    c.press("Move up")
    c.looks("orders")
    club.challenge()
    c.sees("C annexed 14. (Standing order.)")


def test_a_go_is_played_from_the_keyboard(person):
    club = Club()
    a = opening(person, club, "A", width=1440)
    a.page.locator("sector-map").focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp"):
        a.page.keyboard.press(key)
    sector = a.page.locator("#spoken").text_content()
    a.page.keyboard.press("Enter")
    expect(a.page.locator("#choice")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        a.page.keyboard.press(key)
    a.sees(f"A annexed {sector}.")


def test_a_go_is_played_with_no_script(person):
    a = opening(person, Club(), "A", java_script_enabled=False)
    a.page.get_by_text("Choose from a list instead").click()
    a.page.get_by_label("Sector", exact=True).select_option("13")
    a.press("Show")
    a.press("Issue the challenge")
    a.sees("A challenged B for 13, from 10.")


def test_dragging_pans_the_map_and_chooses_nothing(person):
    a = opening(person, Club(), "A", width=1440)
    for _ in range(2):
        a.press("Zoom in")
    before = a.page.locator('[data-sector="13"]').bounding_box()
    a.page.mouse.move(500, 400)
    a.page.mouse.down()
    a.page.mouse.move(500, 300, steps=5)
    a.page.mouse.up()
    after = a.page.locator('[data-sector="13"]').bounding_box()
    assert round(before["y"] - after["y"]) == 100
    assert "sector=" not in a.page.url


def test_the_deadline_is_shown_in_the_readers_own_time_zone(person):
    club = Club(schedule=WEEKLY, options={"go_clock": False})
    a = opening(person, club, "A", timezone_id="America/Martinique")
    a.sees("19 Mar, 15:00", "#now")
    a.sees("left", "#now")


def test_a_paper_campaign_is_entered_on_an_uploaded_map_and_moved_for(person):
    organiser = person(account(is_organiser=True), width=1440)
    organiser.press("New campaign")
    organiser.fill("Campaign name", "Paper war")
    upload = {"name": "valleys.json", "mimeType": "application/json"}
    organiser.page.set_input_files("[type=file]", {**upload, "buffer": b"[1, 2"})
    organiser.sees("JSON", "#map-error")
    data = json.dumps(case("example-map")).encode()
    organiser.page.set_input_files("[type=file]", {**upload, "buffer": data})
    organiser.press("Keep this map")
    organiser.sees("Sectors: 24")
    organiser.page.get_by_label("One-day event").check()
    organiser.press("Create the campaign")
    for name in ("North", "South"):
        organiser.fill("Add a seat with no account", name)
        organiser.press("Add")
    organiser.press("Enter a position from paper")
    organiser.tap("10")
    organiser.page.get_by_role("radio", name="South").check()
    organiser.tap("13")
    organiser.looks("position")
    organiser.press("Save the position")
    organiser.press("Settings")
    organiser.looks("settings")
    organiser.press("Save")
    organiser.press("Start the campaign")
    organiser.press("Move for them")
    organiser.tap(organiser.offered("enemy")[0])
    organiser.press("Issue the challenge")
    organiser.sees("Entered by user")
    organiser.press("Back to the desk")
    organiser.press("Close the phase now")
    organiser.looks("confirm")
    organiser.press("Yes, do it")
    organiser.sees("Turn 2")


def test_a_challenge_takes_at_most_three_taps_from_the_campaign_page(person):
    club = Club()
    a = opening(person, club, "A", has_touch=True)
    taps = []
    a.page.expose_function("countTap", lambda: taps.append(1))
    a.page.evaluate("addEventListener('touchstart', () => countTap(), true)")
    a.page.locator('[data-sector="13"]').tap()
    challenge = a.page.get_by_role("button", name="Issue the challenge")
    expect(challenge).to_be_in_viewport()
    challenge.tap()
    a.sees("Fight your battle", "#now")
    assert club.situation.state.battles[1].target == "13"
    assert 0 < len(taps) <= 3
