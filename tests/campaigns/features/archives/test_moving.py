import json
from base64 import b64encode
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.features.archives.selector import export
from campaigns.features.chronicle.selector import chronicle
from campaigns.models import Campaign
from campaigns.selectors.situation import read
from missions.selectors.catalogue import find_mission
from tests.campaigns.features.archives.rich import (
    arrive,
    document,
    move,
    moved,
    open_pages,
    rich_club,
)
from tests.factories import Club
from tests.rosters.armies import TROOPER, Series
from tests.visitors import visitor

pytestmark = pytest.mark.django_db


def test_a_campaign_arrives_whole_with_a_new_seed_and_free_seats():
    club = rich_club()
    old, new = club.campaign, moved(club)
    assert old.slug != new.slug and old.seed != new.seed and old.invitation != new.invitation
    assert list(new.players.values_list("number", "account")) == [(1, None), (2, None), (3, None)]
    [was], [slug] = old.mission_pool["missions"], new.mission_pool["missions"]
    assert was != slug and find_mission(slug).name == "Ambush at the ford"
    before = json.loads(export(old).replace(was.encode(), slug.encode()))
    after = document(new)
    assert after["picture"] and after["battles"][0]["attached_lists"]
    for archive in (before, after):
        del archive["campaign"]["slug"], archive["progress"]["excused"], archive["picture"]
        del archive["battles"][0]["photos"][0]["data"]
    assert before == after
    assert chronicle(read(new)).positions == chronicle(read(old)).positions
    assert set(open_pages(new, club.organiser).values()) == {200}
    assert new.wake_at


def test_rewinding_an_import_leads_where_rewinding_the_original_does():
    club = rich_club()
    campaigns = club.campaign, moved(club)
    for version in range(campaigns[0].version - 1, 0, -1):
        old, new = (move(c, club.organiser, "rewind", to=version, reason="x") for c in campaigns)
        for part in ("owners", "sites", "reserved"):
            assert getattr(old.state, part) == getattr(new.state, part)
        assert old.state.battles.keys() == new.state.battles.keys()
        assert (old.campaign.turn, old.campaign.phase) == (new.campaign.turn, new.campaign.phase)
        assert document(old.campaign)["lists"] == document(new.campaign)["lists"]
    assert moved(club).phase == "lobby"


def test_a_series_arrives_with_its_losses():
    series = Series()
    series.fight(a={TROOPER: "dead"})
    campaign, organiser = arrive(export(series.campaign))
    assert campaign.is_series
    assert read(campaign).state.rosters[1, 1].casualties() == [TROOPER]
    assert move(campaign, organiser, "close_phase").campaign.turn == 3


@pytest.mark.parametrize("days", [1, 30])
def test_time_that_ran_out_in_transit_costs_nobody_anything(days):
    club = Club(schedule={"conquest": "P2D", "combat": "P5D"})
    campaign = moved(club, days)
    assert (campaign.phase, campaign.to_move, campaign.overtaken) == ("conquest", 1, [])
    assert campaign.wake_at > timezone.now() + timedelta(days=days)
    assert (campaign.deadline == club.campaign.deadline) == (days == 1)
    while campaign.turn == 1:
        campaign = move(campaign, club.organiser, "close_phase").campaign
    assert {player.misses for player in campaign.players.all()} == {0}


def test_the_api_exports_and_imports():
    club = Club()
    client = visitor(club.organiser)
    data = b64encode(client.get(f"/api/v1/campaigns/{club.slug}/archive/").content).decode()
    reply = client.post("/api/v1/archives/", {"data": data}, content_type="application/json")
    assert reply.status_code == 201
    assert "The dice have a new seed." in reply.json()["notes"]
    assert Campaign.objects.get(slug=reply.json()["slug"]).organisers.get() == club.organiser
