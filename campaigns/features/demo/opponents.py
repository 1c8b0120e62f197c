"""The demo's bots, which go on answering a visitor."""

from contextlib import suppress
from datetime import datetime
from random import Random

from django.db.models import Q
from django.http import Http404

from campaigns.models import Campaign, Player
from campaigns.rules import bots, offers
from campaigns.rules.game import Game
from campaigns.rules.moves import Challenge, Phase, PlayerMove
from campaigns.rules.phases import UNDER_WAY
from campaigns.selectors.situation import Situation, read
from campaigns.services.play import make_move
from rulekit.refusal import Refusal

# In open play bots stop challenging at this many games a turn, and leave the rest to the visitor.
GAMES_A_TURN = 2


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
        if move := next_bot_move(situation):
            # A person or a deadline may get there first. The next round sees what they did.
            with suppress(Refusal, Http404):
                play_as_holder(situation, move)
                made += 1
    return made


def next_bot_move(situation: Situation) -> PlayerMove | None:
    game, campaign = situation.game, situation.campaign
    robots = {n for n, player in situation.players.items() if player.is_bot and player.account_id}
    rng = Random(f"{campaign.slug}:{campaign.version}")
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
        return bots.choose(game, player, rng)
    return _challenge_between(game, robots, rng) if campaign.in_open_turn else None


def _challenge_between(game: Game, robots: set[int], rng: Random) -> Challenge | None:
    """Never of a person, who could then make no challenge of their own."""
    if len(game.turn_battles()) >= GAMES_A_TURN:
        return None
    busy = {player for battle in game.turn_battles() for player in battle.players}
    for player in rng.sample(sorted(robots - busy), len(robots - busy)):
        if (move := bots.challenge(game, player, rng)) and move.opponent in robots:
            return move
    return None
