import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver

from campaigns.services import setup
from campaigns.services.specs import SettingsChanges
from tests.factories import Club, account
from tests.routes.pages import LOGIN, PAGES, VISITORS
from tests.routes.staging import address
from tests.visitors import only_read, visitor


def served(patterns):
    """The API and the admin have tables of their own."""
    for pattern in patterns:
        if not hasattr(pattern, "url_patterns"):
            yield pattern.name
        elif pattern.namespace not in ("api", "admin"):
            yield from served(pattern.url_patterns)


def test_the_table_covers_every_page():
    assert set(served(get_resolver().url_patterns)) == {page.name for page in PAGES}


def status(client, page, path):
    """Each visitor meets the same campaign, because whatever they change is rolled back."""
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        reply = client.get(path) if page.method == "GET" else client.post(path, page.form)
        transaction.set_rollback(True)
    if page.method == "GET":
        assert only_read(queries)
    return LOGIN if "/accounts/login/" in reply.get("Location", "") else reply.status_code


@pytest.mark.django_db
@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.method} {page.name}")
def test_each_kind_of_visitor_gets_the_status_in_the_table(page):
    club = Club(start=page.stage == "play")
    if page.stage == "play":
        club.challenge()
    people = (None, account("stranger"), club.accounts["B"], club.accounts["A"], club.organiser)
    clients = [visitor(person) for person in people]
    path = address(page, club)

    got = [status(client, page, path) for client in clients]
    assert dict(zip(VISITORS, got, strict=True)) == dict(zip(VISITORS, page.statuses, strict=True))

    if page.public:
        setup.change_settings(club.campaign, club.organiser, SettingsChanges(visibility="public"))
        assert tuple(status(client, page, path) for client in clients[:2]) == page.public
