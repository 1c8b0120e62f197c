"""What stands on a map at one moment. Hashable, so that its drawing can be cached."""

from dataclasses import dataclass

from mapgraph.sites import Site


@dataclass(frozen=True)
class Realm:
    name: str
    colour: str
    emblem: str
    sectors: frozenset[str]
    isolated: frozenset[str] = frozenset()
    reserved: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Clash:
    attacker: Realm
    defender: Realm
    source: str | None
    target: str
    attacker_front: frozenset[str]
    defender_front: frozenset[str]


@dataclass(frozen=True)
class Scene:
    realms: tuple[Realm, ...] = ()
    sites: tuple[tuple[str, Site], ...] = ()
    clashes: tuple[Clash, ...] = ()
    # The sectors in which an artefact lies.
    artefacts: tuple[str, ...] = ()
