"""Who is looking at a campaign, and whether they may."""

import hashlib
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils.translation import get_language

from accounts.models import User
from campaigns.models import Campaign, Player, Visibility
from campaigns.rules.moves import Phase
from campaigns.selectors.tables import CAMPAIGNS, ORGANISERS, PLAYERS
from salient.backups.noticing import last_restore
from salient.plain_sql import fetch

Visitor = User | AnonymousUser


@dataclass(frozen=True)
class Viewer:
    account: User | None = None
    is_organiser: bool = False
    seat: Player | None = None

    @property
    def number(self) -> int | None:
        return self.seat.number if self.seat else None

    @property
    def is_member(self) -> bool:
        return self.is_organiser or self.seat is not None

    def may_move_for(self, player: Player) -> bool:
        return self.is_organiser or player.number == self.number

    def may_see_secrets_of(self, player: Player) -> bool:
        return player.number == self.number or (self.is_organiser and player.account_id is None)


_FIND = f"""
    SELECT {CAMPAIGNS.columns}, {PLAYERS.columns_as("p")}, o.id
    FROM {CAMPAIGNS.name} t
    LEFT JOIN {PLAYERS.name} p ON p.campaign_id = t.id AND p.account_id = %s
    LEFT JOIN {ORGANISERS} o ON o.campaign_id = t.id AND o.user_id = %s
    WHERE t.slug = %s
"""
_ORGANISES = f"SELECT 1 FROM {ORGANISERS} WHERE campaign_id = %s AND user_id = %s"


def organises(account: User, campaign: Campaign) -> bool:
    return bool(fetch(_ORGANISES, campaign.pk, account.pk))


def find(slug: str, visitor: Visitor) -> tuple[Campaign, Viewer]:
    """A campaign that is not the visitor's to see is as good as unknown."""
    found = fetch(_FIND, visitor.pk, visitor.pk, slug)
    if not found:
        raise Http404
    campaign, viewer = CAMPAIGNS.row(found[0]), Viewer()
    if isinstance(visitor, User):
        *seat, organiser = found[0][len(CAMPAIGNS.names) :]
        viewer = Viewer(visitor, organiser is not None, PLAYERS.row(seat) if seat[0] else None)
    if not viewer.is_member and campaign.visibility != Visibility.PUBLIC:
        raise Http404
    return campaign, viewer


def find_invitation(token: str) -> Campaign:
    campaign = Campaign.objects.filter(invitation=token).first()
    if campaign is None:
        raise Http404
    return campaign


def awaits_its_players(campaign: Campaign) -> bool:
    """Whether it was imported when already over, and has seats that nobody has reclaimed.

    Any other finished campaign's link is closed, or it would make accounts for ever.
    """
    if campaign.phase != Phase.FINISHED or not campaign.players.filter(account=None).exists():
        return False
    # Claims and corrections since the import are stamped with the finished phase.
    played = campaign.journal.exclude(phase=Phase.FINISHED)
    return not played.filter(at__gte=campaign.created_at).exists()


def campaigns_of(account: User) -> QuerySet[Campaign]:
    """Those that this person plays or organises, newest first."""
    mine = Q(pk__in=account.seats.values("campaign")) | Q(pk__in=account.organised.values("pk"))
    return Campaign.objects.filter(mine).order_by("-created_at")


def public_campaigns() -> QuerySet[Campaign]:
    return Campaign.objects.filter(visibility=Visibility.PUBLIC).order_by("-created_at")


def secrets_seen(viewer: Viewer, seat: Player | None) -> object:
    return seat.secret_moves if seat and viewer.may_see_secrets_of(seat) else None


def etag(campaign: Campaign, viewer: Viewer, *more: object) -> str:
    """Changes whenever what this viewer sees does, and with nobody else's secrets."""
    secrets = secrets_seen(viewer, viewer.seat)
    return tag(campaign.pk, campaign.version, viewer.is_organiser, viewer.number, secrets, *more)


def tag(
    campaign: int, version: int, organiser: bool, seat: int | None, secrets: object, *more: object
) -> str:
    seen = (campaign, organiser, seat, secrets, get_language(), last_restore(), more)
    return f'"{version}-{hashlib.sha256(repr(seen).encode()).hexdigest()[:16]}"'
