"""The demo's bots, which go on answering a visitor."""

from contextlib import suppress
from datetime import datetime
from random import Random

from django.db.models import Q
from django.http import Http404

from campaigns.models import Campaign, Player
from campaigns.rules import bots, offers
from campaigns.rules.moves import Phase, PlayerMove
from campaigns.rules.phases import UNDER_WAY
from campaigns.selectors.situation import Situation, read
from campaigns.services.play import make_move
from rulekit.refusal import Refusal


def play_as_holder(
    situation: Situation, move: PlayerMove, now: datetime | None = None
) -> Situation:
    account = situation.players[move.player or 0].account
    assert account is not None
    return make_move(situation.campaign, account, move, now=now)


def play_bots() -> int:
    """Makes one move in each campaign, so that a visitor can follow. Returns how many it made."""
    made = 0
    playing = Campaign.objects.filter(
        Q(paused_at=None) | Q(short_handed=True),
        pk__in=Player.objects.filter(is_bot=True).values("campaign"),
        phase__in=UNDER_WAY,
    )
    for campaign in playing.order_by("pk"):
        situation = read(campaign)
        if move := _next_bot_move(situation):
            # A person or a deadline may get there first. The next round sees what they did.
            with suppress(Refusal, Http404):
                play_as_holder(situation, move)
                made += 1
    return made


def _next_bot_move(situation: Situation) -> PlayerMove | None:
    game, campaign = situation.game, situation.campaign
    robots = {n for n, player in situation.players.items() if player.is_bot and player.account_id}
    for player in sorted(robots):
        if move := bots.volunteer(game, player):
            return move
    # Confirmations come first: somebody is looking at the page, waiting for one.
    for player, duty in sorted(offers.duties(game).items(), key=lambda owed: owed[1] != "confirm"):
        if player not in robots:
            continue
        # How a person's battle went is theirs to say. Other battles stay on the map until combat.
        if duty == "report" and not (
            game.progress.phase == Phase.COMBAT
            and robots.issuperset(game.engagements()[player].sides)
        ):
            continue
        return bots.choose(game, player, Random(f"{campaign.slug}:{campaign.version}"))
    return None
