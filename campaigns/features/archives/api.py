from django.http import HttpResponse
from msgspec import Struct

from campaigns.api.base import CampaignEndpoint, RulesEndpoint
from campaigns.features.archives import selector
from campaigns.features.archives.importing import import_archive
from web.api.endpoint import operation
from web.downloads import download
from web.guards.limits import FILE_BYTES, limits
from web.words import word


class ArchiveFile(Struct, frozen=True, forbid_unknown_fields=True):
    """`data` is an archive, in base64."""

    data: bytes


class ImportedCampaign(Struct, frozen=True):
    """`notes` say what was dropped or changed."""

    slug: str
    notes: list[str]


class ArchiveView(CampaignEndpoint):
    @operation(media_type=selector.MEDIA_TYPE, etag=True, login=True)
    def get(self) -> HttpResponse:
        """The whole campaign as one file, with the seasons to come and no player's secret."""
        self.require_organiser()
        content, name = selector.export(self.campaign), selector.file_name(self.campaign)
        return download(self.request, content, selector.MEDIA_TYPE, name)


@limits(most_bytes=FILE_BYTES)
class ArchivesView(RulesEndpoint):
    @operation(status=201)
    def post(self, body: ArchiveFile) -> ImportedCampaign:
        """Makes a new campaign from an archive, with the caller as its organiser."""
        imported = import_archive(body.data, self.account)
        return ImportedCampaign(imported.campaign.slug, list(map(word, imported.notes)))
