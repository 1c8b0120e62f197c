"""Club play as a program sees it. Every reply is also checked against the schema."""

from base64 import b64encode
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from campaigns.features.archives.selector import export
from tests.campaigns.api.callers import Caller, within
from tests.campaigns.features.archives.rich import arrive
from tests.campaigns.features.photos.snapshots import snapshot
from tests.factories import POSITION, Club, account, case
from tests.rosters.armies import AttritionClub
from tests.rosters.builder_files import army_file
from tests.routes.walk import addresses, answers
from tests.visitors import visitor

pytestmark = pytest.mark.django_db

FOUR = {**POSITION, "D": ["19", "22"]}
NIGHT = {"play": "open", "recorded_games": True, "claims": {"major_win": 2, "win": 1}}
ATTACK = {"opponent": 2, "to": "13", "from": "10"}


def night(**spec):
    return Club(FOUR, NIGHT, **spec)


def team_war(**spec):
    club = Club(FOUR, {**NIGHT, "land": "teams"}, start=False, **spec)
    for number, team in enumerate(["North", "South", "South", "North"], start=1):
        within(club, "organiser").do("PATCH", f"players/{number}/", {"team": team})
    club.organise("start")
    return club


def some(row, *names):
    return [row[name] for name in names]


def newest_notice(club, name):
    return within(club, name).read("/api/v1/me/inbox/")["results"][0]


def test_a_game_is_recorded_confirmed_and_its_claims_spent():
    club = night()
    a, c = within(club, "A"), within(club, "C")
    said = {"winner": 0, "major": True, "victory_points": [12, 3]}
    (battle,) = a.move("record_game", sides=[[4, 1], ["Sam", 3]], **said)["battles"]
    assert some(battle, "sides", "attacker", "defender") == [[[4, 1], ["Sam", 3]], 4, 3]
    assert some(battle, "kind", "from", "to", "support", "result") == ["recorded", *[None] * 4]
    assert some(battle["report"], "by", "result", *said) == [1, "attacker", *said.values()]
    state = c.move("confirm", battle=1, result="attacker", **said)
    assert some(state["battles"][0], "result", *said) == ["attacker", *said.values()]
    assert [player["claims"] for player in state["players"]] == [2, 0, 0, 2]
    choices = a.read("players/1/choices/")
    assert some(choices, "claim", "may_record") == [["1", "2", "6", "9", "12", "15"], True]
    assert some(a.move("claim", sector="9")["players"][0], "claims", "points") == [1, 6]


def test_a_side_of_guests_has_no_seat_and_the_organiser_is_asked():
    club = night()
    (battle,) = within(club, "A").move("record_game", sides=[["Sam"], [1]], winner=1)["battles"]
    assert some(battle, "attacker", "defender", "status") == [None, 1, "reported"]
    assert newest_notice(club, "organiser")["title"] == "A game to approve"
    state = within(club, "organiser").move("rule", battle=1, winner=1, reason="Seen")
    assert (state["battles"][0]["result"], state["players"][0]["won"]) == ("defender", 1)
    sheet = within(club, "B").read("battles/1/")
    assert some(sheet["attacker"], "player", "name") == [None, "Sam"]


def test_an_organisers_record_is_final_unless_they_played_and_a_co_organiser_did_not():
    club, game = night(), {"sides": [[1], [2]], "winner": None, "story": "A long night."}
    club.campaign.organisers.add(club.accounts["A"])
    for who, status in [("organiser", "settled"), ("A", "reported")]:
        battle = within(club, who).move("record_game", **game)["battles"][-1]
        assert battle["status"] == status
        assert within(club, who).read(f"battles/{battle['id']}/")["stories"]["1"] == game["story"]
    entries = within(club, "B").read("journal/")["results"][:2]
    assert [entry["by_organiser"] for entry in entries] == [False, True]


def test_a_challenge_is_called_off_and_a_pair_made_in_its_place():
    club = night()
    state = within(club, "A").move("challenge", **ATTACK)
    assert some(state, "phase", "order", "to_move") == ["combat", [], None]
    assert within(club, "B").move("call_off", battle=1)["battles"][0]["result"] == "void"
    assert newest_notice(club, "A")["title"] == "Your battle is off"
    battle = within(club, "organiser").move("pair", pairs=[[3, 1]])["battles"][-1]
    assert some(battle, "id", "sides", "status") == [2, [[1], [3]], "open"]
    assert newest_notice(club, "C")["title"] == "You have been paired"


def test_a_dispute_may_say_what_was_seen_and_points_need_no_attrition():
    club = Club()
    club.challenge()
    within(club, "A").move("report", battle=1, result="attacker", victory_points=[7, 2])
    b, dispute = within(club, "B"), {"battle": 1, "reason": "I won"}
    stale = {"type": "dispute", "result": "draw", **dispute}
    assert b.refused("POST", "moves/", stale) == (409, "report_changed")
    assert b.move("dispute", result="attacker", **dispute)["battles"][0]["status"] == "disputed"
    state = within(club, "organiser").move("rule", battle=1, result="attacker", reason="Seen")
    assert state["battles"][0]["victory_points"] == [7, 2]


def test_sealed_orders_show_who_is_ready_and_then_the_contest():
    club, orders = Club(options={"play": "sealed"}), [{"type": "annex", "sector": "6"}]
    assert newest_notice(club, "A")["title"] == "Give your orders"
    club.play("A", "plan", orders=orders)
    state = within(club, "B").read()
    assert some(state, "ready", "to_move") == [[1], None]
    assert [player["duty"] for player in state["players"]] == [None, "orders", "orders"]
    club.play("C", "plan", orders=[{"type": "pass"}])
    (battle,) = within(club, "B").move("plan", orders=orders)["battles"]
    assert some(battle, "attacker", "from", "to", "air_assault") == [2, None, "6", False]
    assert "contest" in [fact["type"] for fact in newest_notice(club, "A")["facts"]]


def test_refusals_have_their_statuses():
    club = night()
    club.play("A", "record_game", sides=[[1], [2]], winner=0)
    callers = {name: within(club, name) for name in ("A", "B", "organiser")}
    record = {"type": "record_game", "sides": [[1], [3]], "winner": 0}
    for who, move, answer in [
        ("A", {**record, "sides": [[1]]}, (400, "invalid")),
        ("A", {**record, "sides": [[1], []]}, (400, "invalid")),
        ("A", {**record, "sides": [[1], [" "]]}, (400, "invalid")),
        ("A", {**record, "sides": [[1], ["Sam"] * 9]}, (400, "invalid")),
        ("A", {**record, "sides": [[1], *[["Sam"]] * 8]}, (400, "invalid")),
        ("A", {**record, "winner": 2}, (400, "no_such_side")),
        ("A", {**record, "victory_points": [1, 2, 3]}, (400, "points_for_each_side")),
        ("A", {"type": "report", "battle": 1}, (400, "invalid")),
        (
            "A",
            {"type": "report", "battle": 1, "result": "draw", "winner": 0},
            (400, "winner_contradicts"),
        ),
        ("A", {"type": "pair", "pairs": [[1, 2]]}, (403, "organisers_only")),
        ("A", {**record, "player": 3}, (403, "not_your_seat")),
        ("B", record, (409, "not_in_this_game")),
        ("B", {**record, "sides": [[2], [1]]}, (409, "already_recorded")),
        ("A", {**record, "sides": [[1], [1]]}, (409, "on_two_sides")),
        ("A", {"type": "claim", "sector": "1"}, (409, "no_claims")),
        ("A", {"type": "call_off", "battle": 1}, (409, "call_off_too_late")),
        ("A", {"type": "annex", "sector": "1"}, (409, "not_in_open_play")),
        ("B", {"type": "confirm", "battle": 1, "losses": {}}, (409, "no_attrition")),
        ("organiser", {"type": "pair", "pairs": [[1, 2], [1, 3]]}, (409, "paired_twice")),
        ("organiser", {"type": "pair", "pairs": [[1, 2, 3]]}, (400, "invalid")),
    ]:
        assert callers[who].refused("POST", "moves/", move) == answer, move


@pytest.mark.parametrize(
    ("play", "name", "value"),
    [
        ("open", "attrition", "losses"),
        ("open", "pair_everyone", True),
        ("open", "challenge_cancels_annexation", True),
        ("sealed", "challenge_cancels_annexation", True),
    ],
)
def test_options_that_clash_are_refused_naming_both(play, name, value):
    club, options = Club(options={"play": play}, start=False), {name: value}
    caller = within(club, "organiser")
    new = {"name": "War", "map": case("example-map"), "options": {"play": play, **options}}
    replies = [
        caller.send("POST", "/api/v1/campaigns/", new),
        caller.send("PATCH", "", {"options": options}),
    ]
    club.organise("start")
    replies.append(
        caller.send("POST", "moves/", {"type": "set_options", "options": options, "reason": "No"})
    )
    for reply in replies:
        assert (reply.status_code, reply.json()["code"]) == (400, "options_clash")
        assert name in reply.json()["detail"]
        assert play in reply.json()["detail"]


def test_none_of_it_applies_to_a_series():
    caller = Caller(account())
    state = caller.do("POST", "series/", {"name": "Duel"}, 201)
    changes = {"options": {**state["options"], "recorded_games": True}}
    answer = caller.refused("PATCH", f"campaigns/{state['slug']}/", changes)
    assert answer == (400, "option_not_for_series")


def test_an_option_added_since_the_first_release_is_kept_when_left_out():
    club = Club(FOUR, {**NIGHT, "land_games_per_turn": 1, "points_per_win": 3}, start=False)
    caller = within(club, "organiser")
    kept = {**caller.read()["options"], "draw_order": "random", "points_per_win": 0}
    assert caller.do("PATCH", "", {"options": {"seasons": 2}})["options"] == {**kept, "seasons": 2}
    club.organise("start")
    state = caller.move("set_options", options={"seasons": 3}, reason="Longer")
    assert state["options"] == {**kept, "seasons": 3}
    state = caller.move("set_options", options={"land_games_per_turn": None}, reason="No limit")
    assert state["options"] == {**kept, "land_games_per_turn": None}
    for fixed in ({"play": "sealed"}, {"land": "teams"}):
        move = {"type": "set_options", "options": fixed, "reason": "A change"}
        assert caller.refused("POST", "moves/", move) == (409, "option_fixed")


def test_only_open_play_can_do_with_a_time_for_combat_alone(time_machine):
    time_machine.move_to(datetime.fromisoformat("2027-01-04T09:00Z"), tick=False)
    for schedule, days in [
        ({"combat": "P7D"}, 7),
        ({"time_zone": "UTC", "first_combat": "2027-01-10T09:00"}, 6),
    ]:
        caller = within(night(schedule=schedule, start=False), "organiser")
        answer = caller.refused("PATCH", "", {"options": {"play": "in_turn"}})
        assert answer == (400, "schedule_incomplete")
        planned = caller.read("dates/")["turns"]
        closings = [caller.move("start")["deadline"]]
        assert datetime.fromisoformat(closings[0]) == timezone.now() + timedelta(days=days)
        closings.append(caller.read("dates/")["turns"][1]["combat"])
        assert [turn["combat"] for turn in planned[:2]] == closings


def test_teams_that_own_land_win_together_and_are_fixed():
    club = team_war()
    caller = within(club, "organiser")
    state = caller.read()
    assert (state["options"]["victor"], state["teams"]) == ("team", state["team_standings"])
    assert [some(team, "name", "points") for team in state["teams"]] == [
        ["South", 10],
        ["North", 7],
    ]
    assert state["teams"][1]["sectors"] == ["3", "4", "5", "7", "10", "19", "22"]
    assert caller.refused("PATCH", "players/1/", {"team": "South"}) == (409, "teams_fixed")
    club.play("C", "withdraw")
    assert caller.do("POST", "players/", {"name": "E"}, 201)["team"] == "South"
    assert caller.move("finish")["winners"] == [2, 3, 5]
    assert "South" in " ".join(newest_notice(club, "A")["lines"])


def test_where_players_win_alone_teams_keeps_its_first_shape():
    caller = within(Club(), "organiser")
    caller.do("PATCH", "players/1/", {"team": "North"})
    state = caller.read()
    assert (state["teams"], state["team_standings"][0]["name"]) == ({"North": 5}, "North")


def test_all_four_players_tell_and_show_a_game_in_the_chronicle_and_the_archive():
    club = night()
    club.play("A", "record_game", sides=[[1, 2], [3, 4]], winner=0, story="By A")
    club.play("D", "confirm", battle=1, story="By D")
    for name in "BC":
        within(club, name).do("PUT", "battles/1/story/", {"story": f"By {name}"})
    photo = {"data": b64encode(snapshot()).decode()}
    within(club, "D").do("POST", "battles/1/photos/", photo, 201)
    assert [b["id"] for b in within(club, "A").read("players/4/battles/")] == [1]
    arrived, organiser = arrive(export(club.campaign))
    for caller in (within(club, "A"), Caller(organiser, f"campaigns/{arrived.slug}/")):
        (tale,) = caller.read("chronicle/")["seasons"][0]["turns"][0]["battles"]
        assert (tale["battle"]["sides"], tale["title"]) == ([[1, 2], [3, 4]], "A recorded game")
        assert [told["story"] for told in tale["stories"]] == ["By A", "By B", "By C", "By D"]
        assert [shown["player"] for shown in tale["photos"]] == [4]


def test_the_players_of_a_recorded_game_hear_what_they_can_act_on():
    club = night()
    club.play("D", "withdraw")
    club.play("A", "record_game", sides=[[1, 2], [3, 4]], winner=0)
    titles = [newest_notice(club, name)["title"] for name in "ABCD"]
    assert [title == "A game to confirm" for title in titles] == [False, False, True, False]
    club.play("C", "confirm", battle=1)
    notice = newest_notice(club, "B")
    assert notice["title"] == "Your game has a result · Land to claim"
    assert notice["path"] == club.campaign.get_absolute_url()
    club.play("B", "claim", sector="15")
    assert newest_notice(club, "C")["lines"] == ["You lost 15 to B."]


def test_an_old_games_amendment_is_previewed_and_takes_back_its_claims():
    club = night()
    club.organise("record_game", sides=[[1], [2], [3]], winner=0)
    club.play("A", "claim", sector="8")
    club.organise("close_phase")
    caller, ruling = within(club, "organiser"), {"battle": 1, "winner": 2, "reason": "Misread"}
    preview = caller.do("POST", "corrections/preview/", {"type": "rule", **ruling})
    assert (preview["marked"], len(preview["battles"])) == (["8"], 1)
    assert "8" in caller.read()["players"][0]["sectors"]
    players = caller.move("rule", **ruling)["players"]
    assert [some(player, "won", "claims") for player in players[:3]] == [[0, 0], [0, 0], [1, 1]]
    assert "8" in players[1]["sectors"]


def test_what_needs_an_arranged_battle_is_refused_for_a_recorded_game():
    club = night()
    club.play("A", "record_game", sides=[["Sam"], [3, 1], [2]], winner=1)
    caller, at = within(club, "A"), (timezone.now() + timedelta(hours=1)).isoformat()
    army = {"data": b64encode(army_file(Pikes=100)).decode()}
    for method, path, body in [
        ("POST", "battles/1/table/", {}),
        ("POST", "battles/1/date/", {"step": "propose", "at": at}),
        ("PUT", "battles/1/lists/", army),
        ("POST", "moves/", {"type": "carry_over", "battle": 1}),
        ("POST", "moves/", {"type": "upkeep", "battle": 1}),
        ("POST", "moves/", {"type": "enter_losses", "battle": 1, "losses": {}}),
    ]:
        assert caller.refused(method, path, body)[0] == 409, (path, body)


def test_every_address_answers_with_guests_and_a_battle_with_no_stake():
    options = {"recorded_games": True, "distant_attacks": "off", "claims": {"loss": 1}}
    club = AttritionClub({**options, "play": "sealed"})
    club.organise("record_game", sides=[["Sam"], ["Jo"], [2, 1]], winner=0)
    for sector in POSITION["B"]:
        club.organise("reassign", sector=sector, reason="Misdrawn")
    club.organise("reassign", sector="24", to=2, reason="Misdrawn")
    assert club.organise("pair", pairs=[[1, 2]]).state.battles[2].kind == "friendly"
    club.campaign.organisers.add(club.accounts["A"])
    paths = [path for path in addresses(club) if club.slug in path]
    seen = answers(visitor(club.accounts["A"]), paths)
    assert [path for path, (status, *_) in seen.items() if status >= 500] == []
    assert seen[f"/campaigns/{club.slug}/battles/1/"][0] == 200
