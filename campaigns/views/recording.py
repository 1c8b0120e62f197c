"""Record a game: who, who won, send."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext as _

from campaigns.forms.move import form_key
from campaigns.forms.recording import read_game, typed_sides
from campaigns.rules import combat, limits, recording
from campaigns.rules.moves import MOST_SIDES
from campaigns.selectors.situation import Situation
from campaigns.services.play import make_move
from campaigns.views import panels
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals
from campaigns.wording.earnings import word_earnings


@campaign_page("members", ("GET", "POST"))
def record_game(visit: Visit) -> HttpResponse:
    for_others = visit.viewer.is_organiser and "others" in visit.request.GET
    recorder = None if for_others or visit.seat is None else visit.seat.number
    if visit.posted is not None and "add_side" not in visit.posted:
        with telling_refusals(visit.request):
            move = read_game(visit.posted, recorder)
            after = make_move(visit.campaign, visit.actor, move, form_key(visit.posted, move))
            messages.success(visit.request, _what_next(after))
            return visit.go_to("campaign", query=visit.query())
        visit = replace(visit)
    return visit.page("campaigns/record.html", **_context(visit, recorder))


def _what_next(situation: Situation) -> str:
    game = situation.game
    battle = game.battles.get(game.progress.battles_declared)
    if battle is None or battle.status != "reported":
        return _("The game is recorded.")
    if combat.answerers(game, battle):
        return _("The game is recorded. It counts once the other side confirms it.")
    return _("The game is recorded. It counts once an organiser approves it.")


def _context(visit: Visit, recorder: int | None) -> Context:
    situation, typed = visit.situation, visit.posted or QueryDict()
    game, players = situation.game, situation.players
    spent = {number: limits.beyond(game, ((number,),)) for number in players}
    own = (recorder,) if recorder else ()
    no_land, no_score = spent[recorder] if recorder else ((), ())
    others = (player for player in players.values() if player.number != recorder)
    sides = typed_sides(typed)
    return {
        "is_open": recording.is_open(game),
        "recorder": recorder and players[recorder],
        "others": [
            (player, *map(bool, spent[player.number]))
            for player in sorted(
                others, key=lambda player: (player.dormant, player.name.casefold())
            )
        ],
        "sides": sides,
        "may_add_side": len(sides) < MOST_SIDES,
        "is_larger": len(sides) > 2 or bool(sides[1].guests or (recorder and sides[0].members)),
        "has_points": any(side.points for side in sides),
        "typed": typed,
        "earnings": list(word_earnings(own or players, no_land, no_score, situation.names)),
        **panels.answers(situation, recorder or 0),
    }
