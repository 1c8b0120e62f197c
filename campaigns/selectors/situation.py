"""A campaign's rows, read into the state that the rules work on."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import msgspec
from django.http import Http404
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from accounts.sessions import ACCOUNTS
from campaigns.models import BattleDate, Campaign, CampaignList, Challenge, Player
from campaigns.rules.game import Game, Setup
from campaigns.rules.options import Options
from campaigns.rules.pool import Pool
from campaigns.rules.schedule import ScheduleSpec, read_schedule
from campaigns.rules.state import Battle, Clock, Progress, Seat, State
from campaigns.rules.story import Season
from campaigns.selectors.charts import Chart, chart, chart_in_play
from campaigns.selectors.holdings import holdings_of
from campaigns.selectors.tables import BATTLES, CAMPAIGNS, PLAYERS
from campaigns.wording.names import Names
from mapgraph.board import Board
from rosters.rules.roster import Roster
from rulekit.dice import Dice
from salient.plain_sql import fetch

Numbered = TypeVar("Numbered", bound=msgspec.Struct)

_ANY_DATE = f"""
    SELECT 1 FROM {BattleDate._meta.db_table} d JOIN {BATTLES.name} b ON b.id = d.challenge_id
    WHERE b.campaign_id = %s AND b.status = 'open' LIMIT 1
"""


@dataclass
class Situation:
    """All of a campaign as it stands, secrets included: show it through a viewer."""

    campaign: Campaign
    players: dict[int, Player]
    setup: Setup
    state: State
    # The values that `load` made it from. A copy, whose state may differ, has none.
    rows: Hashable = field(default=None, init=False, repr=False)
    # What other readers of the same rows have worked out. See `shared`.
    answers: dict[Hashable, Any] | None = field(default=None, init=False, repr=False)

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
        if not fetch(_ANY_DATE, self.campaign.pk):
            return {}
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


_SEATED = f"id IN (SELECT account_id FROM {PLAYERS.name} WHERE campaign_id = %s)"
# The inner query reads only an index, so the battles of past turns are never fetched.
_IN_PLAY = f"""id IN (
    SELECT id FROM {BATTLES.name}
    WHERE campaign_id = %s AND (turn = %s OR status = 'disputed') AND NOT superseded
) ORDER BY number"""
_UNCHANGED = f"SELECT 1 FROM {CAMPAIGNS.name} WHERE id = %s AND version = %s"


# These two are keyed by every value of the row, so neither can be out of date.
@lru_cache(maxsize=2048)
def _seat(values: tuple[Any, ...]) -> Seat:
    return from_row(PLAYERS.row(values), Seat)


@lru_cache(maxsize=1024)
def _battle(values: tuple[Any, ...]) -> Battle:
    return from_row(BATTLES.row(values), Battle)


class _Related(dict[str, Any]):
    """A seat's related rows. The first seat to be asked for its account reads everyone's."""

    def __init__(self, player: Player, accounts: Callable[[], dict[int | None, User]]) -> None:
        self.columns, self.accounts = vars(player), accounts

    def __missing__(self, name: str) -> User:
        if name != "account" or self.columns["account_id"] is None:
            raise KeyError(name)
        account = self[name] = self.accounts()[self.columns["account_id"]]
        return account


def _players(campaign: Campaign, rows: list[tuple[Any, ...]]) -> dict[int, Player]:
    def read_accounts() -> dict[int | None, User]:
        if not accounts:
            accounts.update({row.pk: row for row in ACCOUNTS.where(_SEATED, campaign.pk)})
        return accounts

    accounts: dict[int | None, User] = {}
    players = [PLAYERS.row(values) for values in rows]
    for player in players:
        player._state.fields_cache = related = _Related(player, read_accounts)
        related["campaign"] = campaign
    return {player.number: player for player in players}


def load(campaign: Campaign) -> Situation:
    """For a caller that holds the campaign's lock. Others use `read`."""
    seated = PLAYERS.values_where("campaign_id = %s ORDER BY number", campaign.pk)
    holdings = holdings_of(campaign.pk)
    battles = BATTLES.values_where(_IN_PLAY, campaign.pk, campaign.turn)
    options = options_of(campaign)
    lists: Iterable[CampaignList] = ()
    if options.attrition != "off":
        lists = campaign.lists.filter(season__gte=options.season_of(campaign.turn))
    progress = msgspec.convert(campaign, Progress, from_attributes=True)
    state = State(
        progress=progress,
        clock=clock_of(campaign),
        seats={seat.id: seat for seat in map(_seat, seated)},
        owners=holdings.owners,
        reserved=holdings.reserved,
        sites=holdings.sites,
        battles={battle.id: battle for battle in map(_battle, battles)},
        rosters={(row.player, row.season): msgspec.convert(row.roster, Roster) for row in lists},
    )
    setup = setup_for(campaign, options, progress)
    situation = Situation(campaign, _players(campaign, seated), setup, state)
    situation.rows = (*seated, holdings.text, *battles)
    return situation


def read(campaign: Campaign) -> Situation:
    """Loads without the lock, again if a change landed between two of the queries."""
    while True:
        situation = load(campaign)
        if fetch(_UNCHANGED, campaign.pk, campaign.version):
            return situation
        try:
            campaign.refresh_from_db()
        except Campaign.DoesNotExist:
            raise Http404 from None
