"""The picture behind a map must not show the land that a season has yet to reveal."""

import re
from base64 import b64decode
from html import unescape
from io import BytesIO

import pytest
from PIL import Image

from atlas.pictures import keep_picture
from campaigns.rules.moves import AdvanceSeason, ClosePhase, Start
from campaigns.rules.options import Options
from campaigns.rules.storyline import Season
from campaigns.services.play import make_move
from campaigns.services.setup import create_campaign
from campaigns.services.specs import NewCampaign, StartingSeat
from campaigns.services.storyline import set_storyline
from tests.atlas.maps import coast
from tests.factories import account
from tests.mapgraph.sketch.paintings import encoded
from tests.visitors import visitor

pytestmark = pytest.mark.django_db

# The middle of each sector, and the sea, in a picture of ten pixels to the map's unit.
PLACES = {"a": 50, "b": 150, "c": 250, "d": 450, "e": 600, "sea": 375}


@pytest.fixture
def campaign():
    """All red, with c hidden until the second season."""
    organiser = account(is_organiser=True)
    players = [StartingSeat(name=sector, sectors=[sector]) for sector in "ab"]
    options = Options(turns_per_season=1)
    spec = NewCampaign(
        name="Red", map=coast(), players=players, options=options, visibility="public"
    )
    picture = keep_picture(encoded(Image.new("RGB", (700, 100), "red")))
    made = create_campaign(organiser, spec, picture=picture)
    set_storyline(made, organiser, [Season(), Season(reveal=("c",))])
    return made


def covered(data):
    picture = Image.open(BytesIO(data))
    return [place for place, x in PLACES.items() if picture.getpixel((x, 50))[1] > 60]


def address_on(page):
    return unescape(re.search(r'<image href="([^"]+)"', page.text)[1])


def test_hidden_land_is_covered_until_its_season_opens(campaign, client):
    home = campaign.get_absolute_url()
    address = address_on(client.get(home))
    before = client.get(address)
    assert covered(before.content) == ["c"]
    assert covered(b64decode(address_on(client.get(f"{home}map.svg")).split(",")[1])) == ["c"]
    held = {"If-None-Match": before["ETag"]}
    assert client.get(address, headers=held).status_code == 304
    for move in (Start(), ClosePhase(), AdvanceSeason()):
        campaign.refresh_from_db()
        make_move(campaign, campaign.organisers.get(), move)
    assert covered(client.get(address, headers=held).content) == []


def test_only_the_season_editor_has_the_whole_picture(campaign, client):
    organiser = visitor(campaign.organisers.get())
    address = address_on(organiser.get(f"{campaign.get_absolute_url()}desk/seasons/2/"))
    assert covered(organiser.get(address).content) == []
    assert (client.get(address).status_code, visitor(account()).get(address).status_code) == (
        302,
        403,
    )
