from typing import Any

from django import template

from campaigns.rules.effects import land_rules
from campaigns.rules.options import Options
from campaigns.selectors import sample_sheet as samples
from campaigns.selectors.situation import Situation
from campaigns.wording.sites import TableLine, land_lines
from mapgraph.site_kinds import SiteKey

register = template.Library()


@register.inclusion_tag("campaigns/sites/sample_sheet.html")
def sample_sheet(options: Options, site: SiteKey | None = None) -> dict[str, Any]:
    """A battle sheet under options that need not be saved yet."""
    return {"sheet": samples.sample_sheet(options, site), "options": options, "site": site}


@register.simple_tag
def land_rules_of(situation: Situation, player: int) -> list[TableLine]:
    """What a player would take to a battle now, for games that no sheet comes before."""
    game = situation.game
    return land_lines(land_rules(game, [player]), player, game.board.notes, situation.names)
