import zlib
from functools import cached_property, lru_cache

import msgspec
from msgspec.structs import replace

from campaigns.models import CampaignMap
from mapgraph.board import Board
from mapgraph.drawing.layout import Layout
from mapgraph.native import Map


class LoadedMap:
    """A stored map, with all that is worked out from it once."""

    def __init__(self, native: Map, key: str = "") -> None:
        # Differs whenever the map does.
        self.key = key
        self.native = native
        self.board = Board(native)
        self.sites = {sector.id: sector.site for sector in native.sectors if sector.site}

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.native)


@lru_cache(maxsize=32)
def loaded_map(digest: str) -> LoadedMap:
    if not digest:
        return LoadedMap(Map(sectors=[]))
    document = CampaignMap.objects.filter(digest=digest).values_list("document", flat=True)[0]
    return LoadedMap(msgspec.json.decode(document, type=Map), digest[:12])


@lru_cache(maxsize=32)
def map_in_play(
    digest: str, hidden: tuple[str, ...], flipped: tuple[tuple[str, str], ...]
) -> LoadedMap:
    """Without the sectors that a season has yet to reveal, and with the organiser's borders."""
    return in_play(loaded_map(digest), hidden, flipped)


def in_play(
    whole: LoadedMap, hidden: tuple[str, ...], flipped: tuple[tuple[str, str], ...] = ()
) -> LoadedMap:
    unseen = set(hidden)
    if not hidden and not flipped:
        return whole
    drawn = dict.fromkeys(whole.native.borders)
    borders = [b for b in (*drawn, *flipped) if (b in drawn) != (b in flipped)]
    native = replace(
        whole.native,
        sectors=[sector for sector in whole.native.sectors if sector.id not in unseen],
        borders=[border for border in borders if unseen.isdisjoint(border)],
    )
    shown = [sector.id for sector in native.sectors], native.borders
    return LoadedMap(native, f"{whole.key}-{zlib.crc32(repr(shown).encode())}")
