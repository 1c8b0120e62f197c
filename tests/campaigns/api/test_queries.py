import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.campaigns.api.callers import Caller, within
from tests.factories import POSITION, Club, case

pytestmark = pytest.mark.django_db

READS = [
    "",
    "journal/",
    "players/",
    "players/1/choices/",
    "players/1/battles/",
    "battles/1/",
    "preview/?player=1&opponent=2&from=10&to=13",
    "map/",
    "desk/",
    "dates/",
    "organisers/",
    "/api/v1/campaigns/",
]


def queries(call, *args, **kwargs):
    with CaptureQueriesContext(connection) as captured:
        call(*args, **kwargs)
    return len(captured)


def test_an_unchanged_poll_costs_one_query():
    club = Club(visibility="public")
    club.play("B", "plan", orders=[{"type": "annex", "sector": "6"}])
    for who in (None, "A", "B", "organiser"):
        caller = within(club, who)
        assert queries(caller.get, If_None_Match=caller.get()["ETag"]) == 1


@pytest.mark.parametrize(
    ("end", "status"),
    [
        (lambda user: user.auth_token_set.all().delete(), 401),
        (lambda user: user.auth_token_set.update(expiry=user.date_joined), 401),
        (lambda user: type(user).objects.filter(pk=user.pk).update(is_active=False), 401),
        (lambda user: user.seats.update(account=None), 404),
    ],
    ids=["revoked", "expired", "disabled", "unseated"],
)
def test_an_unchanged_poll_ends_with_the_right_to_read(end, status):
    club = Club()
    caller = within(club, "A")
    caller.get()
    assert caller.get(If_None_Match="*").status_code == 304
    end(club.accounts["A"])
    assert caller.get(If_None_Match="*").status_code == status


def test_queries_do_not_grow_with_sectors_players_or_history():
    chart = case("example-map")
    chart["sectors"] += [{"id": f"far{n}"} for n in range(200)]
    others = {f"P{n}": [f"far{n * 10 + k}" for k in range(10)] for n in range(12)}
    small, large = (
        Club(),
        Club({**POSITION, **others}, {"turns_per_season": 9, "dormant_after": 0}, map=chart),
    )
    large.challenge()
    large.organise("close_phase")
    for _ in range(5):
        large.organise("close_phase")
    assert large.campaign.turn == 6
    small.challenge()
    for _ in range(3):
        small.organise("close_phase")
    for _ in range(3):
        Caller(large.organiser).do("POST", "campaigns/", {"name": "More", "map": chart}, 201)

    def costs(club):
        caller = within(club, "organiser")
        reads = {path: queries(caller.read, path) for path in READS}
        return reads, queries(caller.move, "alert", player=club.campaign.to_move)

    assert costs(small) == costs(large)
