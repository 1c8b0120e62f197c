"""What a campaign that teams win still lacks."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from campaigns.models import Player
from campaigns.rules.options import Options
from campaigns.wording.names import listed


def word_missing_teams(players: Collection[Player], options: Options) -> str:
    if not (options.teams_win and players):
        return ""
    if not any(player.team for player in players):
        return _("This campaign is won by a team, and no army has one yet.")
    if alone := [player.name for player in players if not player.team]:
        return _("A team is still needed for %(players)s.") % {"players": listed(alone)}
    if len({player.team for player in players}) == 1:
        return _("A team war needs at least two teams.")
    return ""
