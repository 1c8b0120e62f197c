"""A person's campaigns at a glance, in a fixed number of queries however many there are."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

import msgspec
from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from campaigns.models import Campaign, CampaignList, Challenge, Player
from campaigns.models.challenge import OUTLASTING
from campaigns.rules import offers
from campaigns.rules.moves import Phase
from campaigns.rules.offers import Duty
from campaigns.rules.state import Battle, Progress
from campaigns.selectors.access import campaigns_of
from campaigns.selectors.situation import from_row, options_of


@dataclass(frozen=True)
class Glance:
    campaign: Campaign
    seat: Player | None
    is_organiser: bool
    # What the campaign is waiting for from this person.
    duty: Duty | None
    chore: str | None
    due: datetime | None
    owes_list: bool
    # Sectors that they can claim.
    claims: int


def overview(account: User, among: QuerySet[Campaign] | None = None) -> list[Glance]:
    """Campaigns that wait for this person come first, and finished ones last."""
    campaigns = list(campaigns_of(account) if among is None else among)
    seats = _seats(account, campaigns)
    organised = set(account.organised.values_list("pk", flat=True))
    battles: dict[int, list[Battle]] = defaultdict(list)
    for row in Challenge.objects.filter(
        Q(turn=F("campaign__turn")) | OUTLASTING, campaign__in=campaigns
    ):
        battles[row.campaign_id].append(from_row(row, Battle))
    lists = CampaignList.objects.filter(campaign__in=campaigns, roster__frozen=True)
    frozen = set(lists.values_list("campaign", "player", "season"))
    glances = [
        _glance(c, seats.get(c.pk), c.pk in organised, battles[c.pk], frozen) for c in campaigns
    ]
    return sorted(
        glances,
        key=lambda g: (
            not (g.duty or g.chore or g.owes_list or g.claims),
            g.campaign.phase == Phase.FINISHED,
        ),
    )


def _seats(account: User, campaigns: list[Campaign]) -> dict[int, Player]:
    team = Player.objects.filter(campaign=OuterRef("campaign"), team=OuterRef("team"))
    seats = account.seats.filter(campaign__in=campaigns)
    seats = seats.annotate(first_colour=Subquery(team.values("colour")[:1]))
    with_team_land = {campaign.pk for campaign in campaigns if campaign.has_team_land}
    for seat in seats:
        if seat.team and seat.campaign_id in with_team_land:
            seat.team_colour = seat.first_colour
    return {seat.campaign_id: seat for seat in seats}


def _glance(
    campaign: Campaign,
    seat: Player | None,
    is_organiser: bool,
    battles: list[Battle],
    frozen: set[tuple[int, int, int]],
) -> Glance:
    duty = chore = due = None
    if not campaign.paused_at:
        progress = msgspec.convert(campaign, Progress, from_attributes=True)
        if seat:
            dormant = [seat.number] if seat.dormant else []
            duty = offers.owed(progress, battles, dormant).get(seat.number)
        own_go = seat is not None and seat.number == campaign.to_move
        due = (campaign.go_deadline if own_go else None) or campaign.deadline
    if is_organiser:
        if campaign.paused_at:
            chore = "find_players" if campaign.short_handed else "resume"
        elif campaign.phase == Phase.LOBBY:
            chore = "start"
        elif campaign.phase == Phase.SEASON_BREAK:
            chore = "advance_season"
        elif campaign.phase != Phase.FINISHED and any(map(_needs_ruling, battles)):
            chore = "rule"
    owes_list = seat is not None and _owes_list(campaign, seat, frozen)
    unspent = (c.player for battle in battles for c in battle.claims if c.sector is None)
    claims = list(unspent).count(seat.number) if seat else 0
    return Glance(campaign, seat, is_organiser, duty, chore, due, owes_list, claims)


def _needs_ruling(battle: Battle) -> bool:
    return battle.status == "disputed" or (battle.status == "reported" and not battle.awaited)


def _owes_list(campaign: Campaign, seat: Player, frozen: set[tuple[int, int, int]]) -> bool:
    options = options_of(campaign)
    if options.attrition == "off" or campaign.paused_at or campaign.phase == Phase.FINISHED:
        return False
    season = options.season_of(campaign.turn) + (campaign.phase == Phase.SEASON_BREAK)
    return (campaign.pk, seat.number, season) not in frozen
