from playwright.sync_api import expect

from missions.catalogue import catalogue
from missions.services.tables import open_table
from tests.missions.tables import fighting


def enter(person, side, values):
    """Unfolds the side's one button, and fills it in."""
    panel = person.page.locator(f".side-{side}")
    if not panel.locator("[open]").count():
        panel.locator("summary").click()
    for label, value in values.items():
        panel.get_by_label(label).fill(str(value))
    with person.page.expect_response(lambda reply: reply.request.method == "POST"):
        panel.locator("details button").click()


def test_two_phones_play_a_sealed_bid(person):
    ann, bob = person(), person()
    ann.page.goto("/missions/dawn-attack/table/")
    ann.fill("Your name", "Ann")
    ann.looks("table-open")
    ann.press("Open the table")
    ann.looks("table-invitation")
    bob.page.goto(ann.page.get_by_role("textbox", name="The link for your rival").input_value())
    bob.fill("Your name", "Bob")
    bob.looks("table-join")
    bob.press("Take my side")
    for who, side in ((ann, "a"), (bob, "b")):
        enter(who, side, {"Demoralisation threshold": 24, "Initiative": 2})

    enter(bob, "b", {"Losses that you accept": 13})
    bob.sees("A bid is at most half")
    bob.looks("table-refusal")
    enter(bob, "b", {"Losses that you accept": 11})
    bob.page.reload()
    bob.sees("Your sealed bid: 11")
    ann.sees("Only Bob can undo this.")
    assert "11" not in ann.page.locator("main").inner_text()

    enter(ann, "a", {"Losses that you accept": 4})
    for who in (ann, bob):
        who.sees("Ann bid 4, and Bob bid 11.")
    ann.press("Ask to undo")
    bob.sees("Ann asked to undo")
    bob.looks("table-undo")
    bob.press("Agree")
    ann.sees("Seal a bid")
    bob.page.goto("/tables/")
    bob.sees("Ann against Bob")
    bob.looks("table-recent")


def test_a_tap_keeps_the_page_where_it_was(person):
    ann = person()
    ann.page.goto(fighting()[0].seat.table.url())
    ann.page.get_by_role("link", name="Brief").click()
    ann.page.evaluate("scrollTo(0, 60)")
    ann.press("Unit lost")
    ann.sees("Ann lost a unit", "#log")
    assert ann.page.evaluate("scrollY") == 60
    expect(ann.page.locator("#brief .brief")).to_be_visible()
    ann.page.locator("#brief > summary").click()
    ann.looks("table-battle")


def test_one_player_keeps_a_rally_table(person):
    ann = person()
    ann.page.goto(open_table(catalogue()["rally"]).url())
    form = ann.page.locator("form:has([type=text])").first
    form.locator("summary").click()
    form.locator("[type=text]").first.fill("Old Guard")
    form.get_by_role("button", name="Enter").click()
    ann.sees("Old Guard", "#board")
    ann.looks("table-rally")
