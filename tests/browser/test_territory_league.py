"""The manual's third recipe, through the pages alone."""

import re

from playwright.sync_api import expect

from tests.browser.test_whole_campaign import join
from tests.factories import account

BOONS = {
    "Cinder Works": "One weapon counts as master-crafted.",
    "Pump House": "Re-roll one recovery test.",
    "Rope Market": "Buy rare gear at half price.",
    "Signal Loft": "You choose who deploys first.",
    "Eel Farm": "One fighter ignores their first wound.",
    "Toll Stair": "Your rival pays 10 credits to fight you.",
    "Lamp Quarter": "Ignore darkness.",
    "Bone Kiln": "Enemy nerve tests are at -1.",
    "Dry Cistern": "Three fighters may start hidden.",
    "Printers’ Row": "Draw one more tactic.",
    "Rust Chapel": "Re-roll your first failed nerve test.",
    "Night Clinic": "Heal one lasting injury.",
    "Scrap Ferry": "One fighter arrives from any edge.",
    "Dice Cellar": "Once a game, swap two dice.",
    "Wire Garden": "Place two barricades.",
    "Old Customs House": "Hire a guide for nothing.",
}
CREDITS = {name: 10 + 5 * (place % 4) for place, name in enumerate(BOONS)}
PASTED = "Territory\tBoon\tCredits\n" + "".join(f"{n}\t{BOONS[n]}\t{CREDITS[n]}\n" for n in BOONS)


def cards(player, holder):
    title = player.page.get_by_role("heading", name=holder)
    return player.page.locator(".hand").filter(has=title).locator(".territory")


def held(player, holder):
    return cards(player, holder).locator("strong").all_inner_texts()


def set_up(organiser):
    page = organiser.page
    organiser.press("New campaign")
    organiser.fill("Campaign name", "Sump league")
    organiser.fill("Number of players", "3")
    page.get_by_label("Club night Whoever comes").check()
    page.get_by_label("Map", exact=True).select_option(label="A list of territories")
    page.get_by_role("textbox", name="Territories").fill(PASTED)
    organiser.press("Show the cards")
    organiser.sees("Territories: 16. Dealing to 3 players takes 6.")
    page.get_by_text("House rules", exact=True).click()
    for label, number in (("Seasons", 1), ("Turns in a season", 2), ("For a major win", 1)):
        page.get_by_role("spinbutton", name=label).fill(str(number))
    organiser.fill("For a draw", "0")
    organiser.looks("league-new")
    organiser.press("Create the campaign")
    return page.locator("#to-copy").input_value()


def end_turn(organiser, url):
    organiser.page.goto(f"{url}desk/")
    organiser.press("End the turn now")
    organiser.press("Yes, do it")
    organiser.sees("Set things up")


def test_a_league_for_sixteen_territories_is_played_and_then_run_again(person):
    organiser, url = person(account(is_organiser=True), width=1440), "/campaigns/sump-league/"
    link = set_up(organiser)
    ann, bo = person(), person()
    join(ann, link, "ann", "Ashcats")
    join(bo, link, "bo", "Brine Kings")
    organiser.fill("Add a seat with no account", "Coil")
    organiser.press("Add")
    organiser.press("Start the campaign")

    expect(cards(ann, "Free territories")).to_have_count(10)
    expect(cards(ann, "Ashcats")).to_have_count(2)
    ann.looks("league-dealt")
    ann.press("Record a game")
    ann.page.get_by_label("Brine Kings", exact=True).first.check()
    ann.page.get_by_label("I won").check()
    ann.press("Send the result")
    bo.press("Confirm the result")
    ann.sees("You have 1 territory to claim", "#now")
    prize = held(ann, "Free territories")[-1]
    cards(ann, "Free territories").last.click()
    ann.sees(f"Claim {prize}", "#choice")
    ann.looks("league-claim")
    ann.press(f"Claim {prize}")
    expect(cards(ann, "Ashcats")).to_have_count(3)
    realm = held(ann, "Ashcats")
    end_turn(organiser, url)

    ann.press("My army")
    income = sum(CREDITS[name] for name in realm)
    ann.sees(f"Credits {income}", ".ledger")
    ann.fill("Amount", "25")
    ann.fill("What for", "A grapnel")
    ann.press("Spend")
    ann.sees(f"Credits {income - 25}", ".ledger")

    bo.page.reload()
    cards(bo, "Ashcats").filter(has_text=prize).click()
    bo.sees(f"Challenge for {prize}", "#choice")
    bo.looks("league-challenge")
    bo.press("Issue the challenge")
    bo.press("Battle sheet and report")
    for name in realm:
        bo.sees(BOONS[name], "#at-the-table")
    bo.looks("league-sheet")
    organiser.page.goto(f"{url}projector/")
    organiser.sees("Attacked by Brine Kings")
    assert organiser.page.locator("#cards").evaluate("all => all.scrollHeight <= all.clientHeight")
    organiser.looks("league-projector")
    bo.page.get_by_role("radio", name="Brine Kings").check()
    bo.press("Send the report")
    ann.page.goto(url)
    ann.press("Confirm the result")
    expect(cards(ann, "Brine Kings").filter(has_text=prize)).to_have_count(1)
    end_turn(organiser, url)

    organiser.press("Titles")
    titles = {"Ashcats": "Best painted", "Brine Kings": "Dominator", "Coil": "Good sport"}
    for army, title in titles.items():
        organiser.page.locator("#give-title select").select_option(label=army)
        organiser.fill("Title", title)
        organiser.press("Give the title")
        organiser.sees(title, "#given")
    ann.page.goto(f"{url}chronicle/")
    for title in titles.values():
        ann.sees(title, "#honours")
    ann.page.locator("#moments a").first.click()
    expect(cards(ann, "Free territories").filter(has_text=prize)).to_have_count(1)
    ann.looks("league-chronicle")

    organiser.page.goto(url)
    organiser.press("New campaign from this one")
    organiser.fill("Campaign name", "Sump league II")
    organiser.page.get_by_label("Keep the same players").check()
    organiser.press("Create the campaign")
    organiser.sees("Seats: 3 of 3")
    organiser.press("Change the territories")
    typed = organiser.page.get_by_role("textbox", name="Territories")
    typed.fill(re.sub("Eel Farm;.*", "Eel Palace;Two fighters do.;40", typed.input_value()))
    organiser.press("Show the cards")
    organiser.sees("Credits: +40 a turn")
    organiser.looks("league-change")
    organiser.press("Save")
    organiser.press("Start the campaign")
    ann.page.goto("/")
    ann.press("Sump league II")
    expect(cards(ann, "Ashcats")).to_have_count(2)
    expect(ann.page.locator(".territory")).to_have_count(16)
    ann.sees("Eel Palace")
