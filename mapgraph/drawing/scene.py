"""What stands on a map at one moment. Hashable, so that its drawing can be cached."""

from msgspec import Struct

from mapgraph.icons import Icon
from mapgraph.site_kinds import SiteKey
from mapgraph.sites import Kinds, kind_of, standard_kinds
from rulekit.setting import DEFAULT_SETTING, Setting


class Look(Struct, frozen=True, cache_hash=True):
    """What makes a map one game's: its setting, and the icons of the club's own sites."""

    setting: Setting = DEFAULT_SETTING
    own_icons: tuple[tuple[SiteKey, Icon], ...] = ()

    @classmethod
    def of(cls, setting: Setting, own: Kinds) -> "Look":
        return cls(setting, tuple((site, kind.icon) for site, kind in own.items()))

    def icon(self, site: SiteKey) -> Icon:
        return dict(self.own_icons).get(site) or kind_of(site, standard_kinds(self.setting)).icon


USUAL_LOOK = Look()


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
    sites: tuple[tuple[str, SiteKey], ...] = ()
    clashes: tuple[Clash, ...] = ()
    # The sectors in which an artefact lies.
    artefacts: tuple[str, ...] = ()
    look: Look = USUAL_LOOK
