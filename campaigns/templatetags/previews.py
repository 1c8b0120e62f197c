from django import template
from django.utils.translation import gettext as _

from campaigns.services.previews import CorrectionPreview

register = template.Library()


@register.filter
def sections(changes: CorrectionPreview) -> list[tuple[str, list[str]]]:
    found = [
        (_("The campaign"), changes.phase),
        (_("Sectors"), changes.sectors),
        (_("Standings"), changes.standings),
        (_("Battles"), changes.battles),
        (_("Lists and casualties"), changes.casualties),
        (_("House rules"), changes.options),
        (_("Dates"), changes.dates),
        (_("The journal will say"), changes.journal),
    ]
    return [(heading, lines) for heading, lines in found if lines]
