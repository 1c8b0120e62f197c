import pytest

from tests.campaigns.api.callers import within
from tests.factories import POSITION, Club

pytestmark = pytest.mark.django_db
APART = {"A": ["3"], "B": ["23"]}


def test_the_preview_works_out_of_turn_and_is_what_the_battle_then_gets():
    club = Club(visibility="public")
    preview = within(club).read("preview/?player=1&opponent=2&from=10&to=13")
    assert within(club, "B").read("preview/?opponent=1&from=13&to=10")["air_assault"] is False
    club.challenge()
    assert within(club).read()["battles"][0]["support"] == preview["support"]
    assert within(club).read("preview/?player=1&opponent=2&from=10&to=13") == preview


@pytest.mark.parametrize("source", ["", "&from="])
def test_a_preview_with_no_source_is_an_air_assault(source):
    preview = within(Club(APART), "A").read(f"preview/?player=1&opponent=2&to=23{source}")
    assert (preview["air_assault"], preview["support"]["attacker"]["total"]) == (True, 0)


def test_a_bad_preview_says_what_is_wrong():
    caller = within(Club(), "organiser")
    for query, status, detail in [
        ("player=1&to=13", 400, "“opponent” is required."),
        ("opponent=2&to=13", 400, "“player” is required"),
        ("player=A&opponent=2&to=13", 400, "“player” must be a whole number"),
        (f"player=1&opponent={'9' * 40}&to=13", 400, "“opponent”"),
        ("player=1&opponent=2&to=%00", 400, "control characters"),
        ("player=9&opponent=2&to=13", 409, "no player number 9"),
        ("player=1&opponent=2&to=13&from=null", 409, "no sector “null”"),
        ("player=1&opponent=2&to=13&from=4", 409, "do not share a border"),
        ("player=1&opponent=2&to=13", 409, "You share a border with B"),
    ]:
        assert detail in caller.do("GET", f"preview/?{query}", status=status)["detail"]


def test_an_offered_challenge_can_be_sent_back_as_a_move():
    caller = within(Club(), "A")
    choices = caller.read("players/1/choices/")
    assert (choices["mode"], choices["may_alert"], choices["pick"]) == ("act", True, None)
    assert "6" in choices["annex"]
    assert {"type": "challenge", "opponent": 2, "from": "10", "to": "13"} in choices["challenges"]

    caller.do("POST", "moves/", choices["challenges"][0])

    engaged = caller.read("players/1/choices/")
    assert (engaged["mode"], engaged["duty"], engaged["challenges"]) == ("look", "report", [])


def test_following_the_ways_on_completes_a_deployment():
    caller = within(Club({name: [] for name in POSITION}), "organiser")
    state = caller.read()
    while state["phase"] == "deployment":
        path = f"players/{state['to_move']}/choices/?"
        while not (pick := caller.read(path)["pick"])["complete"]:
            path += f"picked={pick['ways_on'][-1]}&"
        bastion = pick["bastion_sites"][-1] if pick["bastion_sites"] else None
        state = caller.move(
            "deploy", player=state["to_move"], sectors=pick["picked"], bastion=bastion
        )
    assert [len(player["sectors"]) for player in state["players"]] == [5, 5, 5]


def test_a_part_made_pick_that_leads_nowhere_is_refused():
    caller = within(Club({"A": [], "B": []}), "A")
    for query, expected in [
        ("picked=5&picked=23", (409, "bad_pick")),
        ("picked=5&picked=5", (409, "bad_pick")),
        ("picked=nowhere", (409, "unknown_sector")),
        ("picked=1&picked=2&picked=3&picked=4", (400, "invalid")),
    ]:
        assert caller.refused("GET", f"players/1/choices/?{query}") == expected


def test_a_player_with_no_land_is_offered_a_landing_and_air_assaults():
    choices = within(Club({"A": [], "B": ["23"]}), "A").read("players/1/choices/")
    assert (choices["pick"]["fewest"], choices["pick"]["most"]) == (1, 3)
    assert choices["challenges"] == [{"type": "challenge", "opponent": 2, "to": "23"}]


def test_an_organiser_reads_standing_orders_only_for_a_seat_with_no_account():
    club = Club(players=[{"name": name, "sectors": held} for name, held in APART.items()])
    caller = within(club, "organiser")
    caller.move("plan", player=2, orders=[{"type": "alert"}])
    assert caller.read("players/2/choices/")["plan"] == [{"type": "alert"}]
    assert within(Club(), "organiser").read("players/2/choices/")["plan"] is None
