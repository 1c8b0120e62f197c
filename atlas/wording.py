"""Sites and remarks about maps, in the reader's language."""

from collections.abc import Collection

from django.utils.translation import gettext, gettext_lazy
from msgspec.structs import replace

from mapgraph.icons import Icon
from mapgraph.native import Map
from mapgraph.remarks import Remark
from mapgraph.site_kinds import SiteKey, SiteKind, StandardKind
from mapgraph.sites import Kinds, by_name, kind_of, standard_kinds
from rulekit.setting import Setting

SETTING_NAMES = {
    "science_fiction": gettext_lazy("Science fiction"),
    "fantasy": gettext_lazy("Fantasy"),
    "historical": gettext_lazy("Historical"),
}
GENERATOR_NAMES = {"continent": gettext_lazy("Continent"), "hexes": gettext_lazy("Hexes")}
CHANGE_NAMES = {
    "set_sector": gettext_lazy("Undo sector change"),
    "set_site_kind": gettext_lazy("Undo change of sites"),
    "remove_sectors": gettext_lazy("Undo removal"),
    "merge_sectors": gettext_lazy("Undo merge"),
    "add_border": gettext_lazy("Undo new border"),
    "remove_border": gettext_lazy("Undo border removal"),
    "spread_sites": gettext_lazy("Undo site spread"),
    "link_islands": gettext_lazy("Undo linking"),
    "replace": gettext_lazy("Undo redrawing"),
}


def word_remark(remark: Remark) -> str:
    return gettext(remark.template) % remark.params


def word_kind(kind: SiteKind) -> SiteKind:
    """A club's own words stay as they were written."""
    if not isinstance(kind, StandardKind):
        return kind
    words = {name: getattr(kind, name) for name in ("name", "text", "text_here")}
    return replace(kind, **{name: gettext(text) for name, text in words.items() if text})


def legend(kinds: Kinds, on_map: Collection[SiteKey]) -> tuple[tuple[Icon, str], ...]:
    """The icon and the name of each kind that a map shows. `kinds` are already worded."""
    shown = (kind_of(site, kinds) for site in {**kinds, **dict.fromkeys(on_map)} if site in on_map)
    return tuple((kind.icon, kind.name) for kind in shown)


def map_kinds(chart: Map, setting: Setting) -> Kinds:
    """Every kind that a sector of this map can be given."""
    kinds = {**standard_kinds(setting), **by_name(chart.own_kinds)}
    return {str(site): word_kind(kind) for site, kind in kinds.items()}
