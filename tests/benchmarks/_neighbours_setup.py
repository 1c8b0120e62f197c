"""The clubs of the `neighbours` and `deployment` benchmarks. A site's own shell imports this."""

import json
import time
from random import Random

import msgspec
from django.db import connection, transaction
from django.test import override_settings
from PIL import Image

from campaigns.features.photos.service import PHOTOS_A_SIDE
from campaigns.models import Challenge, Photo
from campaigns.rules.moves import ClosePhase, Phase, Start
from campaigns.services.play import make_move
from campaigns.services.setup import create_campaign
from campaigns.services.specs import NewCampaign, StartingSeat
from mapgraph.generators.catalogue import GENERATORS
from mapgraph.pictures import as_webp
from tests.benchmarks._crowd_setup import QUICK_PASSWORDS
from tests.factories import Club, account
from tests.remote import keys_of


def deploying(organiser, players):
    """A campaign with every pick outstanding."""
    spec = NewCampaign(
        name=f"Deploying {players}",
        map=GENERATORS["hexes"](players, 1),
        players=[StartingSeat(name=f"Army {n}") for n in range(players)],
    )
    return make_move(create_campaign(organiser, spec), organiser, Start()).campaign


def closing(campaign, organiser):
    """The processor time in all, and from the taking of the lock. It is then rolled back."""
    savepoints = []

    def noted(execute, sql, *more):
        if sql.startswith("SAVEPOINT"):
            savepoints.append(time.process_time())
        return execute(sql, *more)

    with transaction.atomic(), connection.execute_wrapper(noted):
        began = time.process_time()
        after = make_move(campaign, organiser, ClosePhase())
        ended = time.process_time()
        assert after.campaign.phase != Phase.DEPLOYMENT
        transaction.set_rollback(True)
    return ended - began, ended - savepoints[0]


def print_closings(sizes):
    organiser = account(is_organiser=True)
    campaigns = [deploying(organiser, players) for players in sizes]
    print(json.dumps([min(closing(each, organiser) for _ in range(2)) for each in campaigns]))


@override_settings(PASSWORD_HASHERS=QUICK_PASSWORDS)
def print_clubs(players):
    """`players` is the size of the heavy club's largest campaign."""
    quiet = Club(name="Next door", schedule={"conquest": "P3D", "combat": "P4D"})
    heavy = Club(name="Heavy")
    heavy.challenge()
    chart = msgspec.to_builtins(GENERATORS["continent"](min(players, 120), 1))
    lobby = {"name": "Lobby", "map": chart, "capacity": min(players, 120), "visibility": "public"}
    made = {
        "quiet": {"slug": quiet.slug, **keys_of(quiet.organiser)},
        "heavy": {"slug": heavy.slug, **keys_of(heavy.organiser)},
        "lobby": create_campaign(heavy.organiser, msgspec.convert(lobby, NewCampaign)).slug,
        "deploying": deploying(heavy.organiser, players).slug,
    }
    print(json.dumps(made))


def fill_album(slug, battles):
    """Four photos a side, of about 330 kB each."""
    noise = Image.frombytes("L", (760, 760), Random(1).randbytes(760**2))
    data, small = as_webp(noise), as_webp(noise.resize((200, 200)))
    for battle in Challenge.objects.filter(campaign__slug=slug)[:battles]:
        Photo.objects.bulk_create(
            Photo(battle=battle, player=player, data=data, small=small, width=760, height=760)
            for player in [*battle.players] * PHOTOS_A_SIDE
        )
