"""Whole evenings at the club, on a phone, and the projector on its wall."""

import os

import pytest
from playwright.sync_api import expect

from campaigns.rules import claims
from tests.campaigns.features.club_night.clubs import ARMIES, OPEN, LargeClub


class Thumb:
    """Counts a person's taps."""

    def __init__(self, person):
        self.person, self.taps = person, 0

    def press(self, name):
        self.taps += 1
        self.person.press(name)

    def tap(self, within, label):
        self.taps += 1
        self.person.page.locator(within).get_by_text(label, exact=True).click()
        expect(self.person.page.locator("[aria-busy]")).to_have_count(0)


def arrive(person, club, account=None, **options):
    one = person(account or club.organiser, **options)
    one.page.goto(f"/campaigns/{club.slug}/")
    return one, Thumb(one)


def test_eight_of_eleven_come_and_two_more_games_follow_that_week(person):
    club = LargeClub(11, {"recorded_games": True})
    club.attack(1, 10)
    club.attack(2, 11)
    at_home, came = (3, 10, 11), {1, 2, 4, 5, 6, 7, 8, 9}
    assert club.campaign.to_move == 3

    organiser, thumb = arrive(person, club)
    page = organiser.page
    organiser.looks("evening-link")
    thumb.press("Club night")
    for player in at_home:
        thumb.tap("#roll", ARMIES[player - 1])
    thumb.press("Propose the pairs")
    organiser.sees("Iron Legion against Jade Serpents", within="#voided")
    organiser.sees("Ash Wardens against Knights of Vael", within="#voided")
    # The two stranded attackers want to play each other.
    couples = [row.locator("button").all_inner_texts() for row in page.locator("#couples li").all()]
    (rival,) = next({*couple} - {ARMIES[0]} for couple in couples if ARMIES[0] in couple)
    if rival != ARMIES[1]:
        thumb.tap("#couples", rival)
        organiser.sees("Now tap the army to swap it with.")
        thumb.tap("#couples", ARMIES[1])
    organiser.looks("evening-pairs")
    thumb.press("Start 4 battles")
    organiser.sees("4 battles started.")
    expect(page.locator("#battle-3")).to_be_in_viewport()
    assert club.battles(result="void") == [{1, 10}, {2, 11}]
    assert {1, 2} in club.battles(status="open")
    assert set().union(*club.battles(status="open")) == came

    for row in club.campaign.challenges.filter(status="open"):
        thumb.tap(f"#battle-{row.number}", ARMIES[row.attacker - 1])
    organiser.looks("evening-results")
    thumb.press("Save the results")
    organiser.sees("4 results entered.")
    organiser.sees("is waiting for Crimson Host", within="#next")
    assert len(club.battles(result="attacker")) == 4
    # A swap is two taps.
    assert thumb.taps == (11 if rival == ARMIES[1] else 13)

    winner, thumb = arrive(person, club, club.accounts["Dune Riders"])
    thumb.press("Record a game")
    thumb.tap("#side-1", "Ember Guard")
    thumb.tap("#winner", "I won")
    thumb.press("Send the result")
    winner.sees("It counts once the other side confirms it.")
    loser, answer = arrive(person, club, club.accounts["Ember Guard"])
    answer.press("Confirm the result")
    assert club.battles(kind="recorded", result="attacker") == [{4, 5}]
    assert (thumb.taps, answer.taps) == (4, 1)

    thumb.press("Record a game")
    thumb.tap("#side-1", "Ember Guard")
    thumb.tap("#side-1", "Frost Wolves")
    thumb.tap("#larger", "Allies, guests or more sides")
    thumb.tap("#side-0", "Grey Company")
    thumb.tap("#winner", "They won")
    thumb.press("Send the result")
    loser.sees("1 result to confirm")
    loser.press("Confirm the result")
    assert club.campaign.challenges.get(result="defender").lineup == [[4, 7], [5, 6]]

    page.reload()
    organiser.sees("Victory for Ember Guard and Frost Wolves", within="#results")
    organiser.press("Sheet to print")
    organiser.looks("evening-sheet")


def test_after_an_open_evening_a_winner_claims_on_the_map(person):
    club = LargeClub(5, OPEN)
    organiser, thumb = arrive(person, club)
    thumb.press("Club night")
    thumb.press("Propose the pairs")
    benched = organiser.page.locator("#bench button").inner_text()
    playing = organiser.page.locator("#couples button").first.inner_text()
    thumb.tap("#bench", benched)
    organiser.page.reload()
    organiser.looks("evening-swap")
    thumb.tap("#couples", playing)
    organiser.sees(playing, within="#bench")
    organiser.page.get_by_role("button", name="Start 2 battles").dblclick()
    organiser.sees("2 battles started.")
    seat = ARMIES.index(benched) + 1
    (battle,) = (row for row in club.campaign.challenges.all() if seat in row.players)
    thumb.tap(f"#battle-{battle.number}", benched)
    thumb.tap(f"#battle-{battle.number}", "A major win")
    thumb.press("Save the results")
    organiser.sees(benched, within="#next")
    organiser.looks("evening-next")

    before = club.situation.game
    winner, _ = arrive(person, club, club.accounts[benched])
    winner.sees("to claim")
    sector = winner.offered("claim")[0]
    winner.tap(sector)
    winner.page.locator("#commit").get_by_role("button", name="Claim").click()
    expect(winner.page.locator("#commit")).to_have_count(0)
    after = club.situation.game
    assert after.holdings(seat) == {*before.holdings(seat), sector}
    assert claims.unspent(after)[seat] == claims.unspent(before)[seat] - 1


def on_the_wall(page, name):
    """The smallest type of any name or figure, once nothing is found to be cut off."""
    if folder := os.environ.get("SALIENT_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")
    overflowing = "all => all.filter(e => e.scrollHeight > e.clientHeight + 1).map(e => e.id)"
    assert page.locator("html, #board, #lines").evaluate_all(overflowing) == []
    cut = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
    assert page.locator("#lines .army span").evaluate_all(cut) == []
    sizes = "all => all.map(e => parseFloat(getComputedStyle(e).fontSize))"
    return min(page.locator("#lines .army span, .ranks strong").evaluate_all(sizes))


@pytest.mark.parametrize(
    ("size", "battles", "teams", "least"),
    [(9, 2, (), 23), (16, 8, (), 24), (16, 8, ("North", "South", "East", "West"), 21)],
)
def test_the_projector_is_legible_at_720_lines(person, size, battles, teams, least):
    club = LargeClub(size, {**OPEN, "land": "teams"} if teams else {}, teams)
    club.organise("pair", pairs=[[n, n + 1] for n in range(1, 2 * battles, 2)])
    club.organise("rule", battle=1, result="defender", reason="Seen.")
    club.organise("rule", battle=2, result="draw", reason="Seen.")
    club.organise("set_deadline", at="2999-01-01T20:00:00Z")
    wall = person(club.organiser)
    wall.page.set_viewport_size({"width": 1280, "height": 720})
    wall.page.goto(f"/campaigns/{club.slug}/projector/")
    expect(wall.page.locator(".tables li")).to_have_count(battles)
    expect(wall.page.locator("#lines > section").first).to_have_id("teams" if teams else "battles")
    assert on_the_wall(wall.page, f"projector-{size}-{len(teams)}") >= least
    if teams:
        colours = "all => new Set(all.map(path => path.getAttribute('fill'))).size"
        assert wall.page.locator("#lines .crest path:first-child").evaluate_all(colours) == 4
    club.organise("finish")
    wall.sees("Victory for South" if teams else "Victory", within="#call")
    assert on_the_wall(wall.page, f"projector-{size}-{len(teams)}-end") >= least
