"""Who runs a campaign."""

from accounts.models import User
from campaigns.models import CallUp, Campaign
from campaigns.rules import events
from campaigns.services.call_ups import call_up
from campaigns.services.change import changing
from campaigns.services.seats import account_named, replace_invitation
from rulekit.refusal import Refusal


def add_organiser(campaign: Campaign, account: User, username: str) -> None:
    """The site's owner may too, so that a campaign whose organisers have gone can be rescued."""
    with changing(campaign.pk, account) as change:
        if not account.is_superuser:
            change.require_organiser()
        newcomer = account_named(username)
        if not change.campaign.organisers.filter(pk=newcomer.pk).exists():
            change.campaign.organisers.add(newcomer)
            call_up(change, CallUp.Role.ORGANISER, [newcomer.pk])
            change.note(events.SetUpChanged("organisers"))


def remove_organiser(
    campaign: Campaign, account: User, username: str, new_invitation: bool = False
) -> None:
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        organisers = list(change.campaign.organisers.all())
        leaving = [organiser for organiser in organisers if organiser.username == username]
        if leaving == organisers:
            raise Refusal("last_organiser")
        if leaving:
            if new_invitation:
                replace_invitation(change)
            change.campaign.organisers.remove(*leaving)
            change.note(events.SetUpChanged("organisers"))
