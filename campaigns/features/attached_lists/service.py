"""Attaching an army builder's list to a battle."""

import msgspec
from django.db.models import F

from campaigns.features.attached_lists.selector import is_scouted
from campaigns.models import Campaign, Challenge, Player
from campaigns.rules import events
from campaigns.rules.state import Battle
from campaigns.selectors.access import Actor
from campaigns.selectors.situation import from_row
from campaigns.services.change import Change, changing
from campaigns.services.play import seat_for
from rosters.readers.any_list import read_army
from rulekit.refusal import Forbidden, Illegal, Refusal
from rulekit.words import say


def attach_list(
    campaign: Campaign, actor: Actor, battle: int, player: int | None, data: bytes
) -> None:
    """Replaces any earlier list. One over the allowance is kept, and shown as over."""
    # Read before the lock is taken, so that a large file holds nobody up.
    army = msgspec.to_builtins(read_army(data))
    with changing(campaign.pk, actor) as change:
        row, seat = _open_side(change, battle, player)
        attached, is_new = row.attached_lists.update_or_create(
            player=seat.number, defaults={"army": army}
        )
        Player.objects.filter(pk=seat.pk).update(secret_moves=F("secret_moves") + 1)
        # The journal tells only of what somebody else can see.
        if (
            is_new
            or attached.revealed
            or is_scouted(change.situation, from_row(row, Battle), seat.number)
        ):
            event = events.ListAttached(seat.number, battle)
            change.note(event, by_organiser=seat.number != change.viewer().number)


def remove_list(campaign: Campaign, actor: Actor, battle: int, player: int | None) -> None:
    with changing(campaign.pk, actor) as change:
        row, seat = _open_side(change, battle, player)
        removed, _ = row.attached_lists.filter(player=seat.number).delete()
        if removed:
            event = events.ListRemoved(seat.number, battle)
            change.note(event, by_organiser=seat.number != change.viewer().number)


def _open_side(change: Change, battle: int, player: int | None) -> tuple[Challenge, Player]:
    viewer = change.viewer()
    seat = seat_for(change, viewer, viewer.number if player is None else player)
    row = Challenge.objects.filter(campaign=change.campaign, number=battle).first()
    if row is None:
        raise Refusal("unknown_battle", number=battle)
    if row.lineup or seat.number not in row.players:
        raise Refusal("not_your_battle")
    if not viewer.may_see_secrets_of(seat):
        raise Forbidden("list_is_theirs", player=seat.number)
    if change.campaign.is_series:
        raise Illegal("no_map", say("In a series, pick your army from your campaign list."))
    if row.status != "open":
        raise Illegal("lists_closed", say("This battle is over, so its lists cannot change."))
    return row, seat
