"""Who is looking at a campaign, and whether they may."""

import hashlib
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.utils.translation import get_language

from accounts.models import User
from campaigns.models import Campaign, Player, Visibility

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


def find(slug: str, visitor: Visitor) -> tuple[Campaign, Viewer]:
    """A campaign that is not the visitor's to see is as good as unknown."""
    organises = Campaign.organisers.through.objects.filter(
        campaign=OuterRef("pk"), user_id=visitor.pk or 0
    )
    campaign = Campaign.objects.annotate(organises=Exists(organises)).filter(slug=slug).first()
    if campaign is None:
        raise Http404
    viewer = Viewer()
    if isinstance(visitor, User):
        seat = Player.objects.filter(campaign=campaign, account=visitor).first()
        viewer = Viewer(visitor, campaign.organises, seat)
    if not viewer.is_member and campaign.visibility != Visibility.PUBLIC:
        raise Http404
    return campaign, viewer


def find_invitation(token: str) -> Campaign:
    campaign = Campaign.objects.filter(invitation=token).first()
    if campaign is None:
        raise Http404
    return campaign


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
    seen = (campaign.pk, viewer.is_organiser, viewer.number, secrets, get_language(), more)
    return f'"{campaign.version}-{hashlib.sha256(repr(seen).encode()).hexdigest()[:16]}"'
