import base64
import json

import msgspec
import pytest

from atlas import services
from atlas.pictures import start_sketch
from campaigns.services.setup import create_campaign
from campaigns.services.specs import NewCampaign
from tests.factories import account
from tests.mapgraph.sketch.paintings import CLICKS, painted
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

MARKS = {"seeds": [{"at": at} for at in CLICKS], "cells": [], "outlines": []}
FORM = {
    "method": "points",
    "first_number": 1,
    "follow_lines": "on",
    **{"size": 100, "x": 50, "y": 58, "angle": 0, "stretch": 1},
    "marks": json.dumps(MARKS),
}


@pytest.fixture
def kept():
    return start_sketch(account(is_organiser=True), painted(), "Board")


def send(kept, **changes):
    reply = visitor(kept.owner).post(f"/maps/{kept.pk}/sketch/", {**FORM, **changes})
    kept.refresh_from_db()
    return reply


def test_a_draft_is_saved_without_changing_the_map(kept):
    assert [sector["id"] for sector in send(kept, draft=1).json()["sectors"]] == list("1234")
    assert (kept.sector_count, len(kept.sketch["seeds"])) == (0, 4)


def test_a_grid_can_be_set_by_its_numbers_alone(kept):
    send(kept, method="hexes")
    assert kept.sector_count == 51


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"size": 0}, "Size: Ensure this value is greater"),
        ({"marks": "[1]"}, "These marks cannot be used"),
        ({"method": "outlines"}, "There is no sector yet"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_marks(kept, change, message):
    send(kept, draft=1)
    assert message in words(send(kept, **change))
    assert len(kept.sketch["seeds"]) == 4


def test_a_campaign_keeps_its_picture_and_shows_it_only_to_its_readers(kept):
    send(kept)
    spec = NewCampaign(name="Painted", map=kept.native())
    campaign = create_campaign(kept.owner, spec, picture=kept.picture)
    services.delete(kept)
    path = f"/campaigns/{campaign.slug}/picture.webp"
    assert visitor(kept.owner).get(path).content[8:12] == b"WEBP"
    assert [visitor(who).get(path).status_code for who in (None, account())] == [404, 404]


def test_a_map_is_made_from_a_picture_through_the_api():
    organiser, as_json = visitor(account(is_organiser=True)), "application/json"
    body = {"name": "Board", "data": base64.b64encode(painted()).decode()}
    found = organiser.post("/api/v1/map-pictures/", body, as_json).json()
    assert (len(found["shapes"]), len(found["borders"]), found["doubts"]) == (4, 5, [])
    path = f"/api/v1/maps/{found['map']}/"
    drawn = organiser.put(f"{path}sketch/", msgspec.json.encode(MARKS), as_json)
    assert list(drawn.json()["shapes"]) == list("1234")
    assert organiser.post(f"{path}sketch/").status_code == 204
    assert len(organiser.get(path).json()["map"]["borders"]) == 5
