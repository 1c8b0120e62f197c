"""Adding photos to a battle, and removing them. They are no part of the game or its journal."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from django.http import Http404
from django.utils import timezone

from campaigns.features.photos.selector import standing_photos
from campaigns.models import Campaign, Challenge, Photo, Player
from campaigns.selectors.access import Actor, Viewer
from campaigns.selectors.situation import read
from campaigns.services.change import Change, changing
from campaigns.services.play import seat_for
from mapgraph.pictures import in_sizes
from mapgraph.remarks import MapError
from rulekit.refusal import Forbidden, Illegal, Refusal
from rulekit.turns import take_place
from rulekit.words import Words, say

PHOTOS_A_SIDE = 4
LONGEST_SIDE = 1600
SMALL_SIDE = 720
MAX_CAPTION = 200


_uploading = Lock()


@contextmanager
def uploading(viewer: Viewer) -> Iterator[None]:
    """Read the file inside this, so that those who wait hold none in memory. May raise `Busy`."""
    if not viewer.is_member:
        raise Forbidden("no_seat")
    take_place()
    with _uploading:
        yield


def add_photo(
    campaign: Campaign, actor: Actor, battle: int, player: int | None, data: bytes, caption: str
) -> int:
    """Returns the photo's id."""
    caption = " ".join(caption.replace("\0", " ").split())
    if len(caption) > MAX_CAPTION:
        rule = say("A caption can have at most %(most)s characters.", most=MAX_CAPTION)
        raise Illegal("caption_too_long", rule)
    # Rights first, and again under the lock: a file that is refused must cost nothing.
    _side(Change(read(campaign), actor, timezone.now()), battle, player)
    try:
        (webp, width, height), (small, *_) = in_sizes(data, LONGEST_SIDE, SMALL_SIDE)
    except MapError as error:
        raise Illegal("bad_photo", Words(error.remark.template, error.remark.params)) from None
    with changing(campaign.pk, actor) as change:
        seat, row = _side(change, battle, player)
        own = row.photos.filter(player=seat.number)
        # A form sent twice adds one photo.
        if same := own.filter(data=webp).values_list("pk", flat=True).first():
            return same
        if own.count() >= PHOTOS_A_SIDE:
            rule = say("Each side can add %(most)s photos. Remove one first.", most=PHOTOS_A_SIDE)
            raise Illegal("too_many_photos", rule)
        return Photo.objects.create(
            battle=row,
            player=seat.number,
            caption=caption,
            data=webp,
            small=small,
            width=width,
            height=height,
        ).pk


def _side(change: Change, battle: int, player: int | None) -> tuple[Player, Challenge]:
    viewer = change.viewer()
    seat = seat_for(change, viewer, viewer.number if player is None else player)
    row = Challenge.objects.filter(campaign=change.campaign, number=battle).first()
    if row is None:
        raise Refusal("unknown_battle", number=battle)
    if seat.number not in row.players:
        raise Refusal("not_your_battle")
    return seat, row


def remove_photo(campaign: Campaign, actor: Actor, photo: int) -> int:
    """Returns the number of its battle."""
    with changing(campaign.pk, actor) as change:
        rows = standing_photos(campaign).filter(pk=photo)
        found = rows.values_list("player", "battle__number").first()
        if found is None:
            raise Http404
        player, battle = found
        if not change.viewer().may_move_for(change.situation.players[player]):
            raise Forbidden("photo_is_theirs", player=player)
        rows.delete()
        return battle
