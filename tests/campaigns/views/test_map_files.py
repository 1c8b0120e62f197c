import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.campaigns.api.callers import within
from tests.factories import Club, case

pytestmark = pytest.mark.django_db


def test_the_campaign_page_links_to_its_map_with_a_title_and_a_legend(client):
    chart = case("example-map")
    chart["sectors"][0]["site"] = "manufactorum"
    club = Club(visibility="public", map=chart)
    address = f"/campaigns/{club.slug}/"
    page = client.get(address).text
    assert f"{address}map.svg" in page and f"{address}map.png" in page

    words = set(ElementTree.fromstring(client.get(f"{address}map.svg").content).itertext())
    assert {"Autumn war", "Season 1 · Turn 1 · Conquest phase", "A", "B", "C"} <= words
    assert {"Manufactorum", "Front line", "Isolated"} <= words
    reply = client.get(f"{address}map.png")
    assert reply["Content-Disposition"] == f'attachment; filename="{club.slug}.png"'
    assert Image.open(io.BytesIO(reply.content)).format == "PNG"


def test_the_file_changes_when_the_map_does():
    club = Club()
    caller = within(club, "A")
    etag = caller.get("map.svg")["ETag"]
    assert caller.get("map.svg", If_None_Match=etag).status_code == 304
    club.challenge()
    assert 'class="arrow"' in caller.get("map.svg", If_None_Match=etag).text
