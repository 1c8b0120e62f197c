"""Maps with what is slow to work out from them, kept between requests."""

import copy
from functools import cached_property, lru_cache
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from mapgraph import advice
from mapgraph.board import Board
from mapgraph.drawing.layout import Layout
from mapgraph.generators.catalogue import GENERATORS
from mapgraph.native import Map, with_kinds


class OpenedMap:
    def __init__(self, document: str) -> None:
        self.native = msgspec.json.decode(document, type=Map)
        self.digest = sha256(document.encode()).hexdigest()[:12]

    @cached_property
    def board(self) -> Board:
        return Board(self.native)

    @cached_property
    def islands(self) -> list[list[str]]:
        return advice.islands(self.board)

    @cached_property
    def layout(self) -> Layout:
        # Names, sites, values and notes move nothing, so changing them reuses the geometry.
        bare = [replace(s, name=None, site=None, value=1, note=None) for s in self.native.sectors]
        layout = copy.copy(
            _geometry(msgspec.json.encode(with_kinds(replace(self.native, sectors=bare), {})))
        )
        layout.chart = self.native
        return layout


@lru_cache(maxsize=8)
def _geometry(document: bytes) -> Layout:
    return Layout(msgspec.json.decode(document, type=Map))


@lru_cache(maxsize=16)
def open_document(document: str) -> OpenedMap:
    return OpenedMap(document)


def open_map(native: Map) -> OpenedMap:
    return open_document(msgspec.json.encode(native).decode())


@lru_cache(maxsize=8)
def generated(kind: str, players: int, seed: int) -> OpenedMap:
    return open_map(GENERATORS[kind](players, seed))
