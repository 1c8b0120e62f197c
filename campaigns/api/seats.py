"""A campaign's people: its seats with their armies, and its organisers."""

from django.shortcuts import get_object_or_404
from django.urls import reverse
from msgspec import Struct

from campaigns.api.base import CampaignEndpoint
from campaigns.models import Player
from campaigns.services import seats
from campaigns.services.organisers import add_organiser, remove_organiser
from campaigns.services.specs import ArmyChanges, NewSeat, Username
from web.api.endpoint import operation


class SeatedArmy(Struct, frozen=True):
    """`account` is shown only to the campaign's players and organisers."""

    id: int
    name: str
    faction: str
    colour: str
    emblem: str
    warlord: str
    story: str
    team: str
    has_account: bool
    account: str | None
    # It has no account, and somebody has opened its personal link.
    held_by_link: bool = False


class Organiser(Struct, frozen=True, forbid_unknown_fields=True):
    account: Username


def seated_army(player: Player, to_member: bool) -> SeatedArmy:
    return SeatedArmy(
        id=player.number,
        name=player.name,
        faction=player.faction,
        colour=player.colour,
        emblem=player.emblem,
        warlord=player.warlord,
        story=player.story,
        team=player.team,
        has_account=player.account_id is not None,
        account=player.account.username if to_member and player.account else None,
        held_by_link=player.is_held_by_link,
    )


class PlayersView(CampaignEndpoint):
    @operation()
    def get(self) -> list[SeatedArmy]:
        """Every army, with its warlord and story."""
        players = self.campaign.players.select_related("account")
        return [seated_army(player, self.viewer.is_member) for player in players]

    @operation(status=201)
    def post(self, body: NewSeat) -> SeatedArmy:
        """An organiser adds a seat, with or without an account."""
        player = seats.add_seat(self.campaign, self.account, body)
        self.headers["Location"] = reverse("api:player", args=[self.campaign.slug, player.number])
        return seated_army(player, self.viewer.is_member)


class PlayerView(CampaignEndpoint):
    @operation()
    def get(self, number: int) -> SeatedArmy:
        """One army."""
        return self._army(number)

    @operation()
    def patch(self, number: int, body: ArmyChanges) -> SeatedArmy:
        """Its player or an organiser edits an army. Only an organiser changes its team."""
        seats.edit_army(self.campaign, self.actor, number, body)
        return self._army(number)

    @operation()
    def delete(self, number: int) -> None:
        """Before the start, a player leaves or an organiser removes a seat."""
        seats.remove_seat(self.campaign, self.account, number)

    def _army(self, number: int) -> SeatedArmy:
        player = get_object_or_404(self.campaign.players.select_related("account"), number=number)
        return seated_army(player, self.viewer.is_member)


class OrganisersView(CampaignEndpoint):
    @operation()
    def get(self) -> list[Organiser]:
        """Who organises this campaign."""
        return self._organisers()

    @operation()
    def post(self, body: Organiser) -> list[Organiser]:
        """An organiser names another."""
        add_organiser(self.campaign, self.account, body.account)
        return self._organisers()

    def _organisers(self) -> list[Organiser]:
        names = self.campaign.organisers.values_list("username", flat=True)
        return [Organiser(name) for name in sorted(names)]


class OrganiserView(CampaignEndpoint):
    @operation()
    def delete(self, username: str) -> None:
        """An organiser steps down or removes another. The last one cannot go."""
        remove_organiser(self.campaign, self.account, username)
