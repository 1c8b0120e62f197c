from functools import cached_property, lru_cache

import msgspec

from campaigns.models import CampaignMap
from mapgraph.board import Board
from mapgraph.drawing.layout import Layout
from mapgraph.native import Map


class Chart:
    """A stored map, with all that is worked out from it once."""

    def __init__(self, native: Map) -> None:
        self.native = native
        self.board = Board(native)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.native)


@lru_cache(maxsize=32)
def chart(digest: str) -> Chart:
    if not digest:
        return Chart(Map(sectors=[]))
    document = CampaignMap.objects.filter(digest=digest).values_list("document", flat=True)[0]
    return Chart(msgspec.json.decode(document, type=Map))
