from django import template
from django.template import Context
from django.utils.html import format_html

from campaigns.models import Player
from campaigns.selectors.situation import Situation
from campaigns.wording.absence import word_absence
from campaigns.wording.teams import word_missing_teams

register = template.Library()


@register.simple_tag(takes_context=True)
def absence_tag(context: Context, player: Player) -> str:
    return absent_tag(word_absence(context["campaign"], player))


@register.filter
def absent_tag(word: str) -> str:
    return word and format_html('<span class="tag absent">{}</span>', word)


@register.simple_tag
def missing_teams(situation: Situation) -> str:
    return word_missing_teams(situation.players.values(), situation.setup.options)
