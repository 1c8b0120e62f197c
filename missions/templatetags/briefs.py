"""What a mission's brief needs."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from missions import diagrams, wording
from missions.rules.mission import Diagram, Mission
from web.templatetags.pages import story

register = template.Library()
register.filter(wording.worded)
register.filter(wording.rules_of)

HOUSE_RULING = "(H)"


@register.filter
def brief_text(text: str) -> SafeString:
    """Markdown, with the mark of a house ruling. The mark is never put inside a tag."""
    mark = format_html('<abbr class="house" title="{}">{}</abbr>', _("House ruling"), _("H"))
    pieces = (piece.rpartition(">") for piece in story(text).split("<"))
    return mark_safe(
        "<".join(tag + end + rest.replace(HOUSE_RULING, mark) for tag, end, rest in pieces)
    )


@register.filter
def has_house_rulings(mission: Mission) -> bool:
    sections = (*mission.sections, *wording.rules_of(mission))
    return any(HOUSE_RULING in section.text for section in sections)


@register.filter
def drawn(diagram: Diagram) -> SafeString:
    return mark_safe(diagrams.draw(diagram))
