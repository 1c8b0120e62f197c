import pytest

from campaigns.services import seats
from campaigns.services.specs import ArmyChanges
from tests.factories import Club, account
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db


def page(club, who, path=""):
    return words(visitor(who).get(f"/campaigns/{club.slug}/{path}"))


def test_when_everybody_withdraws_the_standings_load_and_the_campaign_waits_for_players():
    club = Club()
    for name in "ABC":
        club.play(name, "withdraw")
    front = page(club, club.accounts["A"])
    assert "Waiting for players" in front
    assert "Return to the campaign" in front
    assert front.split("Standings")[1].count("Withdrawn") == 3
    desk = page(club, club.organiser, "desk/")
    assert "Fewer than two players are active" in desk
    assert "Resume" not in desk
    assert "Find a player, or finish it" in words(visitor(club.organiser).get("/"))


@pytest.mark.parametrize("turns", [[], [2, 3, 4]])
def test_turns_away_that_are_refused_stay_ticked(turns):
    club = Club()
    reply = visitor(club.accounts["A"]).post(
        f"/campaigns/{club.slug}/players/1/presence/", {"type": "away", "turns": turns}
    )
    assert reply.content.decode().count(" checked") == len(turns)
    assert club.situation.state.seats[1].away == ()


def test_an_abandoned_sector_is_offered_for_annexing():
    club = Club()
    club.play("B", "withdraw")
    assert "Annex 13" in page(club, club.accounts["A"], "?sector=13")


def test_the_desk_counts_misses_in_a_row():
    club = Club()
    for _ in range(2):
        club.organise("close_phase")
    assert "2 missed in a row" in page(club, club.organiser, "desk/")


def test_the_desk_adds_a_seat_to_a_full_campaign():
    club = Club(capacity=3)
    visitor(club.organiser).post(f"/campaigns/{club.slug}/desk/players/", {"name": "D"})
    assert (club.campaign.capacity, club.campaign.players.count()) == (4, 4)


def test_a_late_joiner_is_told_what_awaits_them():
    club, late = Club(), account()
    link = f"/join/{club.campaign.invitation}/"
    assert "A new army plays from the next turn" in words(visitor(late).get(link))
    visitor(late).post(link, {"name": "D", "colour": "teal", "emblem": "anchor"})
    assert "You play from the next turn" in page(club, late)


def test_the_rules_give_this_campaign_s_own_figures():
    club = Club(options={"dormant_after": 5, "pair_everyone": True})
    rules = page(club, club.organiser, "rules/")
    assert "After 5 missed turns in a row" in rules
    assert "are paired for one" in rules


def test_each_turn_that_can_be_missed_says_when_it_ends():
    club = Club(schedule={"conquest": "P3D", "combat": "P4D"})
    assert "Turn 16 ends " in page(club, club.accounts["A"], "players/1/presence/")


def test_pointing_at_a_team_mate_before_one_s_go_offers_aid_as_a_standing_order():
    club = Club()
    for number in (1, 3):
        seats.edit_army(club.campaign, club.organiser, number, ArmyChanges(team="North"))
    shown = page(club, club.accounts["C"], "?sector=10")
    assert "Aid A" in shown
    assert "Add to my standing orders" in shown
