"""Every admin route, as everybody who might try it."""

import pytest
from django.contrib import admin
from django.test import Client
from django.urls import URLResolver, reverse

from accounts.models import User
from tests.factories import account

ORGANISERS = {"other organiser", "organiser", "owner"}
OURS = {"organiser", "owner"}
OWNER = {"owner"}
NOBODY = set()

# For each route: a path under /admin/, and who is shown a page there.
ROUTES = {
    "": ("", ORGANISERS),
    "login/": ("login/", ORGANISERS),
    "logout/": ("logout/", NOBODY),
    "password_change/": ("password_change/", ORGANISERS),
    "password_change/done/": ("password_change/done/", ORGANISERS),
    "autocomplete/": (
        "autocomplete/?app_label=campaigns&model_name=player&field_name=account",
        OWNER,
    ),
    "jsi18n/": ("jsi18n/", ORGANISERS),
    "^(?P<app_label>accounts|campaigns)/$": ("accounts/", OWNER),
    "(?P<url>.*)$": ("r/1/{campaign}/", NOBODY),
    "campaigns/campaign/": ("campaigns/campaign/", ORGANISERS),
    "campaigns/campaign/add/": ("campaigns/campaign/add/", ORGANISERS),
    "campaigns/campaign/confirm/<slug:name>/": (
        "campaigns/campaign/confirm/close_phase/?campaign={campaign}",
        {"organiser"},
    ),
    "campaigns/campaign/<path:object_id>/": ("campaigns/campaign/{campaign}/", OURS),
    "campaigns/campaign/<path:object_id>/change/": ("campaigns/campaign/{campaign}/change/", OURS),
    "campaigns/campaign/<path:object_id>/history/": (
        "campaigns/campaign/{campaign}/history/",
        OURS,
    ),
    "campaigns/campaign/<path:object_id>/delete/": (
        "campaigns/campaign/{campaign}/delete/",
        NOBODY,
    ),
    "accounts/user/": ("accounts/user/", OWNER),
    "accounts/user/add/": ("accounts/user/add/", OWNER),
    "accounts/user/<id>/password/": ("accounts/user/{account}/password/", OWNER),
    "accounts/user/<path:object_id>/": ("accounts/user/{account}/", OWNER),
    "accounts/user/<path:object_id>/change/": ("accounts/user/{account}/change/", OWNER),
    "accounts/user/<path:object_id>/history/": ("accounts/user/{account}/history/", OWNER),
    "accounts/user/<path:object_id>/delete/": ("accounts/user/{account}/delete/", OWNER),
}


def routes(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


@pytest.fixture
def people(club):
    return {
        "stranger": None,
        "player": club.accounts["A"],
        "other organiser": account(is_organiser=True),
        "organiser": club.organiser,
        "owner": account(is_superuser=True),
    }


def visit(person):
    client = Client()
    if person:
        client.force_login(person)
    return client


def address(route, club):
    return "/admin/" + ROUTES[route][0].format(campaign=club.pk, account=club.accounts["B"].pk)


def is_let_in(response, route):
    """Django turns people away to the log-in page, or to the index as if nothing were there."""
    landed = response.request["PATH_INFO"]
    turned_away = landed == reverse("account_login") or (
        landed == "/admin/" and route not in ("", "login/")
    )
    return response.status_code == 200 and not turned_away


def test_every_admin_route_is_covered_here():
    assert set(routes(admin.site.get_urls())) == set(ROUTES)


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_opens_only_for_those_it_is_meant_for(club, people, route):
    for role, person in people.items():
        response = visit(person).get(address(route, club), follow=True)

        assert is_let_in(response, route) == (role in ROUTES[route][1]), role
        if role not in OURS:
            assert "Autumn war" not in response.text, role
            assert club.slug not in str(response.redirect_chain), role


@pytest.mark.parametrize("route", ROUTES)
def test_nothing_sent_by_anybody_else_changes_a_campaign_or_an_account(club, people, route):
    def everything():
        fields = ("username", "password", "is_active", "is_organiser")
        return club.campaign.version, set(User.objects.values_list(*fields))

    form = {
        **{
            f"{club.pk}-{name}": getattr(club.campaign, name)
            for name in ("turn", "phase", "version")
        },
        **dict.fromkeys(("password1", "password2"), "another long one"),
        **{"name": "Taken", "visibility": "public", "username": "newcomer", "is_organiser": "on"},
        **{"players-TOTAL_FORMS": 0, "players-INITIAL_FORMS": 0, "post": "yes"},
    }
    before = everything()

    for role in people.keys() - ROUTES[route][1]:
        visit(people[role]).post(address(route, club), form)

        assert everything() == before, role


def test_only_the_owner_can_take_a_campaign_over(club, people):
    url = f"/admin/campaigns/campaign/confirm/take_over/?campaign={club.pk}"
    form = {f"{club.pk}-turn": 1, f"{club.pk}-phase": "conquest", f"{club.pk}-version": 1}

    for role in people.keys() - OWNER:
        visit(people[role]).post(url, form)

    assert list(club.campaign.organisers.all()) == [club.organiser]
