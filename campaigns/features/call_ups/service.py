"""Accepting or declining a seat, or an organiser's role, that somebody else gave."""

from contextlib import suppress

from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.models import CallUp
from campaigns.rules import events
from campaigns.rules.moves import Phase
from campaigns.selectors.call_ups import call_ups, unanswered
from campaigns.services import seats
from campaigns.services.change import Change, changing
from rulekit.refusal import Refusal

# More than one account can make in an hour, and few enough for one request.
MOST_AT_ONCE = 200


def accept(account: User, slug: str, role: str) -> None:
    if not call_ups(account).filter(campaign__slug=slug, role=role).update(accepted=True):
        raise Http404


def decline(account: User, slug: str, role: str) -> None:
    """At any stage. Once play has begun the seat stays, with no account."""
    found = get_object_or_404(call_ups(account), campaign__slug=slug, role=role)
    with changing(found.campaign_id, account) as change:
        viewer = change.viewer()
        if role == CallUp.Role.ORGANISER and viewer.is_organiser:
            _step_down(change, account, found)
        elif role == CallUp.Role.PLAYER and viewer.seat:
            if change.campaign.phase == Phase.LOBBY:
                seats.unseat(change, viewer.seat)
            else:
                seats.hand_over(change, viewer.seat, None)
        found.delete()


def decline_all_from(account: User, username: str) -> int:
    """Those that are unanswered. Gives how many there were."""
    theirs = unanswered(account).filter(by__username=username)
    found = list(theirs.values_list("campaign__slug", "role")[:MOST_AT_ONCE])
    for slug, role in found:
        # It may be deleted meanwhile.
        with suppress(Http404):
            decline(account, slug, role)
    return len(found)


def _step_down(change: Change, account: User, found: CallUp) -> None:
    """Even as the last organiser, unless they had taken the campaign on."""
    campaign = change.campaign
    is_needed = campaign.phase != Phase.FINISHED and campaign.organisers.count() == 1
    if is_needed and not unanswered(account).filter(pk=found.pk).exists():
        raise Refusal("last_organiser")
    campaign.organisers.remove(account)
    # Declining one role is no acceptance of the other.
    still_idle = list(unanswered(account).filter(campaign=campaign).values_list("pk", flat=True))
    change.note(events.SetUpChanged("organisers"))
    CallUp.objects.filter(pk__in=still_idle).update(entry=campaign.version)
