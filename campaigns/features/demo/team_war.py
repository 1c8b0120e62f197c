"""The demo's team war, in open play."""

from datetime import datetime, timedelta
from random import Random

from django.utils import timezone
from msgspec.structs import asdict, replace

from accounts.models import User
from campaigns.features.demo import cast
from campaigns.features.demo.opponents import next_bot_move, play_as_holder
from campaigns.models import Campaign
from campaigns.rules import bots
from campaigns.rules.moves import ClosePhase, RecordGame, Start
from campaigns.rules.options import PRESETS
from campaigns.rules.schedule import ScheduleSpec
from campaigns.selectors.situation import Situation
from campaigns.services.play import make_move
from campaigns.services.setup import create_campaign
from campaigns.services.specs import NewCampaign, StartingSeat
from mapgraph.generators.continent import continent_map

TEAM_WAR = "the-sundered-coast"
TEAMS = ("Beacon League", "Ashen Pact")
PLAYERS, VISITOR = 6, 1
TURN, STEP = timedelta(days=7), timedelta(hours=1)


def stage_team_war(organiser: User) -> None:
    """Stops in the second turn, when the bots have played and the visitor has not."""
    armies = list(cast.armies().items())[:PLAYERS]
    spec = NewCampaign(
        name="The Sundered Coast",
        description=cast.team_war_introduction(),
        visibility="public",
        map=continent_map(PLAYERS, seed=4),
        players=[
            StartingSeat(**asdict(army), account=username, team=TEAMS[index % len(TEAMS)])
            for index, (username, army) in enumerate(armies)
        ],
        # A visitor plays a month's games in one sitting, and no organiser is at hand.
        options=replace(
            PRESETS["team_war"],
            land_games_per_turn=None,
            scored_games_per_turn=None,
            auto_advance_seasons=True,
            dormant_after=0,
        ),
        schedule=ScheduleSpec(combat=TURN),
    )
    began = timezone.now() - TURN - timedelta(days=1)
    campaign = create_campaign(organiser, spec, began)
    Campaign.objects.filter(pk=campaign.pk).update(seed=TEAM_WAR)
    campaign.players.exclude(number=VISITOR).update(is_bot=True)

    situation, rng = make_move(campaign, organiser, Start(), now=began), Random(TEAM_WAR)
    while (picker := situation.game.progress.to_move) and (
        pick := bots.choose(situation.game, picker, rng)
    ):
        situation = play_as_holder(situation, pick, began)

    club_night = began + TURN - timedelta(days=1)
    doubles = RecordGame(sides=((3, 5), (2, 4)), winner=0, player=3)
    situation = _let_bots_play(play_as_holder(situation, doubles, club_night), club_night)
    closed = began + TURN - STEP
    _let_bots_play(make_move(situation.campaign, organiser, ClosePhase(), now=closed), closed)


def _let_bots_play(situation: Situation, now: datetime) -> Situation:
    while move := next_bot_move(situation):
        now += STEP
        situation = play_as_holder(situation, move, now)
    return situation
