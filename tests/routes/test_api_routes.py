import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, reverse
from django.utils import timezone
from knox.models import AuthToken

from campaigns.services import seats, setup
from campaigns.services.organisers import add_organiser
from campaigns.services.specs import NewSeat, SettingsChanges
from tests.atlas.maps import library_arguments
from tests.campaigns.api.callers import Caller
from tests.factories import Club, account
from tests.missions.tables import table_arguments
from tests.missions.tournaments import tournament_arguments
from tests.routes.api import CALLERS, ROUTES
from tests.routes.own_missions import mission_arguments
from tests.visitors import only_read

API = get_resolver().namespace_dict["api"][1]


def served(patterns):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from served(pattern.url_patterns)
        elif view := getattr(pattern.callback, "view_class", None):
            # HEAD is GET's own handler.
            methods = {name for name in view.http_method_names if hasattr(view, name)} - {"head"}
            yield from ((pattern.name, method.upper()) for method in methods)
        else:
            yield pattern.name, "GET"


def test_the_table_covers_every_route_and_method_of_the_api():
    assert set(served(API.url_patterns)) == {(route.name, route.method) for route in ROUTES}


def stage(name):
    club = Club(start=name == "play")
    if name == "play":
        club.challenge()
    seats.add_seat(club.campaign, club.organiser, NewSeat(name="D"))
    add_organiser(club.campaign, club.organiser, account("deputy").username)
    return club


def address(route, club):
    known = {"slug": club.slug, "number": 1, "username": "deputy"}
    known["token"] = club.campaign.invitation
    known["kind"] = "hexes"
    pattern, parameters = API.reverse_dict[route.name][0][0]
    if pattern.startswith("me/tokens/"):
        known["key"] = AuthToken.objects.create(club.organiser)[0].token_key
    if pattern.startswith("me/devices/"):
        known["number"] = club.organiser.devices.create(name="A", added_at=timezone.now()).pk
    if pattern.startswith("tables/"):
        known |= table_arguments()
    if pattern.startswith("map"):
        known |= library_arguments(club.organiser)
    known |= mission_arguments(pattern, club.organiser)
    if pattern.startswith("tournaments/"):
        known |= tournament_arguments(club.organiser, route.name)
    return reverse(f"api:{route.name}", args=[known[p] for p in parameters]) + f"?{route.query}"


def status(caller, route, path):
    """Each caller meets the same campaign, because whatever they change is rolled back."""
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        reply = caller.send(route.method, path, route.body)
        transaction.set_rollback(True)
    if route.method == "GET":
        assert only_read(queries)
    return reply.status_code


@pytest.mark.django_db
@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.name}")
def test_each_kind_of_caller_gets_the_status_in_the_table(route):
    club = stage(route.stage)
    people = (None, account("stranger"), club.accounts["B"], club.accounts["A"], club.organiser)
    callers, path = [Caller(person) for person in people], address(route, club)

    got = [status(caller, route, path) for caller in callers]
    assert dict(zip(CALLERS, got, strict=True)) == dict(zip(CALLERS, route.statuses, strict=True))

    if route.public:
        setup.change_settings(club.campaign, club.organiser, SettingsChanges(visibility="public"))
        assert tuple(status(caller, route, path) for caller in callers[:2]) == route.public
