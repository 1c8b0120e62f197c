import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from atlas.models import LibraryMap
from tests.factories import account
from tests.mapgraph.readers.test_misreads import FILES
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def client():
    return visitor(account(is_organiser=True))


def upload(client, name, **headers):
    file = SimpleUploadedFile(name, (FILES / name).read_bytes())
    return client.post("/maps/", {"file": file}, headers=headers)


def test_azgaars_provinces_are_previewed_and_its_states_can_be_kept(client):
    page = upload(client, "map-azgaar-full.json").url
    preview = client.get(page)
    assert "Automatic: province" in html(preview)
    assert "Take names from" not in words(preview)
    client.post(page, {"name": "Fen", "group_by": "state"})
    assert [sector.name for sector in LibraryMap.objects.get().native().sectors] == ["Fenland"]


def test_a_workbook_becomes_a_map(client):
    client.post(upload(client, "map-workbook.xlsx").url, {"name": "Fen"})
    assert LibraryMap.objects.get().native().borders == [("1", "2"), ("1", "3")]


def test_a_refusal_is_in_the_readers_language(client):
    assert "exportez-le en GeoJSON" in words(upload(client, "map-earth.kml", accept_language="fr"))
