"""What the pages and the API say of a series, and who may choose in it."""

import pytest

from campaigns.selectors.series import contenders, run_of_battles
from campaigns.services.organisers import add_organiser
from campaigns.services.seats import vacate_seats
from tests.campaigns.api.callers import within
from tests.rosters.armies import COMMANDER, TAG, TROOPER, Series
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db


def page(series, who, path):
    return words(visitor(series.accounts[who]).get(f"/campaigns/{series.slug}/{path}"))


@pytest.mark.parametrize(
    ("baggage", "points"), [("victory_points", (8, 2)), ("action_points", (7, 3))]
)
def test_a_battles_victory_points_are_the_same_everywhere_and_add_up(baggage, points):
    series = Series(baggage=baggage)
    score = {"victory_points": (7, 3), "stolen": (1, 0), "kept": (1, 0)}
    series.prepare("A", "report", result="attacker", score=score)
    series.prepare("B", "confirm")
    assert run_of_battles(series.situation)[0].victory_points == points
    assert tuple(side.standing.victory_points for side in contenders(series.situation)) == points
    assert within(series, "A").read("battles/1/")["battle"]["victory_points"] == list(points)
    sheet = page(series, "A", "battles/1/")
    assert all(f"{count} victory points" in sheet for count in points)
    assert ("This includes +1 for baggage." in sheet) == (baggage == "victory_points")


def test_a_list_counts_only_its_survivors():
    series = Series()
    series.fight(a={TROOPER: "dead", TAG: "dead"})
    series.prepare("A", "upkeep")
    for model in (TROOPER, TAG):
        series.prepare("A", "abandon", model=model)
    reply = visitor(series.accounts["B"]).get(f"/campaigns/{series.slug}/players/1/list/")
    assert "<dt>Models</dt><dd>7</dd>" in reply.text


def test_the_journal_tells_of_an_erased_plan_and_the_page_loses_a_cancelled_roll():
    series = Series(dice="table")
    series.fight(a={TROOPER: "dead"})
    series.reach_plans()
    series.prepare("A", "plan_covertly", plan={"actions": {"recon": 0}})
    assert "Lamplighter rolled 1" in page(series, "A", "battles/2/preparation/")
    series.organise("amend_losses", player=1, battle=1, losses={}, reason="Misread")
    assert "rolled 1" not in page(series, "A", "battles/2/preparation/")
    assert "erases the covert plan of A for battle 2." in page(series, "B", "journal/")


def test_a_side_whose_army_is_held_back_can_still_enter_its_casualties():
    series = Series()
    series.pick("B", [COMMANDER, TROOPER])
    series.prepare("A", "report", result="attacker")
    sheet = page(series, "A", "battles/1/")
    assert "secret until the report stands" in sheet
    assert "Chorister" not in sheet
    assert "Your casualties" in page(series, "B", "battles/1/")


@pytest.mark.parametrize(
    "move",
    [
        {"type": "upkeep"},
        {"type": "recover", "model": TROOPER},
        {"type": "regenerate", "model": TROOPER},
        {"type": "abandon", "model": TROOPER},
        {"type": "name_commander", "model": COMMANDER},
        {"type": "roll_covert", "action": "recon"},
    ],
    ids=lambda move: move["type"],
)
def test_an_organiser_in_the_battle_cannot_choose_for_the_opponent(move):
    series = Series()
    add_organiser(series.campaign, series.organiser, series.accounts["A"].username)
    series.fight(b={TROOPER: "dead"})
    move = {**move, "battle": 2, "player": 2}
    assert within(series, "A").refused("POST", "moves/", move) == (403, "opponents_choice")


def test_an_organiser_chooses_for_others_battles_and_for_a_seat_with_no_account():
    series = Series()
    add_organiser(series.campaign, series.organiser, series.accounts["A"].username)
    series.fight(b={TROOPER: "dead"})
    assert "Move for B" not in page(series, "A", "battles/2/preparation/")
    assert "you cannot choose for B" in page(series, "A", "battles/2/preparation/?as=2")
    series.organise("upkeep", battle=2, player=2)
    vacate_seats(series.accounts["B"])
    assert "Move for B" in page(series, "A", "battles/2/preparation/")
    series.prepare("A", "abandon", model=TROOPER, player=2)
    assert TROOPER not in series.roster("B").surviving()
