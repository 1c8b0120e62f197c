from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaigns.models import Player
from campaigns.rules.moves import Phase

register = template.Library()


@register.simple_tag(takes_context=True)
def absence_tag(context: Context, player: Player) -> str:
    campaign = context["campaign"]
    between_turns = campaign.phase in (Phase.SEASON_BREAK, Phase.FINISHED)
    if player.dormant:
        word = _("Withdrawn") if player.withdrawn else _("Dormant")
    elif campaign.turn in player.away and not between_turns:
        word = _("Away")
    else:
        return ""
    return format_html('<span class="tag absent">{}</span>', word)
