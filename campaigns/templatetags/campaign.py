from collections.abc import Iterable
from typing import Any

import msgspec
from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaigns.models import Player
from campaigns.notices.facts import ReportToConfirm
from campaigns.rules import counters
from campaigns.rules.moves import BaseMove
from campaigns.rules.state import ReportedResult
from campaigns.selectors.honours import honours
from campaigns.selectors.rows import Parties, SeatLabel
from campaigns.selectors.situation import Situation
from campaigns.wording.battles import word_distant_attack
from campaigns.wording.counters import word_terms
from campaigns.wording.names import Names
from campaigns.wording.orders import LASTING_CHOICES
from mapgraph.drawing.heraldry import COLOURS, EMBLEMS

register = template.Library()


@register.simple_tag
def crest(colour: str, emblem: str) -> SafeString:
    return format_html(
        '<svg class="crest" viewBox="0 0 32 36" aria-hidden="true">'
        '<path d="M2 2h28v17c0 8-7 13-14 15C9 32 2 27 2 19z" fill="{}" stroke="{}"'
        ' stroke-width="3" stroke-linejoin="round"/>'
        '<path d="{}" fill="#fff" fill-rule="evenodd"'
        ' transform="translate(7.6 7.5) scale(.7)"/></svg>',
        COLOURS[colour].ink,
        COLOURS[colour].fill,
        EMBLEMS[emblem].path,
    )


@register.simple_tag
def army(player: Player | SeatLabel | str) -> SafeString:
    """A seat with its crest, or a guest by name."""
    if isinstance(player, str):
        return format_html('<span class="army guest"><span>{}</span></span>', player)
    shield = crest(player.shown_colour, player.emblem)
    return format_html('<span class="army">{}<span>{}</span></span>', shield, player.name)


@register.simple_tag
def party(members: Iterable[Player | SeatLabel | str]) -> SafeString:
    return format_html('<span class="party">{}</span>', mark_safe(" ".join(map(army, members))))


@register.simple_tag
def versus(parties: Parties) -> SafeString:
    against = format_html(' <span class="muted">{}</span> ', _("against"))
    return mark_safe(against.join(map(party, parties)))


@register.simple_tag
def seen(word: ReportedResult | ReportToConfirm) -> SafeString:
    """The report that an answer is to, so that a changed one is not taken for it."""
    said: list[tuple[str, object]] = [("result", word.result)]
    said += [(name, str(getattr(word, name)).lower()) for name in ("forfeit", "major")]
    said += [("victory_points", points) for points in word.victory_points or ()]
    return _hidden(said if word.winner is None else [*said, ("winner", word.winner)])


def _hidden(pairs: Iterable[tuple[str, object]]) -> SafeString:
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', pairs)


@register.simple_tag
def house_ruling() -> SafeString:
    return format_html('<abbr class="house" title="{}">{}</abbr>', _("House ruling"), _("H"))


register.simple_tag(lambda: LASTING_CHOICES.items(), name="lasting_choices")


register.filter("terms", word_terms)
register.simple_tag(honours)


@register.simple_tag
def counters_of(situation: Situation, player: int) -> list[tuple[str, int]]:
    known = situation.setup.options.counters
    return [(known[key].name, n) for key, n in counters.held(situation.game, player).items()]


@register.filter
def sector_name(sector: str, names: Names) -> str:
    return names.sector(sector)


@register.filter
def distant_attack_on(sector: str, names: Names) -> str:
    return word_distant_attack(sector, names)


@register.filter
def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@register.simple_tag(takes_context=True)
def move(context: Context, what: str | BaseMove = "", **fields: Any) -> SafeString:
    """A move's hidden fields, with the turn, phase and version that the page was showing."""
    campaign, seat = context["campaign"], context.get("seat")
    values: dict[str, Any] = {"csrfmiddlewaretoken": str(context["csrf_token"])}
    values |= msgspec.to_builtins(what) if isinstance(what, BaseMove) else {"type": what}
    values |= {"turn": campaign.turn, "phase": campaign.phase, "version": campaign.version}
    values |= {"player": seat and seat.number, **fields}
    pairs = (
        (name, item)
        for name, value in values.items()
        for item in (value if isinstance(value, list | tuple) else [value])
        if item not in (None, "")
    )
    return _hidden(pairs)
