"""The campaign on a wall. Whoever is logged in, it shows only what a spectator may see."""

from django.http import HttpResponse

from campaigns.rules.moves import Phase
from campaigns.rules.standings import standings
from campaigns.selectors.rows import rows_for
from campaigns.views.guards import Context, Visit, campaign_page
from campaigns.views.map import onlookers_map
from web.links import shareable


@campaign_page("readers")
def projector(visit: Visit) -> HttpResponse:
    visit.require_map()
    return visit.live_page("campaigns/projector.html", lambda: _context(visit))


def _context(visit: Visit) -> Context:
    situation = visit.situation
    game, players = situation.game, situation.players
    progress, clock = game.progress, game.clock
    at_war = progress.phase in (Phase.CONQUEST, Phase.COMBAT)
    battles = rows_for(situation).battles if at_war else ()
    return {
        "map": onlookers_map(situation),
        "to_move": players.get(progress.to_move or 0),
        "due": None if clock.paused_at else clock.go_deadline or clock.deadline,
        "battles": battles,
        "winners": [players[number] for number in progress.winners],
        "standings": [(row, players[row.player]) for row in standings(game)],
        # Nobody can scroll a wall, so the type shrinks as the lines grow in number.
        "crowding": min((len(players) + 2 * len(battles)) // 7, 4),
        "link": shareable(visit.request, visit.campaign.get_absolute_url()),
    }
