from django.utils.translation import gettext as _

from campaigns.models import Campaign, Player
from campaigns.rules.moves import Phase


def word_absence(campaign: Campaign, player: Player) -> str:
    """Empty for one who is present."""
    if player.dormant:
        return _("Withdrawn") if player.withdrawn else _("Dormant")
    if campaign.turn in player.away and campaign.phase not in (Phase.SEASON_BREAK, Phase.FINISHED):
        return _("Away")
    return ""
