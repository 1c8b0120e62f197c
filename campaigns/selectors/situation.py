"""A campaign's rows, read into the state that the rules work on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import msgspec
from django.db.models import prefetch_related_objects
from django.http import Http404
from django.utils import timezone
from msgspec.structs import replace

from campaigns.models import BattleDate, Campaign, CampaignList, Challenge, Player
from campaigns.rules.game import Game, Setup
from campaigns.rules.options import Options
from campaigns.rules.pool import OWN_RULEBOOK, Pool
from campaigns.rules.schedule import ScheduleSpec, stored_schedule
from campaigns.rules.state import Battle, Clock, Progress, Seat, State
from campaigns.rules.storyline import Season
from campaigns.selectors import plain_sql
from campaigns.selectors.loaded_maps import LoadedMap, loaded_map, map_in_play
from campaigns.wording.names import Names
from mapgraph.board import Board
from mapgraph.sites import site_key
from rosters.rules.roster import Roster
from rulekit.dice import Dice
from web.keeping import Value, kept

Numbered = TypeVar("Numbered", bound=msgspec.Struct)


@dataclass
class Situation:
    """All of a campaign as it stands, secrets included: show it through a viewer."""

    campaign: Campaign
    players: dict[int, Player]
    setup: Setup
    state: State

    @property
    def map(self) -> LoadedMap:
        progress = self.state.progress
        return map_in_play(self.campaign.map_digest, progress.hidden, progress.flipped_borders)

    @cached_property
    def game(self) -> Game:
        """For asking the rules questions. Changes go through the services."""
        return Game(self.setup, self.state, timezone.now())

    @cached_property
    def battle_dates(self) -> dict[int, BattleDate]:
        """Of the battles still to be played, by number."""
        if not plain_sql.has_battle_dates(self.campaign.pk):
            return {}
        dates = BattleDate.objects.filter(
            challenge__campaign=self.campaign, challenge__status="open"
        )
        dated = dates.exclude(agreed=None, proposed=None).select_related("challenge")
        return {date.challenge.number: date for date in dated}

    def with_accounts(self) -> list[Player]:
        """The players, with everyone's account read in one query."""
        players = list(self.players.values())
        prefetch_related_objects(players, "account")
        return players

    @cached_property
    def names(self) -> Names:
        players = {number: player.name for number, player in self.players.items()}
        return Names(players, self.setup.board.names, self.setup.options, self.campaign.time_zone)


def version_stamp(campaign: Campaign) -> object:
    """SQLite may give a deleted campaign's key to a new one."""
    return campaign.created_at.timestamp(), campaign.version


def kept_for(campaign: Campaign, what: str, work_out: Callable[[], Value]) -> Value:
    """For what is public: worked out once for each version, and cached until the next."""
    return kept(f"{what}:{campaign.pk}", version_stamp(campaign), work_out)


def options_of(campaign: Campaign) -> Options:
    return msgspec.convert(campaign.options, Options)


def pool_of(campaign: Campaign, options: Options) -> Pool:
    """Until an organiser chooses the missions, they follow the setting."""
    if campaign.mission_pool or options.is_science_fiction:
        return msgspec.convert(campaign.mission_pool, Pool)
    return Pool((OWN_RULEBOOK,))


def schedule_of(campaign: Campaign) -> ScheduleSpec:
    return msgspec.convert(campaign.schedule, ScheduleSpec)


def clock_of(campaign: Campaign) -> Clock:
    return msgspec.convert(campaign, Clock, from_attributes=True)


def from_row(row: Player | Challenge, kind: type[Numbered]) -> Numbered:
    return msgspec.convert({**vars(row), "id": row.number}, kind)


def storyline_of(campaign: Campaign) -> tuple[Season, ...]:
    return msgspec.convert(campaign.story, tuple[Season, ...])


def setup_for(campaign: Campaign, options: Options, progress: Progress) -> Setup:
    def board_at(moment: Progress) -> Board:
        return map_in_play(campaign.map_digest, moment.hidden, moment.flipped_borders).board

    return Setup(
        board=board_at(progress),
        board_at=board_at,
        options=options,
        schedule=stored_schedule(schedule_of(campaign), options),
        dice=Dice(campaign.seed),
        pool=pool_of(campaign, options),
        story=storyline_of(campaign),
        drawn_sites=loaded_map(campaign.map_digest).sites,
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
    players = {player.number: player for player in plain_sql.players(campaign.pk)}
    for player in players.values():
        player.campaign = campaign
    sectors = plain_sql.sectors(campaign.pk)
    battles = plain_sql.battles_in_play(campaign.pk, campaign.turn)
    options = options_of(campaign)
    if options.land == "teams":
        first: dict[str, Player] = {}
        for player in players.values():
            player.team_colour = player.team and first.setdefault(player.team, player).colour
    lists: Iterable[CampaignList] = ()
    if options.attrition != "off":
        lists = campaign.lists.filter(season__gte=options.season_of(campaign.turn))
    progress = msgspec.convert(campaign, Progress, from_attributes=True)
    state = State(
        progress=progress,
        clock=clock_of(campaign),
        seats={number: from_row(player, Seat) for number, player in players.items()},
        owners={key: owner for key, owner, _, _ in sectors if owner},
        reserved={key: player for key, _, player, _ in sectors if player},
        sites={key: site_key(site) for key, _, _, site in sectors if site},
        battles={row.number: from_row(row, Battle) for row in battles},
        rosters={(row.player, row.season): msgspec.convert(row.roster, Roster) for row in lists},
    )
    return Situation(campaign, players, setup_for(campaign, options, progress), state)


def read(campaign: Campaign) -> Situation:
    """Loads without the lock, again if a change landed between two of the queries."""
    while True:
        situation = load(campaign)
        if plain_sql.is_at_version(campaign.pk, campaign.version):
            return situation
        try:
            campaign.refresh_from_db()
        except Campaign.DoesNotExist:
            raise Http404 from None
