"""Keeping and serving the pictures behind maps."""

from collections.abc import Callable

import msgspec
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from accounts.models import User
from atlas.models import LibraryMap, Picture
from atlas.names import free_name
from mapgraph.finding.capped import found_marks
from mapgraph.native import Backdrop, Map
from mapgraph.pictures import is_picture, reencoded

__all__ = [
    "drop_unused_pictures",
    "is_picture",
    "keep_decoded",
    "keep_picture",
    "picture_response",
    "start_sketch",
    "webp_response",
]


def keep_picture(data: bytes) -> Picture:
    """Not in a transaction: decoding waits its turn."""
    return keep_decoded(*reencoded(data))


def keep_decoded(webp: bytes, width: int, height: int) -> Picture:
    return Picture.objects.create(data=webp, width=width, height=height)


def drop_unused_pictures() -> None:
    Picture.objects.filter(library_maps=None, campaign_maps=None).only("pk").delete()


def start_sketch(owner: User, data: bytes, name: str, find: bool = False) -> LibraryMap:
    """A map that is only a picture so far, and with `find` the marks of the regions seen in it."""
    webp, width, height = reencoded(data)
    size = Backdrop(width, height)
    chart = Map(name=name[:80], sectors=[], backdrop=size)
    # Takes seconds, so it comes before the transaction.
    sketch = msgspec.to_builtins(found_marks(webp, size)) if find else {}
    with transaction.atomic():
        return LibraryMap.objects.create(
            owner=owner,
            name=free_name(owner.pk, name),
            document=msgspec.json.encode(chart).decode(),
            sector_count=0,
            picture=Picture.objects.create(data=webp, width=width, height=height),
            sketch=sketch,
        )


def picture_response(request: HttpRequest, picture_id: int | None) -> HttpResponse:
    """For a caller that has checked who is asking."""
    if picture_id is None:
        raise Http404
    return webp_response(
        request, str(picture_id), lambda: bytes(Picture.objects.get(pk=picture_id).data)
    )


def webp_response(request: HttpRequest, key: str, read: Callable[[], bytes | None]) -> HttpResponse:
    """`key` must differ whenever the picture does."""
    etag = f'"picture-{key}"'
    response = get_conditional_response(request, etag) or HttpResponse(
        read(), content_type="image/webp"
    )
    response["ETag"] = etag
    response["Cache-Control"] = "private, no-cache"
    return response
