"""Making, opening and ending a seat's personal link."""

from collections.abc import Mapping
from typing import NamedTuple

from django.http import Http404
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from accounts.models import new_token
from campaigns.models import Campaign, Player
from campaigns.notices.facts import LinkMade
from campaigns.notices.outbox import tell
from campaigns.rules import events
from campaigns.rules.engine import Outcome
from campaigns.selectors.access import Actor
from campaigns.selectors.link_visitors import digest_of, linked_seats
from campaigns.services import ways_in
from campaigns.services.change import Change, changing
from campaigns.services.seats import hand_over, own_seat, without_secrets
from rulekit.refusal import Refusal
from web.visitors import known_as


class Card(NamedTuple):
    """The token exists only here: the seat keeps its digest."""

    player: Player
    token: str


def make_link(campaign: Campaign, actor: Actor, number: int) -> Card:
    with changing(campaign.pk, actor) as change:
        return _issue(change, own_seat(change, number), new_token())


def make_cards(campaign: Campaign, actor: Actor, seen: Mapping[int, int], nonce: str) -> list[Card]:
    """For a form, with each seat's `links_made` as it showed it.

    The same form sent again gives the same cards, since a reload must not end what was printed.
    """
    with changing(campaign.pk, actor) as change:
        cards = []
        for number, links_made in seen.items():
            player = own_seat(change, number)
            asked = repr((known_as(actor), player.pk, links_made, nonce))
            signed = salted_hmac("seat link", asked, algorithm="sha256").digest()
            token = urlsafe_base64_encode(signed[:16])
            if player.link_digest != digest_of(token):
                if player.links_made != links_made:
                    raise Refusal("link_changed", player=number)
                _issue(change, player, token)
            cards.append(Card(player, token))
        return cards


def _issue(change: Change, player: Player, token: str) -> Card:
    viewer = change.viewer()
    is_own = player.number == viewer.number
    if not is_own and player.is_held:
        # The organiser can open the link, so it must find nothing that they may not know.
        event = events.LinkChanged(player.number, "made")
        outcome = Outcome(without_secrets(change, player), [event])
        change.commit(outcome, "set_up", by_organiser=True)
        tell(change.situation, [player.number], LinkMade(), change.now)
    # Replacing an organiser's link from within it must not make it outlast the holder's return.
    inherited = player.link_by_organiser and player.account_id is not None
    ways_in.end_link(player)
    player.link_digest, player.link_by_organiser = digest_of(token), inherited or not is_own
    # A phone that replaces the link that it came by goes on with the new one.
    player.link_openings = 1 if viewer.link else 0
    player.links_made += 1
    player.save(update_fields=[*ways_in.LINK_FIELDS, "links_made"])
    return Card(player, token)


def find_seat(token: str) -> Player:
    if (player := linked_seats([digest_of(token)]).first()) is None:
        raise Http404
    return player


def open_link(token: str) -> Player:
    """Counts one more device. Whoever made an organiser's link could open it, so all are told."""
    with changing(find_seat(token).campaign_id, None) as change:
        # Again under the lock, since it may just have been ended.
        player = change.situation.players[find_seat(token).number]
        if not player.is_held:
            # Until now its tables were its opponents' and the organisers' to open.
            ways_in.renew_table_links(player, keep_sealed=True)
        player.link_openings += 1
        player.is_bot = False
        player.save(update_fields=["link_openings", "is_bot"])
        if player.link_by_organiser:
            change.note(events.LinkChanged(player.number, "opened"), by_organiser=False)
        return player


def end_link(campaign: Campaign, actor: Actor, number: int) -> None:
    with changing(campaign.pk, actor) as change:
        player = own_seat(change, number)
        if player.is_held_by_link:
            hand_over(change, player, None, by_organiser=number != change.viewer().number)
        else:
            ways_in.end_link(player)
