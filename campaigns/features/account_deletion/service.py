"""Deleting an account: what stands in the way, what stays, and the deed."""

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Struct

from accounts.models import User
from atlas.pictures import drop_unused_pictures
from campaigns.models import Campaign
from campaigns.rules.moves import Phase
from campaigns.selectors.call_ups import organised_by_choice
from campaigns.services import seats
from missions.models import Tournament
from missions.selectors.tournaments import tournaments_of


class Obstacle(Struct, frozen=True):
    """`campaign` is the slug of the one that needs another organiser."""

    code: str
    detail: str
    campaign: str | None = None


class Departure(Struct, frozen=True):
    """The account can be deleted once there are no `obstacles`."""

    obstacles: list[Obstacle]
    goes: list[str]
    stays: list[str]


class CannotLeave(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle.detail)
        self.obstacle = obstacle


def foresee(account: User) -> Departure:
    goes = [
        _("Your log-in, mail address, preferences, devices, notices, calendar feed and API tokens.")
    ]
    if account.seats.exists():
        goes.append(_("Your standing orders, and any plan or army list that is still secret."))
    if account.seats.exclude(link_digest=None).exists():
        goes.append(_("The personal links that play your armies."))
    if maps := account.maps.count():
        line = ngettext(
            "The %(count)s map in your library. Campaigns keep their own copies.",
            "The %(count)s maps in your library. Campaigns keep their own copies.",
            maps,
        )
        goes.append(line % {"count": maps})
    return Departure(_obstacles(account), goes, _stays(account))


def _stays(account: User) -> list[str]:
    seat = _(
        "%(army)s will stay in %(campaign)s as a seat with no account. Results, stories and "
        "photos are kept."
    )
    stays = [
        seat % {"army": player.name, "campaign": player.campaign}
        for player in account.seats.select_related("campaign").order_by("pk")
    ]
    organised = _("%s stays, without you as an organiser.")
    stays += [organised % campaign for campaign in account.organised.order_by("pk")]
    if account.own_missions.exists():
        stays.append(_("The missions that you wrote stay for the campaigns that use them."))
    umpired = _("%s stays, with no umpire: nobody can change it or make its draw.")
    stays += [umpired % one.name for one in tournaments_of(account).reverse()]
    return [*stays, _("The site’s backups hold your data until they are removed.")]


def _obstacles(account: User) -> list[Obstacle]:
    others = User.objects.filter(is_active=True).exclude(pk=account.pk)
    found = []
    if account.is_superuser and not others.filter(is_superuser=True).exists():
        detail = _(
            "You are this site’s only owner. "
            "Make another first, with “salient createsuperuser” on the server."
        )
        found.append(Obstacle("last_owner", detail))
    detail = _(
        "You are the only organiser of %s. At its desk, add another organiser, "
        "or finish or delete the campaign."
    )
    unfinished = organised_by_choice(account).exclude(phase=Phase.FINISHED)
    alone = unfinished.exclude(organisers__in=others)
    return found + [Obstacle("last_organiser", detail % c, c.slug) for c in alone.order_by("pk")]


@transaction.atomic
def leave(account: User) -> None:
    # Locked, so that two owners or organisers who leave together cannot each count on the other.
    people = User.objects.filter(Q(is_superuser=True) | Q(pk=account.pk))
    list(people.order_by("pk").select_for_update(no_key=True))
    theirs = Q(pk__in=account.organised.values("pk")) | Q(pk__in=account.seats.values("campaign"))
    list(Campaign.objects.filter(theirs).order_by("pk").select_for_update())
    if obstacles := _obstacles(account):
        raise CannotLeave(obstacles[0])
    erase(account)


@transaction.atomic
def erase(account: User) -> None:
    """With no questions asked, as when the site's owner does it."""
    seats.vacate_seats(account)
    # These two hold the name as text, which no cascade reaches.
    Tournament.objects.filter(umpire=account).update(drawn_by="")
    LogEntry.objects.filter(
        content_type__app_label="accounts", content_type__model="user", object_id=str(account.pk)
    ).delete()
    account.delete()
    drop_unused_pictures()
