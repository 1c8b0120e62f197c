from playwright.sync_api import expect

from tests.factories import Club


def test_a_chosen_missions_table_fills_in_the_report(person):
    club = Club()
    organiser = person(club.organiser, width=1440)
    organiser.press("Desk")
    organiser.press("Missions")
    organiser.page.get_by_label("Hacking").check()
    organiser.page.get_by_label("Chosen by the challenger").check()
    organiser.looks("pool")
    organiser.press("Save")

    a = person(club.accounts["A"])
    a.press("Your go")
    a.tap("13")
    a.page.get_by_label("Mission").select_option(label="Hacking")
    a.looks("challenge-mission")
    a.press("Issue the challenge")
    a.press("Battle sheet and report")
    a.sees("Hacking", "#brief")
    a.looks("battle-mission")

    b = person(club.accounts["B"])
    b.page.goto(a.page.url)
    b.press("Keep score at the table")
    b.press("B: concede")
    b.looks("table-verdict")
    expect(a.page.locator("#report").get_by_role("radio", name="A", exact=True)).to_be_checked()
    a.press("Send the report")
    b.press("Report it on the battle sheet")
    b.sees("Reported by A: victory for A")
