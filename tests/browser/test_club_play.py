"""Recording, confirming and claiming, sealed orders and team land, as players meet them."""

import msgspec
from playwright.sync_api import expect

from campaigns.rules.options import PRESETS
from tests.browser.test_campaign_page import opening
from tests.factories import POSITION, Club, account, case

CLUB_NIGHT = {**msgspec.to_builtins(PRESETS["club_night"]), "draw_order": "listed"}


def choose(player, label, within="#record"):
    player.page.locator(within).get_by_label(label, exact=True).first.check()


def test_four_taps_record_a_game_and_one_confirms_it_and_lights_the_winners_claims(person):
    club = Club(options=CLUB_NIGHT)
    a, b = opening(person, club, "A"), opening(person, club, "B")
    a.looks("open-turn")
    a.press("Record a game")
    choose(a, "B")
    choose(a, "They won")
    a.looks("record")
    a.press("Send the result")
    a.sees("It counts once the other side confirms it.")

    b.sees("Reported by A: victory for B", "#answers")
    b.looks("answer")
    b.press("Confirm the result")
    b.sees("You have 1 sector to claim", "#now")
    lit = b.offered("claim")
    assert "10" in lit and "7" not in lit
    b.tap("10")
    b.looks("claim")
    b.press("Claim 10")
    expect(b.page.locator("#claims")).to_have_count(0)
    assert club.situation.state.owners["10"] == 2


def test_a_notice_confirms_in_one_tap_and_leads_the_winner_to_the_map(person):
    club = Club(options=CLUB_NIGHT)
    club.play("A", "record_game", sides=[[1], [2]], winner=1, major=True, victory_points=[3, 12])
    b = person(club.accounts["B"])
    b.page.goto("/inbox/")
    b.sees("a major victory for B (3–12)")
    b.press("Confirm the result")
    b.sees("You have 2 sectors to claim", "#now")
    assert b.offered("claim")


def test_a_game_of_three_sides_with_a_guest_keeps_what_was_typed_and_can_be_disputed(person):
    club = Club(options=CLUB_NIGHT)
    a = opening(person, club, "A")
    a.press("Record a game")
    choose(a, "B")
    a.page.get_by_text("Allies, guests or more sides").click()
    a.fill("Guests on your side", "Zoé <b>")
    a.press("Add a side")
    choose(a, "B", "#side-2")
    choose(a, "Side 3")
    a.press("Send the result")
    a.sees("Each player is on one side only")
    a.page.locator("#side-2").get_by_label("B", exact=True).uncheck()
    choose(a, "C", "#side-2")
    a.looks("record-large")
    a.press("Send the result")
    battle = club.situation.state.battles[1]
    assert (battle.lineup, battle.report.winner) == (((1, "Zoé <b>"), (2,), (3,)), 2)

    b = opening(person, club, "B")
    b.press("That is not right")
    b.sees("Zoé <b>", "#sheet")
    b.looks("recorded-sheet")
    b.page.get_by_text("That is not what happened").click()
    b.fill("What did happen?", "I won it")
    b.press("Dispute the report")
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/")
    organiser.press("Rule on it")
    choose(organiser, "B", "#ruling")
    organiser.fill("Reason", "Recounted")
    organiser.press("Give the ruling")
    assert club.situation.state.battles[1].winners == (2,)


def test_an_organiser_approves_a_game_against_a_guest(person):
    club = Club(options=CLUB_NIGHT)
    club.play("A", "record_game", sides=[[1], ["Zoé"]], winner=0, victory_points=[9, 2])
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/")
    organiser.press("Rule on it")
    organiser.press("Approve the result")
    organiser.sees("Victory for A (9–2)", "#sheet")


def test_the_sheet_opens_with_the_stakes_and_the_report_and_a_challenge_can_be_called_off(person):
    club = Club(options=CLUB_NIGHT)
    a = opening(person, club, "A")
    a.tap("13")
    a.press("Issue the challenge")
    a.press("Battle sheet and report")
    a.looks("open-sheet")
    order = a.page.locator("#content > [id]").evaluate_all("cards => cards.map(card => card.id)")
    assert order[:2] == ["sheet", "report"]
    expect(a.page.locator("#brief")).not_to_have_attribute("open", "")
    a.page.locator("#table h2 a").click()
    expect(a.page.locator("#brief")).to_have_attribute("open", "")
    a.press("Call off this battle")
    a.sees("Play whoever you like", "#now")


def test_the_last_player_ranks_sealed_orders_before_any_is_sent(person):
    club = Club(options={"play": "sealed"})
    club.play("A", "plan", orders=[{"type": "challenge", "opponent": 2, "to": "13", "from": "10"}])
    club.play("B", "plan", orders=[{"type": "pass"}])
    c = opening(person, club, "C")
    c.sees("Give your orders", "#now")
    free = c.offered("free")[0]
    c.tap(next(s for s in c.offered("enemy") if s in POSITION["B"]))
    c.press("Add a fallback first")
    c.sees("Challenge B", "#draft")
    c.page.reload()
    c.tap(free)
    c.looks("sealed")
    assert club.campaign.phase == "conquest"
    c.page.locator("#commit").get_by_role("button", name="Send my orders").click()
    c.sees("Battles are being fought", "#now")
    assert club.situation.state.owners[free] == 3


def test_a_team_is_one_realm_and_any_member_can_be_named_and_it_wins_by_name(person):
    land = {**POSITION, "D": ["1"]}
    accounts = {name: account() for name in land}
    teams = {"A": "North", "B": "South", "C": "South", "D": "North"}
    players = [
        {"name": name, "account": accounts[name].username, "team": teams[name], "sectors": sectors}
        for name, sectors in land.items()
    ]
    options = {**CLUB_NIGHT, "land": "teams"}
    club = Club(options=options, players=players, map=case("example-map"))
    club.accounts = accounts
    d = opening(person, club, "D")
    d.tap("13")
    d.page.locator(".chips").get_by_role("link", name="C", exact=True).click()
    expect(d.page.locator(".chips [aria-current]").first).to_have_text("C")
    d.looks("team-war")
    d.press("Issue the challenge")
    assert club.situation.state.battles[1].sides == (4, 3)
    assert len(set(d.page.locator("#standings .crest path:first-child").evaluate_all(FILLS))) == 2
    club.organise("finish")
    d.sees("Victory for South", "#now")


FILLS = "paths => paths.map(path => path.getAttribute('fill'))"
