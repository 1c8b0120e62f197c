"""The kinds of site that an organiser has made anywhere, and the game that their maps are for."""

from collections.abc import Callable, Iterable

import msgspec
from django.http import HttpRequest

from accounts.models import User
from mapgraph.site_kinds import SiteKey, SiteKind
from mapgraph.sites import Kinds
from rulekit.setting import DEFAULT_SETTING, SETTINGS, Setting

# The session's key for the setting in which the library is shown. A map itself has none.
MAP_SETTING = "map_setting"


class _Carried(msgspec.Struct):
    site_kinds: dict[SiteKey, SiteKind] = {}


def _of_library(owner: User) -> Iterable[Kinds]:
    maps = owner.maps.filter(document__contains='"site_kinds":').order_by("changed_at")
    documents = maps.values_list("document", flat=True).iterator()
    return (msgspec.json.decode(document, type=_Carried).site_kinds for document in documents)


# Each gives the oldest first. The packages above this one add their own.
SOURCES: list[Callable[[User], Iterable[Kinds]]] = [_of_library]


def kinds_known_to(owner: User) -> Kinds:
    return {
        key: kind for source in SOURCES for kinds in source(owner) for key, kind in kinds.items()
    }


def setting_shown(request: HttpRequest) -> Setting:
    return request.session.get(MAP_SETTING, DEFAULT_SETTING)


def show_maps_for(request: HttpRequest, setting: str) -> None:
    if setting in SETTINGS and setting != setting_shown(request):
        request.session[MAP_SETTING] = setting
