"""The picture behind a campaign's map."""

from campaigns.models import Campaign
from campaigns.selectors.loaded_maps import loaded_map
from mapgraph.fog import fogged
from web.keeping import kept_in_turn


def picture_id(campaign: Campaign) -> int | None:
    behind = campaign.maps.filter(digest=campaign.map_digest)
    return behind.values_list("picture", flat=True).first()


def public_picture(campaign: Campaign) -> bytes | None:
    """With fog over the land that a season has yet to reveal."""
    behind = campaign.maps.filter(digest=campaign.map_digest)
    number, data = behind.values_list("picture", "picture__data").first() or (None, None)
    if data is None:
        return None
    if not (campaign.hidden and loaded_map(campaign.map_digest).native.backdrop):
        return bytes(data)
    name, stamp = f"fog:{campaign.pk}", (number, campaign.map_digest, tuple(campaign.hidden))
    layout = loaded_map(campaign.map_digest).layout
    return kept_in_turn(name, stamp, lambda: fogged(bytes(data), layout, campaign.hidden))
