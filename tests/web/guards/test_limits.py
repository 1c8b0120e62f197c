from datetime import timedelta
from io import BytesIO

import pytest
from django.test import Client
from django.utils import timezone

from atlas.pictures import keep_picture
from campaigns.features.photos.service import add_photo
from missions import tasks
from missions.models import Table
from missions.rules.tracker import Illegal
from missions.services import tables, tournaments
from tests.campaigns.api.callers import Caller
from tests.campaigns.features.photos.snapshots import snapshot
from tests.factories import Club, account, case
from tests.missions.tables import Phone, opened
from tests.missions.tournaments import LISTED, due_today
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db
KB, MB = 1024, 1024 * 1024


@pytest.mark.parametrize("path", ["/", "/nowhere", "/admin/", "/api/v1/me/", "/static/js/base.js"])
def test_every_kind_of_response_has_a_strict_policy(client, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("logged_in", "path", "most"),
    [
        (False, "/accounts/login/", 256 * KB),
        (False, "/api/v1/tables/", 256 * KB),
        (False, "/maps/", 256 * KB),
        (True, "/series/new/", 2 * MB),
        (True, "/api/v1/series/", 2 * MB),
        (True, "/maps/", 21 * MB),
        (True, "/api/v1/map-imports/", 21 * MB),
    ],
)
def test_a_body_over_its_limit_is_refused_unread(logged_in, path, most):
    who = account(is_organiser=True) if logged_in else None
    client = Caller(who).client if path.startswith("/api/") else visitor(who)

    def post(size):
        body = BytesIO(b"{}")
        extra = {"CONTENT_LENGTH": str(size), "wsgi.input": body}
        return client.generic("POST", path, b"{}", "application/json", **extra), body.tell()

    refused, read = post(most + 1)
    assert (refused.status_code, read) == (413, 0)
    assert "larger than the limit" in words(refused)
    assert post(most)[0].status_code != 413


@pytest.mark.parametrize(("language", "said"), [("en", "20 MB"), ("fr", "20 Mo")])
@pytest.mark.parametrize("by_outbox", [False, True])
def test_a_23_mb_photo_is_told_the_forms_limit_on_the_forms_page(language, said, by_outbox):
    club = Club()
    club.challenge()
    ada, sheet = club.accounts["A"], f"/campaigns/{club.slug}/battles/1/"
    headers = {"Referer": f"http://testserver{sheet}", "Accept-Language": language}
    if by_outbox:
        headers |= {"X-Account": str(ada.pk), "X-Live-Page": sheet}
    client, size = visitor(ada), str(23 * MB)

    reply = client.post(f"{sheet}photos/", {"caption": ""}, headers=headers, CONTENT_LENGTH=size)
    if not by_outbox:
        assert reply["Location"] == sheet
        reply = client.get(sheet, headers=headers)

    assert 'id="add-photo"' in reply.text
    assert words(reply).count(said) == 2


def test_a_token_is_revoked_through_the_api_by_its_owner_alone():
    ada = account()
    lost, kept = Caller(ada), Caller(ada)
    (key,) = [one["key"] for one in kept.read("me/tokens/") if not one["current"]]

    Caller(account()).do("DELETE", f"me/tokens/{key}/", status=404)
    assert lost.get("me/").status_code == 200
    kept.do("DELETE", f"me/tokens/{key}/", status=204)
    assert (lost.get("me/").status_code, kept.get("me/").status_code) == (401, 200)


def test_a_private_campaigns_pictures_are_for_its_members_and_no_shared_cache():
    club = Club()
    club.challenge()
    club.campaign.maps.update(picture=keep_picture(snapshot()))
    photo = add_photo(club.campaign, club.accounts["A"], 1, None, snapshot(), "")
    files = ["picture.webp", f"photos/{photo}.webp", "map.svg", "map.png"]
    paths = [f"/campaigns/{club.slug}/{name}" for name in files]
    paths += [f"/api/v1/campaigns/{club.slug}/{name}" for name in files[2:]]
    member, stranger = visitor(club.accounts["B"]), visitor(account())

    for path in paths:
        reply = member.get(path)
        assert (reply.status_code, reply["Cache-Control"]) == (200, "private, no-cache"), path
        for outsider in (stranger, Client()):
            assert outsider.get(path, headers={"If-None-Match": reply["ETag"]}).status_code == 404


@pytest.mark.parametrize(("capacity", "status"), [(500, 201), (501, 400)])
def test_a_campaign_has_at_most_500_players(capacity, status):
    body = {"name": "Big", "map": case("example-map"), "capacity": capacity}
    Caller(account(is_organiser=True)).do("POST", "campaigns/", body, status)


def test_old_tables_are_cleared_unless_a_battle_or_a_round_has_them():
    def aged(days, played=False, **options):
        table = opened(**options)
        if played:
            table.entries.create(number=1)
        Table.objects.filter(pk=table.pk).update(opened_at=timezone.now() - timedelta(days=days))
        return table

    aged(15), aged(366, played=True)
    kept = [aged(13), aged(364, played=True), aged(400, battle_sheet="/sheet/"), aged(400)]
    due_today(account()).rounds.first().tables.add(kept[-1])

    tasks.clear_old_tables()
    assert list(Table.objects.order_by("pk")) == kept


def test_tables_and_tournaments_cannot_pile_up(monkeypatch):
    monkeypatch.setattr(tables, "MOST_CASUAL_TABLES", 1)
    monkeypatch.setattr(tournaments, "MOST_TOURNAMENTS", 1)
    caller = Caller(account())
    for path, body in (("tables/", {"mission": "dawn-attack"}), ("tournaments/", LISTED)):
        caller.do("POST", path, body, 201)
        assert caller.refused("POST", path, body) == (409, f"too_many_{path[:-1]}")


def test_a_full_log_takes_no_more_entries():
    table = opened()
    Table.objects.update(version=tables.MOST_ENTRIES)
    with pytest.raises(Illegal) as refusal:
        Phone(table.token()).tap("anything", "a")
    assert refusal.value.code == "log_full"
