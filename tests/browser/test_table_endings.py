"""Bringing a table to its end: the result, a lost phone, and the umpire."""

import msgspec
from playwright.sync_api import expect

from campaigns.rules.pool import Pool
from campaigns.services.missions import set_pool, table_link
from missions.services import tournaments
from tests.browser.test_table_taps import at_table
from tests.factories import Club, account
from tests.missions.tables import Phone, bidding, racing
from tests.missions.tournaments import LISTED
from tests.rosters.armies import Series


def play_eight_to_three(club):
    phone = Phone(table_link(club.campaign, club.accounts["A"], 1).split("/")[-2])
    worth = [one.points for one in phone.seat.table.mission.objectives]
    for side, points in (("a", 2), ("a", 2), ("a", 2), ("a", 2), ("b", 2), ("b", 1)):
        phone.tap("score", side, objective=worth.index(points))
    phone.tap("end_game", None)


def test_a_series_report_takes_its_victory_points_from_the_table(person):
    series = Series()
    series.reach_armies()
    for name in "AB":
        series.pick(name)
    a = person(series.accounts["A"])
    a.page.goto(f"/campaigns/{series.slug}/battles/1/")
    play_eight_to_three(series)
    a.sees("8 to 3", "#from-table")
    a.press("Send the report")
    assert series.situation.state.battles[1].report.score.victory_points == (8, 3)


def test_a_club_games_report_does_too(person):
    club = Club(options={"recorded_games": True})
    set_pool(club.campaign, club.organiser, Pool(("pitched-battle",)))
    club.challenge()
    play_eight_to_three(club)
    a = person(club.accounts["A"])
    a.page.goto(f"/campaigns/{club.slug}/battles/1/")
    a.press("Send the report")
    assert club.situation.state.battles[1].report.victory_points == (8, 3)


def test_a_concession_brings_the_result_into_view_on_both_phones(person):
    ann, bob = (at_table(person, phone) for phone in racing())
    for player in (ann, bob):
        player.page.set_viewport_size({"width": 390, "height": 450})
        player.page.locator("#brief").scroll_into_view_if_needed()
    ann.press("Ann: concede")
    assert ann.questions == ["Concede, and end the game?"]
    for player in (ann, bob):
        expect(player.page.get_by_role("heading", name="Bob won")).to_be_in_viewport()


def test_a_lost_phones_side_is_invited_again(person):
    phone, lost = bidding()
    lost.tap("bid", "b", bid=11)
    ann, bob = at_table(person, phone), person()
    ann.press("Invite Bob again")
    expect(ann.page.locator("#invitation")).to_be_in_viewport()
    ann.looks("table-invite-again")
    bob.page.goto(ann.page.get_by_role("textbox", name="The link for your rival").input_value())
    bob.press("Take my side")
    bob.sees("Bid sealed", ".side-b")
    assert "11" not in bob.page.locator("main").inner_text()
    ann.sees("The side of Bob moves to another phone.", "#log")
    expect(ann.page.locator("#invitation")).to_have_count(0)


def test_an_umpire_settles_one_table_removes_another_and_changes_the_round(person):
    owner = account("umpire")
    tournament = tournaments.announce(owner, msgspec.convert(LISTED, tournaments.Announcement))
    table = tournaments.open_round_table(tournament, 1, ("Ann", "Bob"), {})
    tournaments.open_round_table(tournament, 1, ("Just", "Looking"), {})
    ann, umpire = at_table(person, Phone(table.token())), person(owner)
    umpire.page.goto(tournament.rounds.get().get_absolute_url())
    umpire.looks("round-umpire")
    umpire.press("Settle or remove")
    umpire.looks("round-settle")
    umpire.press("Victory for Ann")
    ann.sees("The umpire gives the game to Ann.", "#verdict")
    ann.looks("table-ruled")

    umpire.page.get_by_role("link", name="Settle or remove").last.click()
    umpire.sees("Just against Looking", "form.lone")
    for umpire.agrees in (False, True):
        assert tournament.rounds.get().tables.count() == 2
        umpire.press("Remove from the round")
    ann.press("See the round’s results")
    expect(ann.page.locator("#results li")).to_have_count(1)

    umpire.page.goto(tournament.get_absolute_url())
    umpire.press("Change the announcement")
    umpire.page.get_by_label("Round 1", exact=True).select_option("logistics")
    umpire.press("Save the announcement")
    umpire.looks("tournament-in-the-way")
    umpire.page.get_by_label("Remove the tables").check()
    umpire.press("Save the announcement")
    umpire.sees("Logistical superiority", "#rounds")
