"""A campaign of any size, with ten sectors a player, that bots have played to its last season."""

from datetime import timedelta
from random import Random

from django.conf import settings
from django.test import override_settings
from msgspec.structs import replace

from accounts.models import User
from campaigns.models import Campaign
from campaigns.rules import bots, engine, offers
from campaigns.rules.moves import Start
from campaigns.rules.options import PRESETS
from campaigns.rules.schedule import ScheduleSpec
from campaigns.services.change import changing
from campaigns.services.play import make_move
from campaigns.services.setup import create_campaign
from campaigns.services.specs import NewCampaign, StartingSeat
from mapgraph.generators.continent import continent_map
from mapgraph.generators.sites import SECTORS_PER_PLAYER

OPTIONS = replace(PRESETS["club_season"], auto_advance_seasons=True, dormant_after=0)


def continent(sectors, seed):
    """Sectors are numbered from the top, so those left out are a strip of the south coast."""
    whole = continent_map(-(-sectors // SECTORS_PER_PLAYER), seed)
    kept = {sector.id for sector in whole.sectors[:sectors]}
    borders = [border for border in whole.borders if kept.issuperset(border)]
    return replace(whole, sectors=whole.sectors[:sectors], borders=borders)


def next_move(game, rng):
    return bots.choose(game, next(iter(offers.duties(game))), rng)


def last_season(players, seed):
    """Returns the campaign and its organiser."""
    name = f"war-{players}-{seed}"
    return played(name, players, seed, OPTIONS, lambda game: game.season >= OPTIONS.seasons)


def last_turn(players, turns):
    each = 8 if turns > 80 else 4
    options = replace(OPTIONS, seasons=turns // each, turns_per_season=each)
    played(f"war-{players}-{turns}", players, 1, options, lambda game: game.progress.turn >= turns)


# One account makes every player's moves here.
@override_settings(RATE_LIMITS={**settings.RATE_LIMITS, "repeats": None})
def played(name, players, seed, options, is_far_enough):
    organiser = User.objects.create_user(name, is_organiser=True)
    seats = [
        StartingSeat(name=f"Army {n}", account=User.objects.create_user(f"{name}-{n}").username)
        for n in range(1, players + 1)
    ]
    spec = NewCampaign(
        name=name,
        map=continent(players * 10, seed),
        players=seats,
        options=options,
        schedule=ScheduleSpec(conquest=timedelta(days=3), combat=timedelta(days=4)),
    )
    campaign = create_campaign(organiser, spec)
    Campaign.objects.filter(pk=campaign.pk).update(seed=name)
    situation, rng = make_move(campaign, organiser, Start()), Random(seed)
    # One transaction for them all, but each move is written and journalled as usual.
    with changing(campaign.pk, organiser) as change:
        while not is_far_enough((situation := change.situation).game):
            move = next_move(situation.game, rng)
            outcome = engine.play(situation.setup, situation.state, move, change.now)
            change.commit(outcome, move.__struct_config__.tag, move.player)
    return situation.campaign, organiser
