"""Both tables again, for a phone that has opened a personal link. One campaign serves each walk."""

import pytest
from django.db import transaction

from campaigns.services.organisers import add_organiser
from tests.campaigns.features.seat_links.phones import calling, link_to, phone
from tests.factories import Club, account
from tests.routes import staging
from tests.routes import test_api_routes as api
from tests.routes import test_page_routes as pages
from tests.routes.api import ROUTES
from tests.routes.pages import PAGES

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_child_processes")]

ANONYMOUS, STRANGER, PLAYER = 0, 1, 3
# A link plays its seat, but cannot part with it.
ACCOUNTS_ONLY = {"hand_over", "remove_player", "handover", "seat-holder", ("player", "DELETE")}
# The API keeps this for an account. The page keeps it in the session.
ACCOUNTS_ONLY.add("dismissal")


def expected(row, path, club):
    if f"/campaigns/{club.slug}/" not in path:
        return row.statuses[PLAYER if row.name == "list-files" else ANONYMOUS]
    return 403 if ACCOUNTS_ONLY & {row.name, (row.name, row.method)} else row.statuses[PLAYER]


@pytest.mark.parametrize("stage", ["play", "lobby"])
def test_a_link_is_its_player_in_the_campaign_and_nobody_elsewhere_though_an_organiser_holds_it(
    stage,
):
    club = api.stage(stage)
    holder = club.accounts["A"]
    holder.is_superuser = holder.is_staff = True
    holder.save()
    add_organiser(club.campaign, club.organiser, holder.username)
    account("stranger")
    client, wrong = phone(link_to(club, 1, holder)), {}
    walks = (
        (PAGES, staging.address, lambda row, path: pages.status(client, row, path)),
        (ROUTES, api.address, lambda row, path: api.status(calling(club, client), row, path)),
    )
    for table, address, status in walks:
        for row in (row for row in table if row.stage == stage):
            with transaction.atomic():
                path = address(row, club)
                if (got := status(row, path)) != expected(row, path, club):
                    wrong[row.method, path] = got
                transaction.set_rollback(True)
    assert wrong == {}
    assert "/login/" in client.get("/admin/")["Location"]


def test_a_link_opens_no_other_campaign_of_its_holder():
    club, other = api.stage("play"), Club()
    add_organiser(club.campaign, club.organiser, other.accounts["A"].username)
    client = phone(link_to(other, 1, other.accounts["A"]))
    got = {
        pages.status(client, page, staging.address(page, club))
        for page in PAGES
        if page.statuses[ANONYMOUS] == page.statuses[STRANGER] == 404
    }
    got |= {
        api.status(calling(club, client), route, api.address(route, club))
        for route in ROUTES
        if route.public
    }
    assert got == {404}
