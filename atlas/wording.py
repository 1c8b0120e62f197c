"""Sites and remarks about maps, in the reader's language."""

from django.utils.translation import gettext, gettext_lazy

from mapgraph.remarks import Remark
from mapgraph.sites import Site

SITE_NAMES = {
    Site.MANUFACTORUM: gettext_lazy("Manufactorum"),
    Site.BASTION: gettext_lazy("Bastion"),
    Site.SPACEPORT: gettext_lazy("Spaceport"),
    Site.POWER_SOURCE: gettext_lazy("Power source"),
    Site.HIVE: gettext_lazy("Hive"),
}
GENERATOR_NAMES = {"continent": gettext_lazy("Continent"), "hexes": gettext_lazy("Hexes")}
CHANGE_NAMES = {
    "set_sector": gettext_lazy("Undo sector change"),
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
