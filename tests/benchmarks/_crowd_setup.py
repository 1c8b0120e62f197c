"""Campaigns for the load benchmarks. A site's own shell imports this."""

import json
from itertools import count

import msgspec
import networkx
from django.db import transaction
from django.test import override_settings

from accounts.models import new_token
from campaigns.models import Campaign, CampaignMap, Challenge, JournalEntry, Player, Sector
from mapgraph.board import Board
from mapgraph.generators.continent import continent_map
from tests.factories import Club
from tests.remote import keys_of

QUICK_PASSWORDS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@override_settings(PASSWORD_HASHERS=QUICK_PASSWORDS)
@transaction.atomic
def print_clubs(clubs, players):
    """Each in its first conquest phase, with every sector held. Prints each seat's keys."""
    chart = continent_map(players, seed=1)
    step = len(chart.sectors) // players
    capitals = [sector.id for sector in chart.sectors[::step][:players]]
    realms = networkx.voronoi_cells(Board(chart).graph, capitals)
    position = {f"Army {capital}": sorted(held) for capital, held in sorted(realms.items())}
    seats = []
    for number in range(clubs):
        club = Club(position, name=f"Club {number}", map=msgspec.to_builtins(chart))
        seats.append([{"slug": club.slug, **keys_of(who)} for who in club.accounts.values()])
    print(json.dumps({"sectors": len(chart.sectors), "clubs": seats}))


@transaction.atomic
def copy_the_campaign(total):
    """Row by row, which is far quicker than playing each copy to the same point."""
    original = Campaign.objects.get()
    slugs = (f"copy-{number}" for number in count())
    copies = Campaign.objects.bulk_create(
        _copy(original, slug=next(slugs), invitation=new_token()) for _ in range(total - 1)
    )
    for model in (
        Campaign.organisers.through,
        CampaignMap,
        Player,
        Sector,
        Challenge,
        JournalEntry,
    ):
        rows = list(model.objects.filter(campaign=original))
        made = (_copy(row, campaign_id=copy.pk) for copy in copies for row in rows)
        model.objects.bulk_create(made, batch_size=2000)


def _copy(row, **changes):
    fields = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return type(row)(**{**fields, "id": None, **changes})
