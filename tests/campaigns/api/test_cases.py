"""The published cases, through HTTP from the campaign's creation on."""

from urllib.parse import urlencode

import pytest

from tests.campaigns.api.callers import Caller
from tests.factories import account, case

pytestmark = pytest.mark.django_db
IDS = {"A": 1, "B": 2, "C": 3}


def create(organiser, players, options, sites=None):
    chart = case("example-map")
    if sites is not None:
        chart["sectors"] = [{**s, "site": sites.get(s["id"])} for s in chart["sectors"]]
    spec = {"name": "Case", "map": chart, "players": players, "options": options}
    return f"campaigns/{Caller(organiser).do('POST', 'campaigns/', spec, 201)['slug']}/"


@pytest.mark.parametrize("example", case("support"), ids=lambda example: example["name"])
def test_the_preview_gives_each_support_case(example):
    organiser = account(is_organiser=True)
    players = [{"name": side, "sectors": example[side]} for side in ("attacker", "defender")]
    base = create(organiser, players, example["options"], example["sites"])
    query = {"player": 1, "opponent": 2, "from": example["from"] or "", "to": example["to"]}

    preview = Caller(organiser, base).read(f"preview/?{urlencode(query)}")

    assert preview["air_assault"] == example["expect"]["air_assault"]
    for side, expected in example["expect"]["support"].items():
        given = preview["support"][side]
        assert given["total"] == expected["total"] == sum(i["points"] for i in given["items"])
        assert set(given["front"]) == set(expected.get("front", given["front"]))


@pytest.mark.parametrize("by_organiser", [False, True])
def test_the_example_game_plays_out(by_organiser):
    organiser, accounts = account(is_organiser=True), {name: account() for name in IDS}
    players = [{"name": name, "account": who.username} for name, who in accounts.items()]
    base = create(organiser, players, {"draw_order": "listed"})
    callers = {name: Caller(who, base) for name, who in {**accounts, None: organiser}.items()}
    state = None
    for step in case("example-game"):
        move = dict(step["move"])
        name = move.pop("player", None)
        if name and by_organiser:
            move["player"], name = IDS[name], None
        if "opponent" in move:
            move["opponent"] = IDS[move["opponent"]]
        if move["type"] in ("report", "confirm"):
            move["battle"] = state["battles"][0]["id"]
        if "refused" in step:
            assert callers[name].refused("POST", "moves/", move)[0] == 409, step
            continue
        state = callers[name].do("POST", "moves/", move)
        assert state == callers[name].read()
        for field, expected in step.get("expect", {}).items():
            assert by_name(state, field, expected) == expected, step


def by_name(state, field, expected):
    names = {player["id"]: player["name"] for player in state["players"]}
    match field:
        case "to_move":
            return names[state["to_move"]]
        case "order":
            return [names[player] for player in state["order"]]
        case "support":
            return [side["total"] for side in state["battles"][0]["support"].values()]
        case "sectors":
            return {p["name"]: p["sectors"] for p in state["players"] if p["name"] in expected}
    return state[field]
