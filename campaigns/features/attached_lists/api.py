from django.shortcuts import get_object_or_404
from msgspec import Struct

from campaigns.api.base import CampaignEndpoint
from campaigns.api.lists import ListFile
from campaigns.features.attached_lists.selector import Attachment, attachments
from campaigns.features.attached_lists.service import attach_list, remove_list
from campaigns.rules.moves import Number
from campaigns.selectors.battles import sheet
from web.api.endpoint import operation
from web.guards.limits import FILE_BYTES, limits


class BuilderFile(ListFile, frozen=True, forbid_unknown_fields=True):
    """An army builder's file or a spreadsheet in base64 as `data`, or else a list's `text`."""

    player: Number | None = None


class ListOwner(Struct, frozen=True):
    player: Number | None = None


@limits(most_bytes=FILE_BYTES)
class AttachedListsView(CampaignEndpoint):
    @operation()
    def get(self, number: int) -> list[Attachment]:
        """Each side's list from an army builder, checked against army points plus support."""
        return self._attachments(number)

    @operation()
    def put(self, number: int, body: BuilderFile) -> list[Attachment]:
        """Attaches or replaces a list. An organiser may add a `player` whose seat nobody holds."""
        get_object_or_404(self.campaign.challenges, number=number)
        attach_list(self.campaign, self.actor, number, body.player, body.content)
        self.campaign.refresh_from_db()
        return self._attachments(number)

    @operation()
    def delete(self, number: int, query: ListOwner) -> None:
        """Removes a list from a battle that has not been reported."""
        get_object_or_404(self.campaign.challenges, number=number)
        remove_list(self.campaign, self.actor, number, query.player)

    def _attachments(self, number: int) -> list[Attachment]:
        found = sheet(self.situation, number)
        players = (army.player for army in found.armies)
        seats = [player.number for player in players if self.viewer.may_see_secrets_of(player)]
        return attachments(self.situation, found, seats)
