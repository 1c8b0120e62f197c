"""Who is looking at a campaign, and whether they may."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils.translation import get_language

from accounts.models import User
from campaigns.models import Campaign, Player, Visibility
from campaigns.rules.moves import Phase
from campaigns.selectors import plain_sql
from campaigns.selectors.link_visitors import SeatVisitor
from web.restore_mark import last_restore

Visitor = User | AnonymousUser
# Whoever may play a seat.
Actor = User | SeatVisitor


@dataclass(frozen=True)
class Viewer:
    account: User | None = None
    is_organiser: bool = False
    seat: Player | None = None
    # In place of an account, for a seat that is played by its personal link.
    link: SeatVisitor | None = None

    @property
    def number(self) -> int | None:
        return self.seat.number if self.seat else None

    @property
    def is_member(self) -> bool:
        return self.is_organiser or self.seat is not None

    def may_move_for(self, player: Player) -> bool:
        return self.is_organiser or player.number == self.number

    def may_prepare_for(self, player: Player, sides: tuple[int, int]) -> bool:
        """An organiser who is in the battle does not choose for an opponent whose seat is held."""
        return self.may_see_secrets_of(player) or (self.is_organiser and self.number not in sides)

    def may_see_secrets_of(self, player: Player) -> bool:
        return player.number == self.number or (self.is_organiser and not player.is_held)


def by_link(visitor: SeatVisitor, players: Iterable[Player]) -> Viewer:
    """Never an organiser, whoever holds the seat."""
    seat = next(filter(visitor.plays, players), None)
    return Viewer(seat=seat, link=visitor) if seat else Viewer()


def organises(account: User, campaign: Campaign) -> bool:
    return plain_sql.organises(campaign.pk, account.pk)


def find(slug: str, visitor: Visitor) -> tuple[Campaign, Viewer]:
    """A campaign that is not the visitor's to see is as good as unknown."""
    if (found := plain_sql.campaign_for(slug, visitor.pk)) is None:
        raise Http404
    campaign, seat, is_organiser = found
    viewer = Viewer(visitor, is_organiser, seat) if isinstance(visitor, User) else Viewer()
    if isinstance(visitor, SeatVisitor):
        viewer = by_link(visitor, campaign.players.filter(link_digest__in=visitor.digests))
    if not viewer.is_member and campaign.visibility != Visibility.PUBLIC:
        raise Http404
    return campaign, viewer


def find_invitation(token: str) -> Campaign:
    campaign = Campaign.objects.filter(invitation=token).first()
    if campaign is None:
        raise Http404
    return campaign


def may_claim(player: Player, links: Collection[str]) -> bool:
    """Through the invitation, from a browser that has opened these personal links."""
    return not player.is_held or (player.is_held_by_link and player.link_digest in links)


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
    """Those to list. A series that any other account made is read by its address."""
    listed = Campaign.objects.filter(visibility=Visibility.PUBLIC, by_site_organiser=True)
    return listed.order_by("-created_at")


def secrets_seen(viewer: Viewer, seat: Player | None) -> object:
    return seat.secret_moves if seat and viewer.may_see_secrets_of(seat) else None


def etag(campaign: Campaign, viewer: Viewer, *more: object) -> str:
    """Changes whenever what this viewer sees does, and with nobody else's secrets."""
    secrets = secrets_seen(viewer, viewer.seat)
    return _tag(campaign.pk, campaign.version, viewer.is_organiser, viewer.number, secrets, *more)


def etag_for_token(slug: str, digest: str) -> str | None:
    """The state's `etag` in one query, token included. None sends the request the usual way."""
    found = plain_sql.polled_with_token(slug, digest)
    if not (found and (found.organiser or found.seat or found.visibility == Visibility.PUBLIC)):
        return None
    return _tag(
        found.campaign, found.version, bool(found.organiser), found.seat, found.secret_moves
    )


def _tag(
    campaign: int, version: int, organiser: bool, seat: int | None, secrets: object, *more: object
) -> str:
    seen = (campaign, organiser, seat, secrets, get_language(), last_restore(), more)
    return f'"{version}-{hashlib.sha256(repr(seen).encode()).hexdigest()[:16]}"'
