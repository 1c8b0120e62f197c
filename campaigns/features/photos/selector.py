"""Photos of battles. Whoever may read the campaign may see them."""

from django.db.models import QuerySet
from django.http import Http404
from msgspec import Struct

from campaigns.models import Campaign, Photo


class BattlePhoto(Struct, frozen=True):
    id: int
    battle: int
    player: int
    caption: str
    width: int
    height: int


def standing_photos(campaign: Campaign) -> QuerySet[Photo]:
    return Photo.objects.filter(battle__campaign=campaign, battle__superseded=False)


def photos_of(campaign: Campaign, battle: int | None = None) -> list[BattlePhoto]:
    rows = standing_photos(campaign)
    if battle is not None:
        rows = rows.filter(battle__number=battle)
    return photos_among(rows)


def photos_among(rows: QuerySet[Photo]) -> list[BattlePhoto]:
    columns = ("pk", "battle__number", "player", "caption", "width", "height")
    return [BattlePhoto(*row) for row in rows.values_list(*columns)]


def photo_data(campaign: Campaign, photo: int, small: bool) -> bytes:
    rows = standing_photos(campaign).filter(pk=photo)
    data = rows.values_list("small" if small else "data", flat=True).first()
    if data is None:
        raise Http404
    return bytes(data)
