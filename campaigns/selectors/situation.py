"""A campaign's rows, read into the state that the rules work on."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import msgspec
from django.db.models import Q
from django.http import Http404
from django.utils import timezone
from msgspec.structs import replace

from campaigns.models import BattleDate, Campaign, Challenge, Player, Sector
from campaigns.rules.game import Game, Setup
from campaigns.rules.options import Options
from campaigns.rules.pool import Pool
from campaigns.rules.schedule import ScheduleSpec, read_schedule
from campaigns.rules.state import Battle, Clock, Progress, Seat, State
from campaigns.rules.story import Season
from campaigns.selectors.charts import Chart, chart, chart_in_play
from campaigns.wording.names import Names
from mapgraph.board import Board
from mapgraph.sites import Site
from rosters.rules.roster import Roster
from rulekit.dice import Dice

Numbered = TypeVar("Numbered", bound=msgspec.Struct)


@dataclass
class Situation:
    """All of a campaign as it stands, secrets included: show it through a viewer."""

    campaign: Campaign
    players: dict[int, Player]
    setup: Setup
    state: State

    @property
    def chart(self) -> Chart:
        progress = self.state.progress
        return chart_in_play(self.campaign.map_digest, progress.hidden, progress.flipped_borders)

    @cached_property
    def game(self) -> Game:
        """For asking the rules questions. Changes go through the services."""
        return Game(self.setup, self.state, timezone.now())

    @cached_property
    def battle_dates(self) -> dict[int, BattleDate]:
        """Of the battles still to be played, by number."""
        dates = BattleDate.objects.filter(
            challenge__campaign=self.campaign, challenge__status="open"
        )
        dated = dates.exclude(agreed=None, proposed=None).select_related("challenge")
        return {date.challenge.number: date for date in dated}

    @cached_property
    def names(self) -> Names:
        players = {number: player.name for number, player in self.players.items()}
        return Names(players, self.setup.board.names, self.setup.options, self.campaign.time_zone)


def options_of(campaign: Campaign) -> Options:
    return msgspec.convert(campaign.options, Options)


def schedule_of(campaign: Campaign) -> ScheduleSpec:
    return msgspec.convert(campaign.schedule, ScheduleSpec)


def clock_of(campaign: Campaign) -> Clock:
    return msgspec.convert(campaign, Clock, from_attributes=True)


def from_row(row: Player | Challenge, kind: type[Numbered]) -> Numbered:
    return msgspec.convert({**vars(row), "id": row.number}, kind)


def story_of(campaign: Campaign) -> tuple[Season, ...]:
    return msgspec.convert(campaign.story, tuple[Season, ...])


def setup_for(campaign: Campaign, options: Options, progress: Progress) -> Setup:
    def board_at(moment: Progress) -> Board:
        return chart_in_play(campaign.map_digest, moment.hidden, moment.flipped_borders).board

    return Setup(
        board=board_at(progress),
        board_at=board_at,
        options=options,
        schedule=read_schedule(schedule_of(campaign)),
        dice=Dice(campaign.seed),
        pool=msgspec.convert(campaign.mission_pool, Pool),
        story=story_of(campaign),
        drawn_sites=chart(campaign.map_digest).sites,
    )


def with_battle(situation: Situation, number: int) -> State:
    """The state with one more battle, however old, for ruling on it."""
    state = situation.state
    rows = situation.campaign.challenges.filter(number=number).exclude(number__in=state.battles)
    return replace(
        state, battles={**state.battles, **{r.number: from_row(r, Battle) for r in rows}}
    )


def load(campaign: Campaign) -> Situation:
    """For a caller that holds the campaign's lock. Others use `read`."""
    players = {player.number: player for player in campaign.players.select_related("account")}
    sectors = list(
        Sector.objects.filter(campaign=campaign).values_list("key", "owner", "reserved_by", "site")
    )
    battles = Challenge.objects.filter(
        Q(turn=campaign.turn) | Q(status="disputed"), campaign=campaign
    )
    options = options_of(campaign)
    lists = campaign.lists.filter(season__gte=options.season_of(campaign.turn))
    progress = msgspec.convert(campaign, Progress, from_attributes=True)
    state = State(
        progress=progress,
        clock=clock_of(campaign),
        seats={number: from_row(player, Seat) for number, player in players.items()},
        owners={key: owner for key, owner, _, _ in sectors if owner},
        reserved={key: player for key, _, player, _ in sectors if player},
        sites={key: Site(site) for key, _, _, site in sectors if site},
        battles={battle.number: from_row(battle, Battle) for battle in battles},
        rosters={
            (row.player, row.season): msgspec.convert(row.roster, Roster)
            for row in (lists if options.attrition != "off" else ())
        },
    )
    setup = setup_for(campaign, options, progress)
    return Situation(campaign, players, setup, state)


def read(campaign: Campaign) -> Situation:
    """Loads without the lock, again if a change landed between two of the queries."""
    while True:
        situation = load(campaign)
        if Campaign.objects.filter(pk=campaign.pk, version=campaign.version).exists():
            return situation
        try:
            campaign.refresh_from_db()
        except Campaign.DoesNotExist:
            raise Http404 from None
