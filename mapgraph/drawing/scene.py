"""What stands on a map at one moment. Hashable, so that its drawing can be cached."""

from msgspec import Struct

from mapgraph.sites import Site


class Realm(Struct, frozen=True, cache_hash=True):
    name: str
    colour: str
    emblem: str
    sectors: frozenset[str]
    isolated: frozenset[str] = frozenset()
    reserved: frozenset[str] = frozenset()


class Clash(Struct, frozen=True, cache_hash=True):
    attacker: Realm
    defender: Realm
    source: str | None
    target: str
    attacker_front: frozenset[str]
    defender_front: frozenset[str]


class Scene(Struct, frozen=True, cache_hash=True):
    realms: tuple[Realm, ...] = ()
    sites: tuple[tuple[str, Site], ...] = ()
    clashes: tuple[Clash, ...] = ()
    # The sectors in which an artefact lies.
    artefacts: tuple[str, ...] = ()
