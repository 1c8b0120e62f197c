import pytest

from campaigns.features.archives.selector import export
from tests.campaigns.api.callers import Caller, within
from tests.campaigns.features.archives.rich import arrive
from tests.factories import Club, account
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

GOLD = {"name": "Gold", "start": 10, "per_sector": 1, "per_win": 5, "in_standings": True}
NIGHT = {"play": "open", "recorded_games": True, "counters": {"gold": GOLD}}
SPEND = {"type": "adjust_counter", "counter": "gold", "by": -4, "reason": "Pikes"}


def gold(state):
    return [player["counters"]["gold"] for player in state["players"]]


def told(caller, player=1):
    lines = caller.read(f"players/{player}/counters/")
    return [(line["cause"], line["by"], line["total"]) for line in lines]


def test_a_player_spends_their_own_and_an_organiser_changes_anyones():
    club = Club(options=NIGHT)
    a, organiser = within(club, "A"), within(club, "organiser")
    a.do("POST", "moves/", SPEND)
    a.do("POST", "moves/", {**SPEND, "to": 1, "by": -1})
    assert a.refused("POST", "moves/", {**SPEND, "to": 2}) == (403, "not_your_seat")
    assert a.refused("POST", "moves/", {**SPEND, "to": 1, "by": 1}) == (403, "only_spending")
    assert a.refused("POST", "moves/", {**SPEND, "by": -6}) == (409, "counter_too_low")
    assert organiser.refused("POST", "moves/", {**SPEND, "to": 9}) == (409, "unknown_player")
    organiser.do("POST", "moves/", {**SPEND, "player": 3})
    assert gold(organiser.do("POST", "moves/", {**SPEND, "to": 2, "by": 7})) == [5, 17, 6]
    notice = within(club, "B").read("/api/v1/me/inbox/")["results"][0]
    assert notice["lines"] == ["B (Gold +7). Reason: Pikes"]


def test_counters_and_their_history_follow_a_rewind_and_an_archive():
    club = Club(options=NIGHT)
    organiser = within(club, "organiser")
    won = organiser.move("record_game", sides=[[1], [2]], winner=0)["version"]
    organiser.move("close_phase")
    within(club, "A").do("POST", "moves/", SPEND)
    assert told(organiser) == [("Pikes", -4, 16), ("Income of turn 1", 5, 20), ("Battle 1", 5, 15)]

    imported, importer = arrive(export(club.campaign))
    there = Caller(importer, f"campaigns/{imported.slug}/")
    assert told(there) == told(organiser)
    assert gold(there.move("rule", battle=1, result="draw", reason="A slip")) == [11, 15, 15]

    rewind = {"type": "rewind", "to": won, "reason": "Too soon"}
    preview = organiser.do("POST", "corrections/preview/", rewind)
    assert preview["standings"][0] == "A · Gold: 16 → 15"
    assert gold(organiser.do("POST", "moves/", rewind)) == [15, 10, 10]
    assert told(organiser) == [("Battle 1", 5, 15)]


def test_a_late_joiner_has_the_start_and_no_back_pay():
    club = Club(options=NIGHT)
    organiser = within(club, "organiser")
    organiser.move("close_phase")
    organiser.do("POST", "players/", {"name": "Late"}, 201)
    assert gold(organiser.read()) == [15, 15, 15, 10]


def test_a_series_pays_for_its_battles():
    body = {"name": "Duel", "players": [{"name": "A"}, {"name": "B"}], "counters": {"gold": GOLD}}
    caller = Caller(account())
    caller.base += f"campaigns/{caller.do('POST', 'series/', body, 201)['slug']}/"
    caller.move("start")
    assert gold(caller.move("rule", battle=1, result="defender", reason="Seen")) == [10, 15]


def test_the_standings_show_only_the_counters_that_ask_for_it():
    secret = {"name": "Fame", "start": 3}
    club = Club(options={"counters": {"gold": {**GOLD, "name": "=Gold"}, "fame": secret}})
    reader, url = visitor(club.organiser), f"/campaigns/{club.slug}/"
    assert "Wins Points =Gold 1 A 5 0 5 10" in words(reader.get(url))
    assert reader.get(f"{url}standings.csv").text.splitlines()[0].endswith(",Wins,'=Gold")
    club.challenge()
    assert words(reader.get(f"{url}battles/1/")).count("=Gold 10 · Fame 3") == 2
    assert "Each win gives 5." in words(reader.get(f"{url}rules/"))


def test_the_form_renames_a_counter_and_says_who_holds_one_that_would_go():
    club = Club(options=NIGHT)
    club.organise("record_game", sides=[[1], [2]], winner=0)
    organiser, url = visitor(club.organiser), f"/campaigns/{club.slug}/desk/counters/"

    def confirm(**typed):
        sure = {"reason": "Why not", "step": "confirm", "version": club.campaign.version}
        return organiser.post(url, {"counter0-key": "gold", **sure, **typed})

    confirm(**{"counter0-name": "Crowns", "counter1-name": "Gold", "counter1-start": 2})
    assert within(club, "A").read()["players"][0]["counters"] == {"gold": 15, "gold_2": 2}
    assert "“Crowns” is not removed, because armies hold some: A, B and C." in words(confirm())
    assert confirm(discard="on").status_code == 302
    assert club.campaign.options["counters"] == {}


def test_a_refused_sum_keeps_what_was_typed():
    club = Club(options=NIGHT)
    typed = {"counter": "gold", "amount": 11, "reason": "A <b>cannon", "spend": 1}
    page = visitor(club.accounts["A"]).post(f"/campaigns/{club.slug}/players/1/", typed)
    assert "“Gold” cannot go below 0, and stands at 10 for A." in words(page)
    assert 'value="A &lt;b&gt;cannon"' in page.text


MINE = {"mine": {"name": "Mine", "income": {"gold": 7}}}


def test_a_site_pays_its_holder_and_keeps_its_counter_from_being_removed():
    club = Club(options={**NIGHT, "site_kinds": MINE})
    organiser = within(club, "organiser")
    organiser.move("set_site", sector="13", site="mine", reason="Struck gold")
    assert gold(organiser.move("close_phase")) == [15, 22, 15]
    options = organiser.read()["options"] | {"counters": {}}
    move = {"type": "set_options", "options": options, "reason": "No", "discard_counters": True}
    reply = organiser.send("POST", "moves/", move)
    assert reply.status_code == 409
    assert reply.json()["detail"] == "“Gold” is not removed, because these sites pay it: Mine."


def test_income_must_name_a_counter_unless_it_comes_with_the_map():
    caller, chart = Caller(account(is_organiser=True)), {"sectors": [{"id": "1", "site": "mine"}]}
    body = {"name": "Rush", "map": chart, "options": {"site_kinds": MINE}}
    assert caller.refused("POST", "campaigns/", body) == (400, "income_of_no_counter")
    body = {"name": "Rush", "map": {**chart, "format": 2, "site_kinds": MINE}}
    state = caller.do("POST", "campaigns/", body, 201)
    assert state["options"]["counters"]["gold"]["name"] == "Gold"
