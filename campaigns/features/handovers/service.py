"""Handing a seat over: by a link that works once, or by leaving it free."""

from accounts.models import User
from campaigns.features.handovers.selector import find_handover
from campaigns.models import Campaign, Handover, Player
from campaigns.services.change import changing
from campaigns.services.seats import hand_over, own_seat, replace_invitation
from rulekit.refusal import Refusal


def offer_seat(campaign: Campaign, account: User, number: int) -> Handover:
    """Ends any earlier link. The holder plays on until this one is accepted."""
    with changing(campaign.pk, account) as change:
        player = own_seat(change, number)
        change.require_unfinished()
        Handover.objects.filter(player=player).delete()
        return Handover.objects.create(player=player, made_by=account)


def cancel_offer(campaign: Campaign, account: User, number: int) -> None:
    with changing(campaign.pk, account) as change:
        Handover.objects.filter(player=own_seat(change, number)).delete()


def free_seat(campaign: Campaign, account: User, number: int, new_invitation: bool = False) -> None:
    with changing(campaign.pk, account) as change:
        player = own_seat(change, number)
        change.require_unfinished()
        if player.is_held:
            if new_invitation:
                replace_invitation(change)
            hand_over(change, player, None, by_organiser=player.account_id != account.pk)


def accept_seat(token: str, account: User) -> Player:
    with changing(find_handover(token).player.campaign_id, account) as change:
        # Again under the lock, since two people may hold the link.
        player = change.situation.players[find_handover(token).player.number]
        change.require_unfinished()
        if change.viewer().seat:
            raise Refusal("already_seated", name=account.username)
        hand_over(change, player, account)
        return player
