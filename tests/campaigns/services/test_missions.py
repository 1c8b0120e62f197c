import pytest

from campaigns.rules.pool import Pool
from campaigns.selectors.missions import mission_of
from campaigns.services.missions import set_pool, table_link
from rulekit.refusal import Refusal
from tests.factories import POSITION, Club, case

pytestmark = pytest.mark.django_db

POOL = ("hacking", "wasps-nests", "dawn-attack")
GROUND = {"opponent": 2, "to": "13", "from": "10"}


def club_with(pool, **spec):
    club = Club(**spec)
    set_pool(club.campaign, club.organiser, pool)
    return club


def test_with_no_pool_every_battle_is_pitched():
    assert Club().challenge().state.battles[1].mission == "pitched-battle"


def test_battles_draw_every_mission_of_the_pool():
    club = club_with(Pool(POOL), options={"seasons": 1, "turns_per_season": 50, "dormant_after": 0})
    drawn = set()
    for battle in range(1, 50):
        drawn.add(club.challenge().state.battles[battle].mission)
        club.organise("close_phase")
        club.organise("close_phase")
    assert drawn == set(POOL)


def test_the_challenger_chooses_where_the_organiser_allows_it():
    club = club_with(Pool(POOL, "challenger"))
    assert (
        club.play("A", "challenge", **GROUND, mission="hacking").state.battles[1].mission
        == "hacking"
    )


@pytest.mark.parametrize(
    ("chosen_by", "named", "code"),
    [("draw", "hacking", "mission_is_drawn"), ("challenger", "logistics", "mission_not_in_pool")],
)
def test_any_other_choice_is_refused(chosen_by, named, code):
    with pytest.raises(Refusal, match=code):
        club_with(Pool(POOL, chosen_by)).play("A", "challenge", **GROUND, mission=named)


def test_an_air_assault_always_gets_its_own_mission():
    club = club_with(Pool(POOL, "challenger"), position={**POSITION, "D": ["24"]})
    with pytest.raises(Refusal, match="air_assault_mission"):
        club.play("A", "challenge", opponent=4, to="24", mission="hacking")
    assert (
        club.play("A", "challenge", opponent=4, to="24").state.battles[1].mission == "air-assault"
    )


def test_a_hive_adds_a_city_fight_to_the_pools_special_rules():
    chart = case("example-map")
    chart["sectors"][12]["site"] = "hive"
    club = club_with(Pool(special_rules=("indoor-combat",)), map=chart)
    mission = mission_of(club.challenge().state.battles[1])
    assert {"indoor-combat", "city-fight"} <= set(mission.special_rules)


@pytest.mark.parametrize("slug", ["nothing-of-the-kind", "rally"])
def test_a_pool_holds_only_missions_for_two(slug):
    with pytest.raises(Refusal, match="unknown_mission"):
        club_with(Pool((slug,)))


def test_each_side_gets_its_own_way_into_one_table():
    club = Club()
    club.challenge()
    links = [table_link(club.campaign, club.accounts[name], 1) for name in "ABA"]
    table = club.campaign.challenges.get().table
    assert links == [table.url("a"), table.url("b"), table.url("a")]
    with pytest.raises(Refusal, match="not_your_battle"):
        table_link(club.campaign, club.accounts["C"], 1)
    with pytest.raises(Refusal, match="table_is_theirs"):
        table_link(club.campaign, club.organiser, 1, player=1)
