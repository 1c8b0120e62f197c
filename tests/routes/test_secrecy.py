"""One campaign is played twice from the same point, with only one of A's secrets changed."""

import pytest

from campaigns.features.handovers.service import free_seat
from campaigns.services.organisers import add_organiser
from tests.campaigns.features.seat_links.phones import calling, link_to, phone
from tests.campaigns.rules.table import attack
from tests.factories import Club
from tests.rosters.armies import (
    COMMANDER,
    DEPUTY,
    HACKER,
    LISTS,
    TAG,
    TROOPER,
    AttritionClub,
    Series,
)
from tests.routes.walk import (
    addresses,
    standing_in,
    who_can_tell,
    who_of_these_can_tell,
    within_campaign,
)
from tests.visitors import visitor

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_child_processes")]


def assert_only_the_owner_can_tell(club, *versions):
    told = who_can_tell(club, *versions)
    assert told.pop("owner")
    assert told == {}


def pick_twice(club, models):
    club.pick("A", [COMMANDER], final=False)
    club.pick("A", models)


def test_a_draft_list_shows_only_to_its_owner():
    series = Series(frozen=False, visibility="public")
    draft = {"models": LISTS["A"], "faction": "nomads", "commander": COMMANDER}
    assert_only_the_owner_can_tell(
        series, lambda: None, lambda: series.play("A", "write_list", **draft)
    )


def test_a_covert_plan_shows_only_to_its_owner():
    series = Series(visibility="public")
    series.fight()
    series.reach_plans()

    def scheme():
        series.prepare("A", "plan_covertly", plan={"counters": {"recon": 1}})
        series.prepare("A", "plan_covertly", plan={"actions": {"jamming": 2}, "jam": TAG})

    assert_only_the_owner_can_tell(
        series, lambda: series.prepare("A", "plan_covertly", plan={}), scheme
    )


@pytest.mark.parametrize("kind", ["series", "map"])
def test_an_army_list_shows_only_to_its_owner(kind):
    club = Series(visibility="public") if kind == "series" else AttritionClub(visibility="public")
    if kind == "map":
        club.challenge()
    club.pick("B")
    assert_only_the_owner_can_tell(
        club,
        lambda: club.pick("A", [COMMANDER, TAG]),
        lambda: pick_twice(club, [DEPUTY, HACKER, TROOPER]),
    )


@pytest.mark.parametrize(("die", "knowing"), [(1, {"owner", "rival"}), (20, {"owner"})])
def test_only_a_successful_reconnaissance_shows_the_army_and_only_to_that_player(die, knowing):
    series = Series(visibility="public", dice="table")
    series.fight()
    series.reach_plans()
    series.prepare("A", "plan_covertly", plan={})
    series.prepare("B", "plan_covertly", plan={"actions": {"recon": 0}})
    series.prepare("B", "roll_covert", action="recon", die=die)
    series.pick("B")
    told = who_can_tell(
        series, lambda: series.pick("A", [COMMANDER, TAG]), lambda: series.pick("A", [DEPUTY])
    )
    assert set(told) == knowing
    for paths in told.values():
        assert {path.startswith("/api/") for path in paths} == {True, False}


def test_sealed_orders_show_only_to_their_owner():
    club = Club(options={"play": "sealed"}, visibility="public")

    def think_again():
        club.play("A", "plan", orders=[{"type": "annex", "sector": "6"}, {"type": "alert"}])
        club.play("A", "plan", orders=[attack(2, "13", "10"), {"type": "annex", "sector": "1"}])

    assert_only_the_owner_can_tell(
        club, lambda: club.play("A", "plan", orders=[{"type": "pass"}]), think_again
    )


def test_orders_given_by_link_show_neither_to_an_organiser_nor_to_another_link():
    club = Club(options={"play": "sealed"})
    free_seat(club.campaign, club.organiser, 1)
    add_organiser(club.campaign, club.organiser, club.accounts["B"].username)
    owner, own = phone(link_to(club, 1)), within_campaign(club, addresses(club))
    asked = standing_in(own) + [path for path in own if path.startswith("/api/")]
    people = {
        "owner": (owner, [f"/campaigns/{club.slug}/", f"/api/v1/campaigns/{club.slug}/"]),
        "rival": (phone(link_to(club, 2, club.accounts["B"])), asked),
        "organiser": (visitor(club.organiser), asked),
    }
    told = who_of_these_can_tell(
        people,
        lambda: calling(club, owner).move("plan", orders=[{"type": "pass"}]),
        lambda: calling(club, owner).move("plan", orders=[attack(2, "13", "10")]),
    )
    assert told == {"owner": people["owner"][1]}
