"""A player's campaign list, for those who may see it."""

import msgspec
from django.http import Http404
from msgspec import Struct

from campaigns.models import CampaignList, Player
from campaigns.rules import attrition
from campaigns.selectors.access import Viewer
from campaigns.selectors.situation import Situation
from rosters.rules import lists
from rosters.rules.lists import Allowance
from rosters.rules.models import Model
from rosters.rules.roster import Record, Roster, Status
from rosters.strength import Strength, strengths
from web.words import word


class ListedModel(Struct, frozen=True):
    """`id` is what moves call it."""

    id: int
    profile: Model
    status: Status
    history: list[Record]


class ListFault(Struct, frozen=True):
    code: str
    detail: str


class ListState(Struct, frozen=True):
    """`survivors`, `points` and `swc` leave out the lost. `allowance` has the Commander's bonus."""

    player: int
    season: int
    seasons: list[int]
    frozen: bool
    faction: str
    commander: int | None
    survivors: int
    points: int
    swc: float
    allowance: Allowance
    faults: list[ListFault]
    models: list[ListedModel]
    strength: list[Strength]


def frozen_seasons(situation: Situation, player: Player) -> list[int]:
    rows = CampaignList.objects.filter(campaign=situation.campaign, player=player.number)
    return list(
        rows.filter(roster__frozen=True).order_by("season").values_list("season", flat=True)
    )


def visible_roster(situation: Situation, viewer: Viewer, player: Player, season: int) -> Roster:
    """Somebody else's draft looks like a list not yet begun."""
    game = situation.game
    if game.options.attrition == "off" or not 1 <= season <= attrition.list_season(game):
        raise Http404
    if season == attrition.list_season(game):
        roster = attrition.roster_of(game, player.number)
    else:
        rows = CampaignList.objects.filter(campaign=situation.campaign, player=player.number)
        row = rows.filter(season=season).first()
        roster = msgspec.convert(row.roster, Roster, str_keys=True) if row else Roster()
    return roster if roster.frozen or viewer.may_see_secrets_of(player) else Roster()


def list_state(situation: Situation, player: Player, season: int, roster: Roster) -> ListState:
    allowance, alive = attrition.allowance(situation.game, season), roster.surviving()
    faults = [] if roster.frozen else lists.list_faults(roster, allowance)
    return ListState(
        player=player.number,
        season=season,
        seasons=frozen_seasons(situation, player),
        frozen=roster.frozen,
        faction=roster.faction,
        commander=roster.commander,
        survivors=len(alive),
        points=roster.points(alive),
        swc=roster.swc(alive),
        allowance=Allowance(allowance.points, lists.swc_allowed(roster, alive, allowance)),
        faults=[ListFault(fault.code, word(fault.rule)) for fault in faults],
        models=[
            ListedModel(n, roster.model(n), status, [r for r in roster.records if r.model == n])
            for n, status in roster.statuses().items()
        ],
        strength=strengths(roster),
    )


def original_list(roster: Roster) -> Roster:
    """As it was frozen, before any loss or recruit."""
    recruits = sum(record.status == "recruited" for record in roster.records)
    models = roster.models[: len(roster.models) - recruits]
    return Roster(roster.faction, models, roster.commanders[:1])
