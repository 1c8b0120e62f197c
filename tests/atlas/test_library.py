from base64 import b64encode
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from atlas import services
from atlas.models import LibraryMap, Picture, Upload
from atlas.pictures import keep_picture
from campaigns.models import CampaignMap
from mapgraph.native import MAX_SECTORS
from tests.atlas.maps import coast, geojson
from tests.campaigns.api.callers import Caller
from tests.factories import account
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db

CAMPAIGN = {"name": "Winter", "capacity": 2, "visibility": "members", "seed": 1}
CAMPAIGN |= {"preset": "one_day", "schedule-kind": "none", "schedule-time_zone": "UTC"}


@pytest.fixture
def owner():
    return account(is_organiser=True)


@pytest.fixture
def client(owner):
    return visitor(owner)


def png():
    Image.new("RGB", (70, 60), "green").save(buffer := BytesIO(), "PNG")
    return buffer.getvalue()


def upload(client, data):
    return client.post("/maps/", {"file": SimpleUploadedFile("duchies.json", data)})


def test_another_organiser_sees_neither_a_map_nor_an_upload(owner, client):
    kept, other = services.add(owner, coast(), "Coast"), visitor(account(is_organiser=True))
    assert "Coast" not in words(other.get("/maps/"))
    assert "Coast" not in words(other.get(f"/campaigns/new/?map={kept.pk}"))
    assert other.get(f"/maps/{kept.pk}/").status_code == 404
    assert other.get(upload(client, geojson()).url).status_code == 404


def test_an_undo_that_is_sent_twice_takes_back_one_change(owner, client):
    kept = services.add(owner, coast(), "Coast")
    for version, sector in ((1, "d"), (2, "e")):
        form = {"type": "remove_sectors", "sectors": sector, "version": version}
        client.post(f"/maps/{kept.pk}/", form)
    client.post(f"/maps/{kept.pk}/", {"type": "undo", "version": 3})
    assert "has changed" in words(client.post(f"/maps/{kept.pk}/", {"type": "undo", "version": 3}))
    assert [sector.id for sector in LibraryMap.objects.get().native().sectors] == list("abce")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"value": -1}, "greater than"),
        ({"version": 7}, "has changed"),
        ({"version": ""}, "incompl"),
    ],
)
def test_a_refused_edit_keeps_what_was_typed(owner, client, change, message):
    kept = services.add(owner, coast(), "Coast")
    form = {"type": "set_sector", "sector": "a", "name": "Ford", "value": 1, "version": 1, **change}
    reply = client.post(f"/maps/{kept.pk}/?sector=a", form)
    assert message in words(reply)
    assert 'value="Ford"' in html(reply)
    assert LibraryMap.objects.get().native() == coast()


def test_a_refused_choice_keeps_the_last_reading_and_keeping_twice_makes_one_map(client):
    page, form = upload(client, geojson()).url, {"name": "Duchies", "group_by": "duchy"}
    assert "6 sectors · 5 borders" in words(client.post(page, {**form, "preview": 1}))
    refused = words(client.post(page, {**form, "group_by": "county"}))
    assert "county" in refused
    assert "6 sectors" in refused
    assert client.post(page, form).url == client.post(page, form).url
    assert LibraryMap.objects.get().sector_count == 6


def test_a_file_with_too_many_cells_asks_what_to_group_them_by(client):
    page = upload(client, geojson(MAX_SECTORS + 1)).url
    asked = client.get(page)
    assert "10001 shapes" in words(asked) and '<option value="duchy">' in html(asked)
    assert "the limit is 10000" in words(client.post(page, {"group_by": "name"}))
    assert "6 sectors" in words(client.post(page, {"group_by": "duchy"}, follow=True))
    client.post(page, {"name": "Duchies", "group_by": "duchy"})
    assert LibraryMap.objects.get().sector_count == 6


def test_a_drawing_whose_likeliest_layer_is_too_large_asks_for_another(client, monkeypatch):
    monkeypatch.setattr("mapgraph.native.MAX_SECTORS", 5)
    cells, duchies = (
        "".join(f'<rect x="{x}" width="{wide}" height="9"/>' for x in range(0, 60, wide))
        for wide in (5, 20)
    )
    layers = f'<g id="provinces">{cells}</g><g id="duchies">{duchies}</g>'
    page = upload(client, f'<svg xmlns="http://www.w3.org/2000/svg">{layers}</svg>'.encode()).url
    assert "duchies (3 shapes)" in words(client.get(page))
    assert "3 sectors" in words(client.post(page, {"layer": "duchies"}, follow=True))


def test_an_unreadable_file_is_refused_with_the_cause(client):
    assert "This file is empty" in words(upload(client, b" "))
    assert not Upload.objects.exists()


def test_a_download_carries_its_picture_into_another_map_and_a_campaign(owner, client):
    kept = services.add(owner, coast(), "Coast", keep_picture(png()))
    file = client.get(f"/maps/{kept.pk}/download/").content
    client.post(f"/maps/{kept.pk}/delete/")
    assert not Picture.objects.exists()
    client.post(upload(client, file).url, {"name": "Again"})
    again = LibraryMap.objects.get()
    assert (again.native().sectors, again.picture.width) == (coast().sectors, 70)
    client.post("/campaigns/new/", {**CAMPAIGN, "map": again.pk})
    assert CampaignMap.objects.get().picture == again.picture


def test_a_picture_leads_to_its_own_page_and_the_campaign_waits(client):
    picture = SimpleUploadedFile("board.png", png())
    reply = client.post("/campaigns/new/", {**CAMPAIGN, "map": "hexes", "map_file": picture})
    assert reply.url == client.get(f"/maps/{LibraryMap.objects.get().pk}/").url
    page = html(client.get("/campaigns/new/"))
    assert 'value="Winter"' in page
    assert ">board<" not in page


def test_the_api_imports_edits_and_undoes(owner):
    api = Caller(owner)
    file = {"filename": "duchies.json", "data": b64encode(geojson()).decode()}
    at = f"map-imports/{api.do('POST', 'map-imports/', file, 201)['id']}/"
    assert len(api.do("PUT", at, {"group_by": "duchy"})["map"]["sectors"]) == 6
    kept = api.do("POST", f"{at}keep/", {"name": "Duchies"})
    ids = [sector["id"] for sector in kept["map"]["sectors"]]
    edit = {"version": 1, "edit": {"type": "remove_sectors", "sectors": [ids[1]]}}
    assert api.do("POST", f"maps/{kept['id']}/edits/", edit)["islands"] == [[ids[0]]]
    assert api.do("POST", f"maps/{kept['id']}/edits/", edit, 409)["code"] == "stale"
    assert api.do("POST", f"maps/{kept['id']}/undo/", {})["map"] == kept["map"]
