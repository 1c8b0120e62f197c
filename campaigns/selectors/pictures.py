"""The picture behind a campaign's map."""

from functools import lru_cache

from campaigns.models import Campaign
from campaigns.selectors.loaded_maps import loaded_map
from mapgraph.fog import fogged


def picture_id(campaign: Campaign) -> int | None:
    behind = campaign.maps.filter(digest=campaign.map_digest)
    return behind.values_list("picture", flat=True).first()


def public_picture(campaign: Campaign) -> bytes | None:
    """With fog over the land that a season has yet to reveal."""
    behind = campaign.maps.filter(digest=campaign.map_digest)
    data = behind.values_list("picture__data", flat=True).first()
    if data is None:
        return None
    if not (campaign.hidden and loaded_map(campaign.map_digest).native.backdrop):
        return bytes(data)
    return _fogged(bytes(data), campaign.map_digest, tuple(campaign.hidden))


@lru_cache(maxsize=4)
def _fogged(picture: bytes, digest: str, hidden: tuple[str, ...]) -> bytes:
    return fogged(picture, loaded_map(digest).layout, hidden)
