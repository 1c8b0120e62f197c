"""A battle's photos: adding, removing and serving them."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns.features.photos import service
from campaigns.features.photos.selector import photo_data, photos_of
from campaigns.rules.state import Battle
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals
from mapgraph.pictures import MAX_BYTES
from web.downloads import WEBP, download
from web.guards.limits import FILE_BYTES, limits


@campaign_page("readers")
def photo(visit: Visit, number: int) -> HttpResponse:
    data = photo_data(visit.campaign, number, small="small" in visit.request.GET)
    response = download(visit.request, data, WEBP, f"photo-{number}.webp")
    del response["Content-Disposition"]
    return response


@limits(most_bytes=FILE_BYTES)
@campaign_page("members", ("POST",))
def add_photo(visit: Visit, number: int) -> HttpResponse:
    request, caption = visit.request, visit.posted.get("caption", "")
    with telling_refusals(request):
        if file := request.FILES.get("photo"):
            player = visit.seat.number if visit.seat else None
            with service.uploading(visit.viewer):
                data = file.read(MAX_BYTES + 1)
                service.add_photo(visit.campaign, visit.actor, number, player, data, caption)
            return visit.go_to("battle", number, query=visit.query() + "#photos")
        messages.error(request, _("Choose a photo to add."))
    kept = {"caption": caption[: service.MAX_CAPTION]} if caption else {}
    return visit.go_to("battle", number, query=visit.query(**kept) + "#photos")


@campaign_page("members", ("POST",))
def remove_photo(visit: Visit, number: int) -> HttpResponse:
    with telling_refusals(visit.request):
        battle = service.remove_photo(visit.campaign, visit.actor, number)
        messages.success(visit.request, _("The photo is removed."))
        return visit.go_to("battle", battle, query=visit.query() + "#photos")
    return visit.go_to("chronicle")


def photos_context(visit: Visit, battle: Battle) -> Context:
    """For `campaigns/parts/photos.html`."""
    seat, found = visit.seat, photos_of(visit.campaign, battle.id)
    owners = [visit.player(photo.player) for photo in found]
    return {
        "photos": [
            (photo, owner, visit.viewer.may_move_for(owner))
            for photo, owner in zip(found, owners, strict=True)
        ],
        "may_add_photos": seat is not None and seat.number in battle.players,
        "has_room_for_photo": sum(owner == seat for owner in owners) < service.PHOTOS_A_SIDE,
        "most_photos": service.PHOTOS_A_SIDE,
        "longest_caption": service.MAX_CAPTION,
    }
