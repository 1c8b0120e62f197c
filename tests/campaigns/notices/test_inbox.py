import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Notice, Player
from tests.campaigns.services.records import in_combat
from tests.factories import Club
from tests.rosters.armies import Series
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db


def notice_queries(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return sum("campaigns_notice" in query["sql"] for query in queries)


def test_the_inbox_needs_no_mail_server_and_only_a_post_marks_it_read():
    club = in_combat(Club())
    reader = visitor(club.accounts["B"])
    assert "A attacked you in 13." in words(reader.get("/inbox/"))
    assert "Inbox, 2 unread notices" in html(reader.get("/"))
    newest = reader.get("/api/v1/me/inbox/?size=1").json()
    (older,) = reader.get(newest["next"]).json()["results"]
    assert visitor(club.accounts["A"]).post("/inbox/", {"open": older["id"]}).status_code == 404
    assert reader.post("/inbox/", {"open": older["id"]}).url.endswith("/battles/1/")
    assert reader.get("/api/v1/me/inbox/").json()["unread"] == 1
    reader.post("/inbox/", {"up_to": newest["results"][0]["id"]})
    assert "unread notice" not in html(reader.get("/"))
    assert not Notice.objects.exclude(mail_due=None).exists()


def test_the_header_costs_one_query_and_so_does_telling_everybody():
    club = Club()
    reader = visitor(club.accounts["A"])
    assert notice_queries(lambda: reader.get("/accounts/")) == 1
    assert notice_queries(lambda: club.organise("finish")) == 1
    assert Notice.objects.count() == 4


def test_a_series_tells_both_sides_to_prepare():
    series = Series()
    for person in series.accounts.values():
        notice = visitor(person).get("/api/v1/me/inbox/").json()["results"][-1]
        assert notice["title"] == "A battle to prepare"
        assert notice["path"].endswith("/battles/1/preparation/")


def test_whoever_loses_their_seat_loses_its_notices():
    club = Club()
    Player.objects.filter(number=1).update(account=None)
    inbox = visitor(club.accounts["A"]).get("/api/v1/me/inbox/").json()
    assert (inbox["results"], inbox["unread"]) == ([], 0)
