"""The campaigns that a person was put in by somebody else."""

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from accounts.models import User
from campaigns.models import CallUp, Campaign, JournalEntry
from campaigns.rules.moves import Phase

AS_PLAYER, AS_ORGANISER = Q(role=CallUp.Role.PLAYER), Q(role=CallUp.Role.ORGANISER)
ON_THE_HOME_PAGE = 3


def call_ups(account: User) -> QuerySet[CallUp]:
    """To roles that the account still has, newest first."""
    plays = AS_PLAYER & Q(campaign__in=account.seats.values("campaign"))
    organises = AS_ORGANISER & Q(campaign__in=account.organised.values("pk"))
    return account.call_ups.filter(plays | organises).order_by("-pk")


def unanswered(account: User) -> QuerySet[CallUp]:
    """Acting is read from the journal, so that no move pays for a look at these rows."""
    since = JournalEntry.objects.filter(
        campaign=OuterRef("campaign"), number__gt=OuterRef("entry"), actor=account
    )
    idle = (AS_PLAYER & ~Exists(since)) | (AS_ORGANISER & ~Exists(since.filter(by_organiser=True)))
    return call_ups(account).filter(idle, accepted=False)


def organised_by_choice(account: User) -> QuerySet[Campaign]:
    return account.organised.exclude(
        pk__in=unanswered(account).filter(AS_ORGANISER).values("campaign")
    )


def for_home_page(account: User) -> QuerySet[Campaign]:
    """All that the account has chosen, and a few of the rest: its club's before any other."""
    waiting = unanswered(account)
    seats = account.seats.exclude(campaign__in=waiting.filter(AS_PLAYER).values("campaign"))
    chosen = Q(pk__in=seats.values("campaign")) | Q(
        pk__in=organised_by_choice(account).values("pk")
    )
    rest = Campaign.objects.filter(pk__in=waiting.values("campaign")).exclude(chosen)
    is_over = Case(When(phase=Phase.FINISHED, then=1), default=0)
    few = rest.order_by(is_over, "-by_site_organiser", "-pk").values("pk")[:ON_THE_HOME_PAGE]
    return Campaign.objects.filter(chosen | Q(pk__in=few)).order_by("-created_at")
