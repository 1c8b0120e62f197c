from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import Struct

from campaigns.api.base import CampaignEndpoint
from campaigns.features.photos.selector import BattlePhoto, photo_data, photos_of
from campaigns.features.photos.service import add_photo, remove_photo, uploading
from campaigns.rules.moves import Number
from web.api.endpoint import Handler, operation
from web.downloads import WEBP, download
from web.guards.limits import FILE_BYTES, limits


class NewPhoto(Struct, frozen=True, forbid_unknown_fields=True):
    """`data` is a PNG, JPEG or WebP file of at most 15 MB, in base64."""

    data: bytes
    caption: str = ""
    player: Number | None = None


class PhotoSize(Struct, frozen=True):
    small: bool = False


def _one_at_a_time(handler: Handler) -> Handler:
    """Around the reading of the body too."""

    @wraps(handler)
    def waiting(view: CampaignEndpoint, *args: Any, **path: Any) -> Any:
        with uploading(view.viewer):
            return handler(view, *args, **path)

    return waiting


@limits(most_bytes=FILE_BYTES)
class PhotosView(CampaignEndpoint):
    @operation()
    def get(self, number: int) -> list[BattlePhoto]:
        """A battle's photos, oldest first."""
        get_object_or_404(self.campaign.challenges, number=number)
        return photos_of(self.campaign, number)

    @_one_at_a_time
    @operation(status=201)
    def post(self, number: int, body: NewPhoto) -> BattlePhoto:
        """Adds one of a side's four photos. An organiser may add one for a `player`."""
        get_object_or_404(self.campaign.challenges, number=number)
        added = add_photo(self.campaign, self.actor, number, body.player, body.data, body.caption)
        return next(photo for photo in photos_of(self.campaign, number) if photo.id == added)


class PhotoView(CampaignEndpoint):
    @operation(media_type=WEBP, etag=True)
    def get(self, number: int, query: PhotoSize) -> HttpResponse:
        """A photo as WebP, at most 1,600 pixels a side, or 720 if `small`."""
        data = photo_data(self.campaign, number, query.small)
        return download(self.request, data, WEBP, f"photo-{number}.webp")

    @operation()
    def delete(self, number: int) -> None:
        """Removes a photo, for the side that added it or an organiser."""
        remove_photo(self.campaign, self.actor, number)
