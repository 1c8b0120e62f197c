"""Who has come in by a seat's personal link. Their session holds the links' digests."""

from collections.abc import Sequence
from hashlib import sha256

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Q, QuerySet

from campaigns.models import Player
from web.visitors import LinkVisitor

SESSION_KEY = "seat_links"


def digest_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def linked_seats(digests: Sequence[str]) -> QuerySet[Player]:
    """An account that is shut out of the site does not get back in by its link."""
    allowed = Q(account=None) | Q(account__is_active=True)
    return Player.objects.filter(allowed, link_digest__in=digests).select_related("campaign")


def opened_links(session: SessionBase) -> list[str]:
    return list(session.get(SESSION_KEY, ()))


class SeatVisitor(LinkVisitor):
    """A browser that is not logged in, and plays one seat in each of some campaigns."""

    def __init__(self, digests: Sequence[str]) -> None:
        found = {seat.link_digest: seat for seat in linked_seats(digests)}
        self.digests = [digest for digest in digests if digest in found]
        self.seats = [found[digest] for digest in self.digests]
        self.has_ended_link = len(self.digests) < len(digests)
        # By seat, so that what waits on a phone is still sent once it has a new card.
        self.key = f"seat-{self.seats[0].pk}" if self.seats else None

    def plays(self, player: Player) -> bool:
        return player.link_digest in self.digests
