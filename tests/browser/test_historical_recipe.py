"""The manual's first recipe, through the pages alone."""

from datetime import date

from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.factories import account

# Round the sea, each within reach of five on either side: any free one lies next to both realms.
COUNTRIES = [
    "Hispania",
    "Gallia",
    "Liguria",
    "Etruria",
    "Italia",
    "Illyria",
    "Macedonia",
    "Asia",
    "Syria",
    "Aegyptus",
    "Cyrenaica",
    "Libya",
    "Numidia",
    "Mauretania",
]
SPREADSHEET = "name,neighbours\n" + "".join(
    f"{name},{';'.join((COUNTRIES * 2)[at + 1 : at + 6])}\n" for at, name in enumerate(COUNTRIES)
)


def set_up(organiser, year):
    page = organiser.page
    organiser.press("New campaign")
    organiser.fill("Campaign name", "Punic war")
    organiser.fill("Number of players", "2")
    file = {"name": "sea.csv", "mimeType": "text/csv", "buffer": SPREADSHEET.encode()}
    page.locator("[name=map_file]").set_input_files(file)
    organiser.press("Keep this map")
    organiser.sees("Sectors: 14")
    page.get_by_label("Historical").check()
    page.get_by_label("Way of playing").select_option("sealed")
    page.get_by_label("Once a month").check()
    organiser.fill("First conquest phase closes", f"{year}-01-10T20:00")
    organiser.fill("First combat phase closes", f"{year}-01-28T22:00")
    page.get_by_text("House rules").click()
    page.get_by_label("Seasons", exact=True).fill("1")
    organiser.fill("Turns in a season", "10")
    page.locator("[name=rules-deployment]").select_option("dealt")
    page.get_by_label("Distant attacks").select_option("off")
    organiser.sees("By a landing", "#house-rules")
    expect(page.locator(".dates tbody tr")).to_have_count(10)
    organiser.sees("28 Oct", ".dates tbody tr:last-child")
    organiser.looks("historical-new")
    organiser.press("Create the campaign")
    return page.locator("#to-copy").input_value()


def join(player, link, army):
    player.page.goto(link)
    player.fill("Army name", army)
    player.press("Join the campaign")
    player.sees(f"You command {army}")


def order(player, sector):
    player.tap(sector)
    player.sees("Send my orders", "#choice")
    player.page.locator("#commit").get_by_role("button", name="Send my orders").click()
    expect(player.page.locator("#commit")).to_have_count(0)


def fight(winner, army, loser):
    winner.press("Battle sheet and report")
    winner.sees("Your own rulebook", "#table")
    expect(winner.page.locator("#brief")).to_have_count(0)
    winner.looks("historical-sheet")
    winner.page.get_by_role("radio", name=army).first.check()
    winner.press("Send the report")
    loser.press("Confirm or dispute")
    loser.press("Confirm the result")
    for player in (winner, loser):
        player.press("Back to the map")


def test_ten_monthly_turns_of_sealed_orders_with_the_players_own_rulebook(person):
    organiser = person(account(is_organiser=True), width=1440)
    rome, carthage = person(account()), person(account())
    link = set_up(organiser, date.today().year + 2)  # noqa: DTZ011
    join(rome, link, "Rome")
    join(carthage, link, "Carthage")
    organiser.sees("Seats: 2 of 2")
    organiser.press("Start the campaign")
    campaign = Campaign.objects.get()

    for player in (rome, carthage):
        player.sees("Give your orders", "#now")
    rome.sees("10 Jan")
    assert campaign.sectors.exclude(owner=None).count() == 10
    country = rome.offered("free")[0]
    for player in (rome, carthage):
        order(player, country)
    rome.sees("28 Jan")
    assert campaign.sectors.get(key=country).owner is None
    fight(rome, "Rome", carthage)
    assert campaign.sectors.get(key=country).owner == 1

    for player in (rome, carthage):
        player.sees("Give your orders", "#now")
    carthage.sees("10 Feb")
    carthage.looks("historical-map")
    order(carthage, country)
    order(rome, rome.offered("free")[0])
    fight(carthage, "Carthage", rome)
    rome.sees("10 Mar")
    assert campaign.sectors.get(key=country).owner == 2
    battles = campaign.challenges.order_by("number").values_list("kind", "mission")
    assert list(battles) == [("contest", "own-rulebook"), ("challenge", "own-rulebook")]
