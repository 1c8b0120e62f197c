import pytest

from tests.factories import POSITION, Club
from tests.visitors import visitor

pytestmark = pytest.mark.django_db


def two_battles(**options):
    club = Club({**POSITION, "D": ["1"]}, options)
    club.challenge()
    near = club.situation.setup.board.neighbours("1") & set(POSITION["C"])
    club.play("C", "challenge", opponent=4, to="1", **{"from": min(near, default=None)})
    return club


def send(club, **results):
    form = {"turn": 1, **{f"result-{name[1:]}": result for name, result in results.items()}}
    return visitor(club.organiser).post(f"/campaigns/{club.slug}/desk/results/", form, follow=True)


def test_results_sent_twice_apply_once_and_the_summary_tells_them():
    club = two_battles()
    page = send(club, b1="attacker", b2="draw").text
    assert "2 results entered" in page
    assert "A against B, for 13: Victory for A" in page
    version = club.campaign.version
    assert "already entered" in send(club, b1="attacker", b2="draw").text
    assert (club.campaign.turn, club.campaign.version) == (2, version)


def test_a_refused_battle_is_told_apart_and_the_others_go_in():
    club = two_battles()
    club.organise("rule", battle=1, result="defender", reason="Seen.")
    page = send(club, b1="attacker", b2="draw").text
    assert "Battle 1: That battle’s result is already settled." in page
    results = club.campaign.challenges.order_by("number").values_list("result", flat=True)
    assert list(results) == ["defender", "draw"]


@pytest.mark.parametrize("turns_per_season", [1, 4])
def test_results_that_come_after_their_turn_change_nothing(turns_per_season):
    club = two_battles(turns_per_season=turns_per_season)
    club.organise("close_phase")
    version = club.campaign.version
    assert "Battle 1" in (page := send(club, b1="attacker").text)
    assert "has moved on" in page
    assert club.campaign.version == version
