from datetime import UTC, datetime, timedelta

import pytest

from tests.campaigns.api.callers import nothing_changes, within
from tests.factories import Club

pytestmark = pytest.mark.django_db

MALFORMED = [
    b"",
    b"{",
    b"\xff\xfe",
    b'{"type": "annex", "sector": "\\ud800"}',
    b'{"type": "confirm", "battle": 1e999}',
    b'{"type": "confirm", "battle": NaN}',
    b'{"type": "confirm", "battle": ' + b"9" * 5000 + b"}",
    b"null",
    [],
    {},
    {"type": "teleport"},
    {"type": ["pass"]},
    {"type": "pass", "extra": 1},
    {"type": "pass", "player": "A"},
    {"type": "pass", "player": 10**30},
    {"type": "pass", "phase": "tea"},
    {"type": "annex"},
    {"type": "annex", "sector": 6},
    {"type": "annex", "sector": "6\x00"},
    {"type": "deploy", "sectors": "6"},
    {"type": "plan", "orders": [{"type": "finish"}]},
    {"type": "report", "battle": True, "result": "attacker"},
    {"type": "dispute", "battle": 1, "reason": " "},
    {"type": "set_deadline", "at": "2030-01-01T10:00"},
]


def test_a_malformed_move_is_a_400_and_changes_nothing():
    caller = within(Club(), "A")
    with nothing_changes():
        for body in MALFORMED:
            assert caller.send("POST", "moves/", body).status_code == 400, body


@pytest.mark.parametrize(
    ("who", "move", "expected"),
    [
        ("B", {"type": "pass"}, (409, "not_your_go")),
        ("A", {"type": "pass", "turn": 2}, (409, "stale")),
        ("A", {"type": "annex", "sector": "nowhere"}, (409, "unknown_sector")),
        ("A", {"type": "confirm", "battle": 1_000_000}, (409, "unknown_battle")),
        ("B", {"type": "pass", "player": 1}, (403, "not_your_seat")),
        ("A", {"type": "pause"}, (403, "organisers_only")),
        ("organiser", {"type": "pass"}, (403, "no_seat")),
        ("organiser", {"type": "plan", "player": 2, "orders": []}, (403, "secret_move")),
        (None, {"type": "pass"}, (401, "not_authenticated")),
    ],
)
def test_a_refused_move_says_why(who, move, expected):
    assert within(Club(), who).refused("POST", "moves/", move) == expected


def test_a_deadline_at_either_end_of_time_is_refused():
    organiser = within(Club(), "organiser")
    for at in ("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"):
        assert organiser.refused("POST", "moves/", {"type": "set_deadline", "at": at})[0] == 409


def test_a_refusal_names_players_by_their_armies():
    reply = within(Club(), "B").send("POST", "moves/", {"type": "pass"})
    assert reply.json()["detail"] == "It is not your go yet: A must play first."


def test_an_organiser_who_moves_for_a_seat_gets_their_own_view_and_is_journalled():
    organiser = within(Club(), "organiser")
    state = organiser.move("alert", player=1)
    assert (state["players"][0]["alert"], state["you"]["player"]) == (True, None)
    entry = organiser.read("journal/")["results"][0]
    assert (entry["player"], entry["by_organiser"]) == (1, True)


def test_a_repeated_key_applies_once_and_answers_with_the_current_state():
    club = Club()
    caller = within(club, "A")
    caller.send("POST", "moves/", {"type": "pass"}, Idempotency_Key="one")
    club.play("B", "pass")
    with nothing_changes():
        again = caller.send("POST", "moves/", {"type": "pass"}, Idempotency_Key="one")
    assert (again.status_code, again.json()["to_move"]) == (200, 3)


def test_a_key_is_spent_neither_by_a_refusal_nor_by_somebody_else():
    club = Club()

    def passes(who):
        return within(club, who).send("POST", "moves/", {"type": "pass"}, Idempotency_Key="é" * 999)

    assert passes("B").status_code == 409
    assert passes("A").json()["to_move"] == 2
    assert passes("B").json()["to_move"] == 3


def test_a_deadline_that_had_passed_stays_settled_after_a_refusal(time_machine):
    caller = within(Club(schedule={"conquest": "PT1H", "combat": "PT1H"}), "A")
    time_machine.move_to(datetime.now(UTC) + timedelta(minutes=61))
    assert caller.send("POST", "moves/", {"type": "pass", "turn": 1}).json()["code"] == "stale"
    assert caller.read()["turn"] == 2
