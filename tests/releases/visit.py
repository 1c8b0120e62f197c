"""Run by `salient shell`, inside a site that an earlier release made."""

from django.test import Client
from django.urls import reverse

from atlas.models import LibraryMap
from campaigns.models import Campaign
from missions.models import Table, Tournament
from tests.releases.make_database import PASSWORD, play_a_turn


def logged_in(username):
    client = Client(SERVER_NAME="localhost")
    reply = client.post(reverse("account_login"), {"login": username, "password": PASSWORD})
    assert reply.status_code == 302, username
    return client


def load(client, name, *arguments):
    assert client.get(reverse(name, args=arguments)).status_code == 200, name


def visit():
    organiser, player = logged_in("organiser"), logged_in("ada")
    load(organiser, "map", LibraryMap.objects.get().pk)
    load(organiser, "tournament", Tournament.objects.get().key)
    load(player, "table", Table.objects.earliest("pk").token_a)
    for name in ("home", "inbox", "own_data"):
        load(player, name)
    for campaign in Campaign.objects.order_by("slug"):
        for name in ("campaign", "journal", "chronicle", "rules", "api:campaign"):
            load(player, name, campaign.slug)
        load(player, "battle", campaign.slug, campaign.challenges.earliest("number").number)
        load(organiser, "desk", campaign.slug)
        turn = campaign.turn
        play_a_turn(campaign)
        load(player, "campaign", campaign.slug)
        print(campaign.slug, Campaign.objects.get(pk=campaign.pk).turn - turn)
