"""Every API route and method, and the status that each kind of caller must get.

The campaign is private. The player holds seat 1 and the rival seat 2; in `play` they are engaged
in battle 1. Seat 4 has no account, and `deputy` is a second organiser. `public` is for the same
request once anyone may read the campaign, which changes only what the first two callers get.
"""

import json
from base64 import b64encode
from typing import Any, NamedTuple

from tests.campaigns.features.photos.snapshots import snapshot
from tests.campaigns.notices.push_service import Browser
from tests.factories import CASES
from tests.missions.tournaments import LISTED
from tests.rosters.builder_files import army_file

CALLERS = ("anonymous", "stranger", "rival", "player", "organiser")


class Route(NamedTuple):
    name: str
    method: str
    # In the order of CALLERS.
    statuses: tuple[int, int, int, int, int]
    # For the anonymous caller and the stranger, when the campaign is public.
    public: tuple[int, int] | None = None
    body: Any = None
    query: str = ""
    stage: str = "play"


ANYONE = (200, 200, 200, 200, 200)
LOGGED_IN = (401, 200, 200, 200, 200)
MEMBERS_READ = (404, 404, 200, 200, 200), (200, 200)
OWN_SEAT_READ = (404, 404, 403, 200, 200), (401, 403)
ORGANISERS_READ = (404, 404, 403, 403, 200), (401, 403)


def own_seat_write(status=200):
    return (401, 404, 403, status, status), (401, 403)


def organisers_write(status=200):
    return (401, 404, 403, 403, status), (401, 403)


def may_organise(status=200):
    return (401, 403, 403, 403, status)


def own_map(status=200):
    return (401, 404, 404, 404, status)


def case_for(calculator):
    cases = json.loads((CASES / "calculators.json").read_text())
    return next(case["input"] for case in cases if case["calculator"] == calculator)


MAP_FILE = {"filename": "a.json", "data": b64encode(b'{"sectors": [{"id": "1"}]}').decode()}
BUILDER_FILE = {"player": 1, "data": b64encode(army_file(Pikes=100)).decode()}
PHOTO = {"player": 1, "data": b64encode(snapshot()).decode()}
NEW_CAMPAIGN = {"name": "Another", "map": {"sectors": [{"id": "1"}]}}
REPORT = {"type": "report", "player": 1, "battle": 1, "result": "draw"}
ACCEPTANCE = {"campaign": "autumn-war", "role": "player", "answer": "accept"}

PAST_DATE = {"step": "propose", "at": "2020-01-01T20:00:00Z", "player": 1}

ROUTES = [
    Route("me", "GET", LOGGED_IN),
    Route("own-data", "GET", LOGGED_IN),
    Route("deletion", "GET", LOGGED_IN),
    Route("deletion", "POST", (401, 204, 400, 400, 400), body={"username": "stranger"}),
    Route("call-ups", "GET", LOGGED_IN),
    Route("call-ups", "POST", (401, 404, 204, 204, 404), body=ACCEPTANCE),
    Route("call-ups", "DELETE", (401, 204, 204, 204, 204), query="by=nobody"),
    Route("campaign-deletion", "POST", (401, 403, 403, 403, 403), body={"name": "Autumn war"}),
    Route("site", "GET", (401, 403, 403, 403, 403)),
    Route("site", "PATCH", (401, 403, 403, 403, 403), body={"address": ""}),
    Route("site_test_mail", "POST", (401, 403, 403, 403, 403), body={"to": "a@example.org"}),
    Route("site_backup", "POST", (401, 403, 403, 403, 403)),
    Route("devices", "GET", LOGGED_IN),
    Route("devices", "POST", (401, 201, 201, 201, 201), body=Browser().subscription),
    Route("device", "PATCH", (401, 404, 404, 404, 200), body={"topics": ["go"]}),
    Route("device", "POST", (401, 404, 404, 404, 204)),
    Route("device", "DELETE", (401, 404, 404, 404, 204)),
    Route("tokens", "GET", LOGGED_IN),
    Route("token", "DELETE", (401, 404, 404, 404, 204)),
    Route("preferences", "GET", LOGGED_IN),
    Route("preferences", "PATCH", LOGGED_IN, body={"time_zone": "Europe/Paris"}),
    Route("confirmation", "POST", (401, 409, 409, 409, 409)),
    Route("inbox", "GET", LOGGED_IN),
    Route("inbox_read", "POST", (401, 204, 204, 204, 204), body={"up_to": 1}),
    Route("career", "GET", LOGGED_IN),
    Route("counters", "GET", *MEMBERS_READ),
    Route("copies", "GET", *MEMBERS_READ),
    Route("copies", "POST", *organisers_write(201), body={"name": "Next year"}),
    Route("news", "GET", *MEMBERS_READ),
    Route("news", "POST", *organisers_write(201), body={"text": "We meet on Thursday."}),
    Route("news-item", "DELETE", *organisers_write(404)),
    Route("dismissal", "PUT", (401, 404, 204, 204, 204), (401, 204)),
    Route("failed_mail", "GET", *ORGANISERS_READ),
    Route("schema", "GET", ANYONE),
    Route("docs", "GET", ANYONE),
    Route("unknown", "GET", (404, 404, 404, 404, 404)),
    Route("calculator-rally", "POST", ANYONE, body={"result": "rout"}),
    Route("calculator-ships-of-the-line", "POST", ANYONE, body=case_for("ships-of-the-line")),
    Route("calculator-focal-annihilation", "POST", ANYONE, body=case_for("focal-annihilation")),
    Route("calculator-offensive-bonus", "POST", ANYONE, body=case_for("offensive-bonus")),
    Route("calculator-dawn-attack", "POST", ANYONE, body=case_for("dawn-attack")),
    Route("calculator-campaign-list", "POST", ANYONE, body=case_for("campaign-list")),
    Route("calculator-action-points", "POST", ANYONE, body=case_for("action-points")),
    Route("calculator-recovery", "POST", ANYONE, body=case_for("recovery")),
    Route("calculator-covert-action", "POST", ANYONE, body=case_for("covert-action")),
    Route("calculator-baggage", "POST", ANYONE, body=case_for("baggage")),
    Route("presets", "GET", ANYONE),
    Route("heraldry", "GET", ANYONE),
    Route("generator", "GET", may_organise(), query="players=2"),
    Route("missions", "GET", ANYONE),
    Route("mission", "GET", ANYONE),
    Route("special-rules", "GET", ANYONE),
    Route("own-missions", "GET", may_organise()),
    Route("own-missions", "POST", may_organise(201), body={"name": "Ambush"}),
    Route("own-mission", "GET", (401, 404, 404, 404, 200)),
    Route("own-mission", "PUT", (401, 404, 404, 404, 200), body={"name": "Ambush"}),
    Route("own-mission", "DELETE", (401, 404, 404, 404, 204)),
    Route("restore-mission", "POST", (401, 404, 404, 404, 204)),
    Route("library", "GET", may_organise()),
    Route("library", "POST", may_organise(201), body=NEW_CAMPAIGN),
    Route("library-map", "GET", own_map()),
    Route("library-map", "PATCH", own_map(), body={"name": "Renamed"}),
    Route("library-map", "DELETE", own_map(204)),
    Route("map-file", "GET", own_map()),
    Route("map-copies", "POST", own_map(201)),
    Route("map-edits", "POST", own_map(), body={"edit": {"type": "link_islands"}}),
    Route("map-undo", "POST", own_map(), body={}),
    Route("map-pictures", "POST", may_organise(400), body={"name": "Empty", "data": ""}),
    Route("map-sketch", "GET", own_map()),
    Route("map-sketch", "PUT", own_map(), body={}),
    Route("map-sketch", "POST", own_map(204)),
    Route("map-imports", "POST", may_organise(201), body=MAP_FILE),
    Route("map-import", "GET", may_organise()),
    Route("map-import", "PUT", may_organise(), body={}),
    Route("map-import", "DELETE", may_organise(204)),
    Route("keep-import", "POST", may_organise(), body={"name": "Kept"}),
    Route("tournaments", "GET", LOGGED_IN),
    Route("tournaments", "POST", (401, 201, 201, 201, 201), body=LISTED),
    Route("tournament", "GET", ANYONE),
    Route("tournament", "PUT", may_organise(), body=LISTED),
    Route("tournament", "DELETE", may_organise(204)),
    Route("tournament-draw", "POST", may_organise()),
    Route("round", "GET", ANYONE),
    Route("round-tables", "POST", (201, 201, 201, 201, 201), body={"names": ["Ann", "Bob"]}),
    Route("round-table", "PUT", may_organise(), body={"result": "draw"}),
    Route("round-table", "DELETE", may_organise(204)),
    Route("forecast", "POST", LOGGED_IN, body={"schedule": None}),
    Route("tables", "POST", (201, 201, 201, 201, 201), body={"mission": "dawn-attack"}),
    Route("table", "GET", ANYONE),
    Route("table", "PATCH", ANYONE, body={"shared": True}),
    Route("table-guest", "POST", ANYONE, body={}),
    Route("table-taps", "POST", ANYONE, body={"action": "concede", "side": "a", "version": 0}),
    Route("table-undo", "POST", (409, 409, 409, 409, 409), body={"entry": 1}),
    Route("table-undo", "DELETE", ANYONE),
    Route("table-invitation", "POST", (409, 409, 409, 409, 409)),
    Route("table-invitation", "DELETE", ANYONE),
    Route("public-campaigns", "GET", ANYONE),
    Route("campaigns", "GET", LOGGED_IN),
    Route("campaigns", "POST", (401, 403, 403, 403, 201), body=NEW_CAMPAIGN),
    Route("archives", "POST", may_organise(409), body={"data": ""}),
    Route("archives-file", "POST", may_organise(409)),
    Route("archive", "GET", *ORGANISERS_READ),
    Route("archive-zip", "GET", *ORGANISERS_READ),
    Route("series", "POST", (401, 201, 201, 201, 201), body={"name": "Feud"}),
    Route("campaign", "GET", *MEMBERS_READ),
    Route("campaign", "PATCH", *organisers_write(), body={"name": "Renamed"}),
    Route("campaign", "DELETE", *organisers_write(204), stage="lobby"),
    Route("moves", "POST", *own_seat_write(), body=REPORT),
    Route("moves", "POST", *organisers_write(), body={"type": "pause"}),
    Route("preview", "GET", *MEMBERS_READ, query="player=1&opponent=2&from=10&to=13"),
    Route(
        "correction-preview",
        "POST",
        *organisers_write(),
        body={"type": "award", "to": 1, "points": 1, "reason": "Painted"},
    ),
    Route("journal", "GET", *MEMBERS_READ),
    Route("map", "GET", *MEMBERS_READ),
    Route("chronicle", "GET", *MEMBERS_READ),
    Route("standings-csv", "GET", *MEMBERS_READ),
    Route("photos", "GET", *MEMBERS_READ),
    Route("photos", "POST", *own_seat_write(201), body=PHOTO),
    Route("photo", "GET", (404,) * 5, (404, 404)),
    Route("photo", "DELETE", (401, 404, 404, 404, 404), (401, 404)),
    Route("map-svg", "GET", *MEMBERS_READ),
    Route("map-png", "GET", *MEMBERS_READ),
    Route("map", "PUT", *organisers_write(), body={"sectors": [{"id": "1"}]}, stage="lobby"),
    Route("position", "PUT", *organisers_write(), body={"holdings": []}, stage="lobby"),
    Route("seasons", "GET", *ORGANISERS_READ),
    Route("seasons", "PUT", *organisers_write(), body={"seasons": []}),
    Route("example-story", "POST", *organisers_write()),
    Route("whole-map", "GET", *ORGANISERS_READ),
    Route("pool", "PUT", *organisers_write(), body={}),
    Route("battle-table", "POST", (401, 404, 403, 200, 403), (401, 403), body={"player": 1}),
    Route("dates", "GET", *MEMBERS_READ),
    Route("summary", "GET", *MEMBERS_READ),
    Route("pairings", "POST", *organisers_write(), body={"present": [1, 2, 3]}),
    Route("results", "POST", *organisers_write(), body={"turn": 1, "results": []}),
    Route("simulation", "GET", *ORGANISERS_READ),
    Route("simulation", "POST", *organisers_write(202), body={"players": 3}),
    Route("simulation", "DELETE", *organisers_write(204)),
    Route("reminders", "GET", *ORGANISERS_READ),
    Route("reminders", "POST", *organisers_write()),
    Route("desk", "GET", *ORGANISERS_READ),
    Route("players", "GET", *MEMBERS_READ),
    Route("players", "POST", *organisers_write(201), body={"name": "E"}),
    Route("player", "GET", *MEMBERS_READ),
    Route("player", "PATCH", *own_seat_write(), body={"warlord": "Ysolde"}),
    Route("player", "DELETE", *own_seat_write(204), stage="lobby"),
    Route("handover", "GET", *OWN_SEAT_READ),
    Route("handover", "POST", *own_seat_write(201)),
    Route("handover", "DELETE", *own_seat_write(204)),
    Route("seat-link", "GET", *OWN_SEAT_READ),
    Route("seat-link", "POST", *own_seat_write(201)),
    Route("seat-link", "DELETE", *own_seat_write(204)),
    Route("seat-holder", "DELETE", *own_seat_write(204)),
    Route("offered-seat", "GET", (404,) * 5),
    Route("offered-seat", "POST", (401, 404, 404, 404, 404)),
    Route("choices", "GET", *OWN_SEAT_READ),
    Route("player-battles", "GET", *MEMBERS_READ),
    Route("list", "GET", (404, 404, 404, 404, 404), (404, 404)),
    Route("list-csv", "GET", (404, 404, 404, 404, 404), (404, 404)),
    Route("list-files", "POST", LOGGED_IN, body={"data": b64encode(b"Guard,20").decode()}),
    Route("battle", "GET", *MEMBERS_READ),
    Route("attached-lists", "GET", *MEMBERS_READ),
    Route("attached-lists", "PUT", (401, 404, 403, 200, 403), (401, 403), body=BUILDER_FILE),
    Route("attached-lists", "DELETE", (401, 404, 403, 204, 403), (401, 403), query="player=1"),
    Route("battle-date", "GET", *MEMBERS_READ),
    Route("battle-date", "POST", *own_seat_write(409), body=PAST_DATE),
    # This campaign has no webhook. tests/campaigns/test_webhooks.py has one that does.
    Route("webhook", "GET", (404, 404, 403, 403, 404), (401, 403)),
    Route("webhook", "PUT", *organisers_write(400), body={}),
    Route("webhook", "POST", *organisers_write(409)),
    Route("webhook", "DELETE", *organisers_write(204)),
    Route("calendar-feed", "GET", LOGGED_IN),
    Route("calendar-feed", "POST", LOGGED_IN),
    Route("calendar-feed", "DELETE", (401, 204, 204, 204, 204)),
    Route("preparation", "GET", (404,) * 5, (404, 404)),
    Route("story", "PUT", *own_seat_write(), body={"player": 1, "story": "We came."}),
    Route("organisers", "GET", *MEMBERS_READ),
    Route("organisers", "POST", *organisers_write(), body={"account": "stranger"}),
    Route("organiser", "DELETE", *organisers_write(204)),
    Route("invitation-link", "GET", *ORGANISERS_READ),
    Route("invitation-link", "POST", *organisers_write()),
    Route("invitation", "GET", ANYONE),
    Route("join", "POST", (401, 201, 409, 409, 201), body={"name": "E"}),
    Route("claim", "POST", (401, 200, 409, 409, 200), body={"player": 4}),
]
