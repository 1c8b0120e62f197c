"""What a kind of site does, in sentences, whether it is a standard one or a club's own."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.wording.names import Names, listed
from mapgraph.site_kinds import SiteKey, SiteKind, StandardKind


class Described(NamedTuple):
    key: SiteKey
    kind: SiteKind
    on_the_map: list[str]
    # When each text applies, and the text.
    at_the_table: list[tuple[str, str]]


def describe_sites(names: Names) -> list[Described]:
    return [describe(site, kind, names) for site, kind in names.site_kinds().items()]


def describe(site: SiteKey, kind: SiteKind, names: Names) -> Described:
    return Described(site, kind, _on_the_map(kind, names), _at_the_table(kind))


def _on_the_map(kind: SiteKind, names: Names) -> list[str]:
    lines = []
    if isinstance(kind, StandardKind) and kind.counts_as:
        others = listed(map(names.site, kind.counts_as))
        lines.append(_("It also counts as each of these: %(sites)s.") % {"sites": others})
    if kind.support:
        template = _("The side whose engaged sector has it gets +%(points)s support.")
        lines.append(template % {"points": kind.support})
    if kind.supplies:
        lines.append(_("Its neighbours give support anywhere."))
    if kind.keeps_alert and names.options.has_conquest:
        lines.append(
            _("Its owner keeps an alert when challenged, and may go on alert while engaged.")
        )
    if kind.points:
        template = ngettext(
            "It is worth %(count)s more conquest point.",
            "It is worth %(count)s more conquest points.",
            kind.points,
        )
        lines.append(template % {"count": kind.points})
    return lines


def _at_the_table(kind: SiteKind) -> list[tuple[str, str]]:
    held, here = _("In each of its holder’s battles:"), _("For both sides, when it is attacked:")
    if isinstance(kind, StandardKind):
        held = {
            "holder": held,
            "engaged": _("For the side whose engaged sector has it:"),
            "most": _("For the side with more of them:"),
        }[kind.text_for]
        here = _("For its defender, when it is attacked:")
        if kind.text == kind.text_here:
            return [(held, kind.text)]
    return [(when, text) for when, text in ((held, kind.text), (here, kind.text_here)) if text]
