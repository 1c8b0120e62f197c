"""Adding photos to a battle, and removing them. They are no part of the game or its journal."""

from django.http import Http404

from campaigns.features.photos.selector import standing_photos
from campaigns.models import Campaign, Challenge, Photo
from campaigns.selectors.access import Actor
from campaigns.services.change import changing
from campaigns.services.play import seat_for
from mapgraph.pictures import reencoded
from mapgraph.remarks import MapError
from rulekit.refusal import Forbidden, Illegal, Refusal
from rulekit.words import Words, say

PHOTOS_A_SIDE = 4
LONGEST_SIDE = 1600
SMALL_SIDE = 720
MAX_CAPTION = 200


def add_photo(
    campaign: Campaign, actor: Actor, battle: int, player: int | None, data: bytes, caption: str
) -> int:
    """Returns the photo's id."""
    caption = " ".join(caption.replace("\0", " ").split())
    if len(caption) > MAX_CAPTION:
        rule = say("A caption can have at most %(most)s characters.", most=MAX_CAPTION)
        raise Illegal("caption_too_long", rule)
    # Re-encoded before the lock is taken, so that a large file holds nobody up.
    try:
        webp, width, height = reencoded(data, LONGEST_SIDE)
    except MapError as error:
        raise Illegal("bad_photo", Words(error.remark.template, error.remark.params)) from None
    small = shrunk(webp)
    with changing(campaign.pk, actor) as change:
        viewer = change.viewer()
        seat = seat_for(change, viewer, viewer.number if player is None else player)
        row = Challenge.objects.filter(campaign=campaign, number=battle).first()
        if row is None:
            raise Refusal("unknown_battle", number=battle)
        if seat.number not in row.players:
            raise Refusal("not_your_battle")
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


def shrunk(webp: bytes) -> bytes:
    try:
        return reencoded(webp, SMALL_SIDE)[0]
    except MapError:
        # A long panorama would come out too thin.
        return webp
